"""The suite that times what users run: a plain make."""

import json
from pathlib import Path

import inputs
from harness import Bench, Cost, row, table


def plain_make(bench: Bench, binaries: Path, corpus: object) -> tuple[Cost, float]:
    """What a first make takes, and the micro F1 in its report."""
    bench.once("rm -rf work")
    bench.once(f"{binaries}/lexcat init work")
    bench.warm(corpus)
    cost = bench.once(f"env PATH={binaries}:$PATH make -C work CORPUS={corpus} OUT=run")
    report = json.loads((bench.scratch / "work/run/report.json").read_text())
    return cost, report["runs"][0]["micro"]["f1"]


def make(bench: Bench) -> None:
    inputs.write_snippets(bench.data / "ohsumed/train.jsonl.gz", bench.scratch / "snippets.jsonl")
    real = {
        "1,395 rulings": bench.data / "rechtspraak/rulings.jsonl.gz",
        "Reuters": bench.data / "reuters21578/train.jsonl.gz",
        "Ohsumed": bench.data / "ohsumed/train.jsonl.gz",
    }
    load_name = "29,000 rulings of the load"
    load = bench.scratch / bench.load(29_000, seed=1)
    generated = {load_name: load, "200,000 snippets": bench.scratch / "snippets.jsonl"}
    # The peer is spared the parsing of XML.
    for_peer = real | {load_name: bench.scratch / bench.jsonl(load, "load")}
    table("A plain make", "corpus", "program", "cost", "micro F1", "lexcat is faster")
    for name, corpus in (real | generated).items():
        results = {
            program: plain_make(bench, binaries, corpus)
            for program, binaries in bench.releases.items()
        }
        ours, _ = results["lexcat"]
        if name in for_peer:
            cost, result = bench.peer("configured.run", for_peer[name])
            results["scikit-learn"] = Cost(cost.seconds, result["megabytes"]), result["micro"]
        for program, (cost, score) in results.items():
            row(name, program, cost, f"{100 * score:.1f}", f"{cost.seconds / ours.seconds:.1f}x")


SUITES = [make]
