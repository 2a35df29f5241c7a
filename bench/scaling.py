"""The suites that show how the default recipe scales: with the job, over shards, within memory."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

from harness import Bench, Cost, row, table
from peers.shared import read_rows

SHARDS = 16


def to_model(bench: Bench, source: object, options: str = "") -> Cost:
    cost = bench.run(f"lexcat-ingest {source} -o corpus.bin")
    cost += bench.run("lexcat-vectorize corpus.bin -o counts.bin")
    return cost + bench.run(f"lexcat-train counts.bin {options} -o model.bin")


def write_rows(path: Path, rows: list[dict[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(one) + "\n" for one in rows))
    return path


def tenfold(bench: Bench) -> None:
    table("From files to a model", "ten times the", "small", "large", "time grows")
    summaries = read_rows(bench.data / "dgsi/train.jsonl.gz")[-20_000:]
    dgsi = write_rows(bench.scratch / "summaries.jsonl", summaries)
    rulings = read_rows(bench.scratch / bench.jsonl(bench.load(29_000, seed=1), "load"))
    openings = [{**one, "text": one["text"][: len(one["text"]) // 10]} for one in rulings]
    short = write_rows(bench.scratch / "short.jsonl", openings)
    jobs: dict[str, list[tuple[str | Path, str]]] = {
        "documents, 2,900 to 29,000": [(bench.load(n, seed=1), "") for n in [2_900, 29_000]],
        "documents, 29,000 to 290,000": [(bench.load(n, seed=1), "") for n in [29_000, 290_000]],
        "labels, 30 to 300": [(dgsi, f"--set train.top_labels={n}") for n in [30, 300]],
        "labels, 300 to 3,000": [(dgsi, f"--set train.top_labels={n}") for n in [300, 3000]],
        "text, in 29,000 documents": [(short, ""), ("load.jsonl", "")],
    }
    for name, sizes in jobs.items():
        small, large = (to_model(bench, *size) for size in sizes)
        row(name, small, large, f"{large.seconds / small.seconds:.1f}x")


def shards(bench: Bench) -> None:
    table("Processor time", "corpus", "one job", f"{SHARDS} shards and their merge", "ratio")
    corpora = {"dgsi": bench.data / "dgsi/train.jsonl.gz", "load": bench.load(29_000, seed=1)}
    for name, source in corpora.items():
        bench.once(f"lexcat-ingest {source} -o corpus.bin")
        bench.once("lexcat-vectorize corpus.bin -o counts.bin")
        whole = bench.once("lexcat-train counts.bin --threads 1 -o model.bin").processor_seconds
        parts = Cost(0, 0)
        for shard in range(1, SHARDS + 1):
            options = f"--threads 1 --shard {shard}/{SHARDS} -o part-{shard}.bin"
            parts += bench.once(f"lexcat-train counts.bin {options}")
        parts += bench.once("lexcat merge part-*.bin --threads 1 -o merged.bin")
        bench.once("cmp model.bin merged.bin")
        seconds = parts.processor_seconds
        row(name, f"{whole:.1f} s", f"{seconds:.1f} s", f"{seconds / whole:.2f}")


def memory(bench: Bench) -> None:
    table("At the least memory that train asks for", "corpus", "job", "limit", "cost", "ratio")
    corpora = {
        "Ohsumed": bench.data / "ohsumed/train.jsonl.gz",
        "29,000 rulings": bench.load(29_000, seed=1),
        "290,000 rulings": bench.load(290_000, seed=1),
        "dgsi": bench.data / "dgsi/train.jsonl.gz",
    }
    for name, source in corpora.items():
        bench.once(f"lexcat-ingest {source} -o corpus.bin")
        bench.once("lexcat-vectorize corpus.bin -o counts.bin")
        jobs = {"train": ""} if name == "dgsi" else {"train": "", "validate": "--validate"}
        for job, options in jobs.items():
            command = f"lexcat-train counts.bin {options} -o {job}.bin"
            refusal = subprocess.run(
                f"{command} --memory 1",
                shell=True,
                cwd=bench.scratch,
                env=bench.environment,
                capture_output=True,
                text=True,
            )
            limit = int(re.findall(r"needs (\d+) MB", refusal.stderr)[0])
            cost = bench.once(f"{command} --memory {limit}")
            row(name, job, f"{limit} MB", cost, f"{cost.megabytes / limit:.2f}")


SUITES = [tenfold, shards, memory]
