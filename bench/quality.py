"""The suites that score lexcat."""

import json
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import TFIDF, Bench, Cost, python_with, row, table
from peers.shared import read_rows
from peers.study import SAMPLE
from scaling import write_rows
from speed import validate_condition

AT_DEFAULTS = ["scikit-learn", "fastText", "LibMultiLabel"]
CONFIGURED = ["scikit-learn, configured", "LibMultiLabel, configured"]
PEERS = AT_DEFAULTS + CONFIGURED


def points(*scores: float) -> str:
    return " / ".join(f"{100 * score:.1f}" for score in scores)


def f1(run: Any) -> tuple[float, float]:
    return run["micro"]["f1"], run["macro"]["f1"]


def prepare(bench: Bench, name: str, recipe: str) -> tuple[Path, Path]:
    train, test = (bench.data / name / f"{part}.jsonl.gz" for part in ["train", "test"])
    bench.once(f"lexcat-ingest {train} -o corpus.bin")
    bench.once(f"lexcat-ingest {test} -o test.bin")
    bench.once(f"lexcat-vectorize corpus.bin {recipe} -o counts.bin")
    return train, test


def accuracy(bench: Bench) -> None:
    leads = ["lead over defaults", "lead over configured"]
    table("Micro / macro F1", "corpus", *PEERS, "lexcat", *leads)
    runs, plain, gains = {}, {}, []

    def report(name: str, run: Any, peers: list[Any]) -> list[float]:
        gain = [
            run[average]["f1"] - max(peer[average] for peer in group)
            for group in [peers[: len(AT_DEFAULTS)], peers[len(AT_DEFAULTS) :]]
            for average in ["micro", "macro"]
        ]
        scores = (points(peer["micro"], peer["macro"]) for peer in peers)
        row(name, *scores, points(*f1(run)), points(*gain[:2]), points(*gain[2:]))
        return gain

    for name in ["unfair-tos", "claudette-de", "reuters21578", "ohsumed"]:
        train, test = prepare(bench, name, "")
        bench.once("lexcat-train counts.bin -o model.bin")
        peers = [bench.peer("accuracy.on_test", peer, train, test)[1] for peer in PEERS]
        runs[name], plain[name] = bench.scores("--model model.bin test.bin"), peers[0]
        gains.append(report(name, runs[name], peers))
    mean = [sum(gain) / len(gain) for gain in zip(*gains, strict=True)]
    row("mean of those four", *[""] * (len(PEERS) + 1), points(*mean[:2]), points(*mean[2:]))

    corpus = bench.jsonl(bench.data / "rechtspraak/rulings.jsonl.gz", "rulings")
    bench.once("lexcat-vectorize rulings.bin -o counts.bin")
    bench.once("lexcat-train counts.bin --validate -o heldout.bin")
    bench.once("lexcat export heldout.bin -o decisions")
    peers = [bench.peer("accuracy.on_folds", peer, corpus, "decisions")[1] for peer in PEERS]
    report("Dutch rulings, 5 folds", bench.scores("heldout.bin"), peers)
    print(
        f"\nunfair-tos in LexGLUE's convention: {points(*runs['unfair-tos']['lexglue'].values())}."
    )

    header = [
        "calibration error",
        "precision reached",
        "recall",
        "plain SVM's recall at that precision",
    ]
    table("Probabilities, and a required precision of 0.9", "corpus", *header)
    for name, run in runs.items():
        error, queue = f"{run['calibration_error']:.3f}", run["review_queue"]
        if not queue["accepted"]:
            row(name, error, "nothing is accepted", "", "")
            continue
        precision = queue["precision"]
        margin = 1.96 * math.sqrt(precision * (1 - precision) / queue["accepted"])
        theirs = plain[name][f"recall at {max(800, math.floor(1000 * precision))}"]
        reached = f"{precision:.3f} ± {margin:.3f}"
        row(name, error, reached, f"{queue['recall']:.3f}", f"{theirs:.3f}")


def taxonomy(bench: Bench) -> None:
    table("dgsi with all its labels", "trainer", "training", "precision@1", "model")
    train, test = (bench.data / "dgsi" / f"{part}.jsonl.gz" for part in ["train", "test"])
    jobs = [(name, programs, "default") for name, programs in bench.releases.items()]
    for name, programs, recipe in [("lexcat", bench.binaries, "tfidf-svm"), *jobs]:
        cost, run = on_test_file(bench, programs, recipe, train, test)
        size = (bench.scratch / "model.bin").stat().st_size
        first = run["ranking"]["precision@1"]
        row(f"{name}, {recipe}", cost, f"{100 * first:.2f}", f"{size / 1e6:.0f} MB")
    bench.peer("accuracy.omikuji_data", train, test, ".")
    peers = {"Omikuji": bench.peer("accuracy.omikuji", ".")}
    if python := python_with("pecos"):
        cost = bench.once(f"{python} -m peers pecos_linear.run .")
        peers["PECOS XR-Linear"] = cost, json.loads(cost.output.splitlines()[-1])
    for name, (cost, result) in peers.items():
        cost.seconds = result["seconds"]
        row(name, cost, f"{100 * result['precision@1']:.2f}", "")


def on_test_file(
    bench: Bench, programs: Path, recipe: str, train: object, test: object
) -> tuple[Cost, Any]:
    """What training takes, and the model's scores."""
    bench.once("rm -f corpus.* test.bin counts.bin model.bin")
    bench.once(f"{programs}/lexcat-ingest {train} -o corpus.bin")
    bench.once(f"{programs}/lexcat-ingest {test} -o test.bin")
    bench.once(f"{programs}/lexcat-vectorize corpus.bin --recipe {recipe} -o counts.bin")
    cost = bench.run(f"{programs}/lexcat-train counts.bin --recipe {recipe} -o model.bin")
    report = bench.once(f"{programs}/lexcat-evaluate --model model.bin test.bin --json")
    return cost, json.loads(report.output)["runs"][0]


def long_texts(bench: Bench) -> None:
    header = ["precision@1", "micro F1", "labels given", "labels right", "calibration error"]
    table("Trained on dgsi's summaries, tested on whole decisions", "program", *header)
    test = bench.data / "dgsi/full-texts.jsonl.gz"
    tested = {one["id"] for one in read_rows(test)}
    summaries = read_rows(bench.data / "dgsi/train.jsonl.gz")
    others = [one for one in summaries if one["id"] not in tested]
    train = write_rows(bench.scratch / "summaries.jsonl", others)
    for name, programs in bench.releases.items():
        _, run = on_test_file(bench, programs, "default", train, test)
        given, right = (
            sum(label[key] for label in run["labels"]) / run["documents"]
            for key in ["predicted", "support"]
        )
        scores = points(run["ranking"]["precision@1"]), points(run["micro"]["f1"])
        row(name, *scores, f"{given:.1f}", f"{right:.1f}", f"{run['calibration_error']:.3f}")


def weka(bench: Bench) -> None:
    """Scores only: one Java process for each label and fold is no fair way to time WEKA."""
    title = "Micro / macro F1 on the same three of ten folds of 2,500 Reuters stories"
    table(title, "condition", "lexcat", "WEKA's SMO")
    bench.once(
        f"sh -c 'gzip -dc {bench.data}/reuters21578/train.jsonl.gz | head -2500 > some.jsonl'"
    )
    corpus = bench.jsonl("some.jsonl", "study")
    for condition in SAMPLE:
        validate_condition(bench, condition)
        _, result = bench.peer("study.run", "weka", corpus, "decisions", condition, 3)
        row(condition, points(*result["lexcat"]), points(*result["peer"]))


def tagged_words(path: Path) -> Iterator[dict[tuple[int, str], list[str]]]:
    """For each document, lemma and class by the word's place among the characters, and its form."""
    words: dict[tuple[int, str], list[str]] = {}
    with open(path) as lines:
        for cells in (line.split("\t") for line in lines):
            if cells[0].startswith("# newdoc"):
                yield words
                words, place = {}, 0
            elif cells[0].isdigit():
                words[place, cells[1]] = cells[2:4]
                place += len(cells[1].replace(" ", ""))
    yield words


def taggers(bench: Bench) -> None:
    """Needs spaCy and Frog, and takes half an hour until their caches are filled."""
    header = [
        "teacher",
        "learned",
        "faster",
        "tags / lemmas agree",
        "from raw text",
        "F1, teacher's tags",
        "F1, learned tags",
    ]
    table("A learned tagger beside its teacher", "corpus", *header)
    cache = os.environ.get("LEXCAT_CACHE", "tagger-cache")
    rulings, lemmas = "rechtspraak/rulings.jsonl.gz", f"{TFIDF} --set vectorize.form=lemma"
    for source, teacher, recipe in [
        ("dgsi/train.jsonl.gz", "spacy", "--recipe nouns --set train.top_labels=10"),
        (rulings, "spacy", lemmas),
        (rulings, "frog", lemmas),
    ]:
        bench.once(f"lexcat-ingest {bench.data / source} -o corpus.bin")
        tag = f"lexcat-annotate corpus.bin --tagger {teacher}"
        bench.once("rm -rf empty-cache")
        words = 800_000 if teacher == "spacy" else 100_000
        slow = bench.once(f"{tag} --cache empty-cache --sample {words} -o timed.bin")
        bench.once(f"{tag} --cache {cache} -o teacher.bin")
        bench.once(f"{tag} --cache {cache} --sample 950000 -o sample.bin")
        bench.once("lexcat-annotate --learn sample.bin -o tagger.bin")
        fast = bench.run("lexcat-annotate corpus.bin --learned tagger.bin -o learned.bin")
        facts = {
            name: json.loads(bench.once(f"lexcat inspect {name}.bin --json").output)
            for name in ["timed", "learned", "tagger"]
        }
        speeds = [facts["timed"]["words"] / slow.seconds, facts["learned"]["words"] / fast.seconds]
        scores = []
        for name in ["teacher", "learned"]:
            bench.once(
                f"lexcat-vectorize corpus.bin --annotations {name}.bin {recipe} -o counts.bin"
            )
            bench.once(f"lexcat-train counts.bin --validate {recipe} -o heldout.bin")
            scores.append(points(*f1(bench.scores("heldout.bin"))))
        agreement = points(facts["tagger"]["tags"], facts["tagger"]["lemmas"])
        rates = (f"{speed:,.0f} words/s" for speed in speeds)
        row(
            f"{source.split('/')[0]}, {teacher}",
            *rates,
            f"{speeds[1] / speeds[0]:.0f}x",
            agreement,
            raw_agreement(bench),
            *scores,
        )


def raw_agreement(bench: Bench) -> str:
    """On the documents outside the sample. A word that is cut otherwise counts as wrong."""
    for name in ["teacher", "learned", "sample"]:
        bench.once(f"lexcat export {name}.bin -o {name}.conllu")
    taught = {hash(tuple(words)) for words in tagged_words(bench.scratch / "sample.conllu")}
    total, tags, lemmas = 0, 0, 0
    pairs = zip(
        *(tagged_words(bench.scratch / f"{name}.conllu") for name in ["teacher", "learned"]),
        strict=True,
    )
    for truth, guess in (pair for pair in pairs if hash(tuple(pair[0])) not in taught):
        for word, (lemma, tag) in truth.items():
            found = guess.get(word, ["", ""])
            total, tags, lemmas = total + 1, tags + (found[1] == tag), lemmas + (found[0] == lemma)
    return points(tags / total, lemmas / total)


SUITES = [accuracy, taxonomy, long_texts, weka, taggers]
