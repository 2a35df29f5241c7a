"""The suites that play the monthly review, with the true labels as the reviewer."""

import csv
import json
import random
from pathlib import Path
from typing import Any

from harness import Bench, row, table
from peers.shared import read_rows
from scaling import write_rows
from vocabulary import train

MONTHS = 12
# Of dgsi's latest. All of them would only make each month slower.
ARCHIVE = 30_000
PRECISION = 0.8

Rows = list[dict[str, Any]]


def read_queue(path: Path) -> Rows:
    with open(path, encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


def save_reviewed(path: Path, queue: Rows, truth: dict[str, list[str]]) -> None:
    with open(path, "w", newline="") as text:
        writer = csv.DictWriter(text, queue[0].keys())
        writer.writeheader()
        for one in queue:
            writer.writerow(one | {"labels": json.dumps(truth[one["id"]]), "checked": "x"})


def labels_in(cell: str) -> set[str]:
    labels = json.loads(cell) if cell.startswith("[") else cell.split(";")
    return {label.strip() for label in labels} - {""}


def year(bench: Bench) -> None:
    """dgsi's test file, in twelve equal parts by date. Each row that asks for it is reviewed."""
    sources = [bench.data / f"dgsi/{part}.jsonl.gz" for part in ["train", "test"]]
    # One ingest gives each descriptor one spelling.
    documents = read_rows(bench.scratch / bench.jsonl(" ".join(map(str, sources)), "dgsi"))
    documents.sort(key=lambda one: one["date"])
    tested = {one["id"] for one in read_rows(sources[1])}
    new = [one for one in documents if one["id"] in tested]
    truth = {one["id"]: one["labels"] for one in new}
    bench.once("rm -rf work")
    bench.once("lexcat init work")
    work = bench.scratch / "work"
    write_rows(
        work / "archive.jsonl", [one for one in documents if one["id"] not in tested][-ARCHIVE:]
    )

    automated = ["true labels accepted", "documents not reviewed", "precision reached"]
    title = f"A year of reviews on dgsi, at a required precision of {PRECISION}"
    table(title, "month", "documents", *automated, "spot checks", "make review")
    make = "make -C work CORPUS=archive.jsonl OUT=run"
    for month in range(MONTHS):
        part = new[len(new) * month // MONTHS : len(new) * (month + 1) // MONTHS]
        write_rows(work / "new.jsonl", [one | {"labels": None} for one in part])
        cost = bench.once(f"{make} review NEW=new.jsonl PRECISION={PRECISION}")
        queue = read_queue(work / "run/review.csv")
        reviewed = [one for one in queue if one["status"] == "review"]
        name = f"{month + 1:02}.csv"
        save_reviewed(work / "corrections" / name, reviewed, truth)
        bench.once(f"{make} ingest")
        described = json.loads(bench.once("lexcat inspect work/run/corpus.bin --json").output)
        checks = described.get("spot_checks", {}).get(name)

        accepted = [(labels_in(one["accepted"]), set(truth[one["id"]])) for one in queue]
        right = sum(len(given & true) for given, true in accepted)
        given = sum(len(given) for given, _ in accepted)
        row(
            month + 1,
            len(queue),
            f"{right / sum(len(true) for _, true in accepted):.1%}",
            f"{1 - len(reviewed) / len(queue):.1%}",
            f"{right / given:.3f} of {given}" if given else "",
            f"{checks['right']} of {checks['accepted']}" if checks else "",
            f"{cost.seconds:.0f} s",
        )


def review_order(bench: Bench) -> None:
    """On training files alone: an archive, a queue of which a tenth is reviewed, and a test."""
    header = ["before", "a random tenth", "the first tenth"]
    table("Micro / macro F1 after reviewing a tenth of a queue, over five draws", "corpus", *header)
    for corpus in ["reuters21578", "ohsumed", "unfair-tos", "dgsi"]:
        source = bench.data / corpus / "train.jsonl.gz"
        documents = read_rows(bench.scratch / bench.jsonl(source, "ordered"))[-8000:]
        draws = [after_reviews(bench, documents, seed) for seed in range(5)]
        means = [
            [sum(scores) / 5 for scores in zip(*way, strict=True)]
            for way in zip(*draws, strict=True)
        ]
        row(corpus, *(f"{100 * micro:.1f} / {100 * macro:.1f}" for micro, macro in means))


def after_reviews(bench: Bench, documents: Rows, seed: int) -> list[tuple[float, float]]:
    shuffled = random.Random(seed).sample(documents, len(documents))
    archive, new, test = shuffled[:1000], shuffled[1000:4000], shuffled[4000:]
    bench.once(f"lexcat-ingest {write_rows(bench.scratch / 'test.jsonl', test)} -o test.bin")

    def scores(reviewed: Rows) -> tuple[float, float]:
        train(bench, write_rows(bench.scratch / "archive.jsonl", archive + reviewed))
        printed = bench.once("lexcat-evaluate --model model.bin test.bin --json").output
        run = json.loads(printed)["runs"][0]
        return run["micro"]["f1"], run["macro"]["f1"]

    before = scores([])
    queued = write_rows(bench.scratch / "new.jsonl", new)
    bench.once(f"lexcat-predict --model model.bin {queued} --page queue.html -o queue.csv")
    first = {one["id"] for one in read_queue(bench.scratch / "queue.csv")[:300]}
    return [before, scores(new[:300]), scores([one for one in new if one["id"] in first])]


SUITES = [year, review_order]
