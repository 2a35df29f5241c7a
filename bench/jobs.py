"""The suite that times the jobs of documentalists and researchers, at two sizes."""

import json
from collections import Counter

from harness import Bench, Cost, row, table
from peers.shared import read_rows
from review_year import read_queue, save_reviewed
from scaling import write_rows
from vocabulary import write_thesaurus

SIZES = [2_000, 20_000]
MAKE = "make -s -C work OUT=run"
VALIDATE = "lexcat-train work/run/counts.bin --validate -o heldout.bin --set validate."
PREDICT = "lexcat-predict --model work/run/model.bin work/new.jsonl"
# In this order. The corrections are saved after the review.
JOBS = {
    "make, with a vocabulary": f"{MAKE} CORPUS=archive.jsonl VOCABULARY=../draft.csv",
    "make mistakes": f"{MAKE} mistakes",
    "make review": f"{MAKE} NEW=new.jsonl review",
    "make, with corrections": f"{MAKE} REPLACE=1",
    "make with nothing to do": MAKE,
    "predict --why-not": f"{PREDICT} --why-not LABEL",
    "predict --stream": "lexcat-predict --model work/run/model.bin --stream - < work/new.jsonl",
    "validate by group": f"{VALIDATE}scheme=by-group",
    "validate by date": f"{VALIDATE}scheme=by-date",
    "export decisions": "lexcat export work/run/heldout.bin -o decisions",
    "evaluate another model's decisions": "lexcat-evaluate decisions --json",
    "compare with those": "lexcat-evaluate work/run/heldout.bin decisions --html report.html",
    "a learning curve": f"{MAKE} CORRECTIONS=none study-learning-curve",
    "vocabulary draft": "lexcat vocabulary draft work/run/corpus.bin -o again.csv",
    "vocabulary check": "lexcat vocabulary check big.ttl",
}


def costs_at(bench: Bench, documents: int) -> dict[str, Cost]:
    """On dgsi's 300 commonest labels, so that only the number of documents grows."""
    bench.once("rm -rf work")
    bench.once("lexcat init work")
    work = bench.scratch / "work"
    summaries = read_rows(bench.scratch / "summaries.jsonl")[:: SIZES[-1] // documents]
    archive, new = summaries[:documents], summaries[documents:][: documents // 4]
    write_rows(work / "archive.jsonl", archive)
    write_rows(work / "new.jsonl", [one | {"labels": None} for one in new])
    bench.once("lexcat-ingest work/archive.jsonl -o corpus.bin")
    bench.once("lexcat vocabulary draft corpus.bin -o draft.csv")
    write_thesaurus(bench.data / "dgsi/test.jsonl.gz", bench.scratch / "big.ttl", documents)

    costs = {}
    for name, command in JOBS.items():
        command = command.replace("LABEL", json.dumps(archive[0]["labels"][0], ensure_ascii=False))
        costs[name] = (bench.once if command.startswith("make") else bench.run)(command)
        if name == "make review":
            checked = read_queue(work / "run/review.csv")[: documents // 20]
            truth = {one["id"]: one["labels"] for one in new}
            save_reviewed(work / "corrections/01.csv", checked, truth)
    costs["the same decisions in scikit-learn"] = bench.peer("scores.of_decisions", "decisions")[0]
    return costs


def jobs(bench: Bench) -> None:
    summaries = read_rows(bench.scratch / bench.jsonl(bench.data / "dgsi/train.jsonl.gz", "dgsi"))
    uses = Counter(label for one in summaries for label in one["labels"])
    common = {label for label, _ in uses.most_common(300)}
    kept = [one | {"labels": sorted(common.intersection(one["labels"]))} for one in summaries]
    write_rows(bench.scratch / "summaries.jsonl", [one for one in kept if one["labels"]])
    small, large = (costs_at(bench, documents) for documents in SIZES)
    table("Jobs on dgsi's summaries", "job", *(f"{size:,}" for size in SIZES), "time grows")
    for name in small:
        row(name, small[name], large[name], f"{large[name].seconds / small[name].seconds:.1f}x")


SUITES = [jobs]
