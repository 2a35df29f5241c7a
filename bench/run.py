"""Times and scores lexcat beside its peers, and prints Markdown tables."""

import argparse
import os
from pathlib import Path

import documents
import jobs
import plain_make
import quality
import review_year
import scaling
import serving
import speed
import vocabulary
from harness import Bench

MODULES = [plain_make, scaling, speed, documents, quality, vocabulary, review_year, serving, jobs]
SUITES = {suite.__name__: suite for module in MODULES for suite in module.SUITES}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("suites", nargs="*", help=f"some of {', '.join(SUITES)} (default: all)")
parser.add_argument("--bin", type=Path, default="target/release")
parser.add_argument("--data", type=Path, default=os.environ.get("LEXCAT_DATA"))
parser.add_argument("--scratch", type=Path, default=os.environ.get("LEXCAT_SCRATCH", "out/bench"))
options = parser.parse_args()
if options.data is None:
    parser.error("set LEXCAT_DATA to the folder of real corpora; docs/figures.md lists them")
if unknown := set(options.suites) - set(SUITES):
    parser.error(f"there is no suite {unknown.pop()}")

bench = Bench(options.bin.resolve(), options.data.resolve(), options.scratch.resolve())
for name in options.suites or SUITES:
    SUITES[name](bench)
