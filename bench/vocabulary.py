"""The suites on controlled vocabularies."""

import json
import random
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy
from annif_peer import Annif
from harness import Bench, Cost, compared, row, table
from peers.shared import read_rows
from scaling import write_rows
from sklearn.metrics import ndcg_score

SUGGESTED = 10


def ranking_scores(true: list[set[str]], suggested: list[list[str]]) -> list[str]:
    """F1@5 and nDCG@10 as means over documents, as Annif reports them."""
    pairs = zip(true, suggested, strict=True)
    f1 = [2 * len(right & set(best[:5])) / (len(right) + len(best[:5])) for right, best in pairs]
    # The suggestions take the first columns, and the missed subjects those after the last rank.
    gains = numpy.zeros((len(true), SUGGESTED + max(map(len, true))))
    for gain, right, best in zip(gains, true, suggested, strict=True):
        gain[: len(best)] = [uri in right for uri in best]
        gain[SUGGESTED : SUGGESTED + len(right - set(best))] = 1
    ranks = numpy.tile(-numpy.arange(gains.shape[1]), (len(true), 1))
    ndcg = ndcg_score(gains, ranks, k=SUGGESTED)
    return [f"{100 * numpy.mean(f1):.1f}", f"{100 * ndcg:.1f}"]


def train(bench: Bench, corpus: object, options: str = "") -> Cost:
    cost = bench.once(f"lexcat-ingest {corpus} {options} -o corpus.bin")
    cost += bench.once("lexcat-vectorize corpus.bin -o counts.bin")
    return cost + bench.once("lexcat-train counts.bin -o model.bin")


def predict(bench: Bench, documents: object, options: str = "") -> list[Any]:
    printed = bench.once(f"lexcat-predict --model model.bin {documents} {options}").output
    return [json.loads(line) for line in printed.split("\n") if line]


def as_annif_lines(path: Path, rows: list[dict[str, Any]]) -> Path:
    subjects = ([{"uri": uri} for uri in one["labels"]] for one in rows)
    pairs = zip(rows, subjects, strict=True)
    return write_rows(path, [{"text": one["text"], "subjects": own} for one, own in pairs])


def archaeology_tests(bench: Bench) -> tuple[Path, dict[str, list[dict[str, Any]]]]:
    """Four in five titles to train on. To test: the other titles, and the whole texts."""
    folder = bench.data / "annif"
    titles = [
        {"text": one["text"], "labels": [subject["uri"] for subject in one["subjects"]]}
        for one in read_rows(folder / "documents.jsonl")
    ]
    # A title that stands twice stays on one side.
    distinct = sorted({one["text"].lower() for one in titles})
    held_out = set(random.Random(0).sample(distinct, len(distinct) // 5))
    training = [one for one in titles if one["text"].lower() not in held_out]

    known = set(re.findall("<(.*?)>", (folder / "subjects.tsv").read_text()))
    texts = []
    for text in sorted((folder / "fulltext").glob("*.txt")):
        subjects = text.with_suffix(".tsv")
        uris = re.findall("<(.*?)>", subjects.read_text()) if subjects.exists() else []
        if labels := sorted(known.intersection(uris)):
            texts.append({"text": text.read_text(), "labels": labels})
    tests = {"titles": [one for one in titles if one["text"].lower() in held_out], "texts": texts}
    return as_annif_lines(bench.scratch / "titles.jsonl", training), tests


def annif_suggestions(annif: Annif, project: str, documents: Path) -> list[list[str]]:
    printed = annif.run(f"index {project} {documents} --limit {SUGGESTED} --output -").output
    # Omikuji logs to standard output too.
    results = [json.loads(line)["results"] for line in printed.split("\n") if line.startswith("{")]
    return [[hit["uri"] for hit in hits] for hits in results]


def archaeology(bench: Bench) -> None:
    training, tests = archaeology_tests(bench)
    files = {
        name: as_annif_lines(bench.scratch / f"{name}-test.jsonl", tests[name]) for name in tests
    }
    truths = {name: [set(one["labels"]) for one in tests[name]] for name in tests}
    scores = [
        f"{len(tests[name]):,} {name}, {score}" for name in tests for score in ["F1@5", "nDCG"]
    ]
    table("Annif's archaeology corpus", "program", "training", *scores)

    def report(program: str, cost: Cost, suggested: dict[str, list[list[str]]]) -> None:
        row(
            program,
            cost,
            *(it for name in tests for it in ranking_scores(truths[name], suggested[name])),
        )

    for vocabulary in [
        "yso-archaeology.ttl",
        "yso-archaeology.rdf",
        "subjects.csv",
        "subjects.tsv",
    ]:
        cost = train(bench, training, f"--vocabulary {bench.data}/annif/{vocabulary}")
        predicted = {name: predict(bench, files[name], f"--top {SUGGESTED}") for name in tests}
        ids = {name: [one["score_ids"] for one in predicted[name]] for name in tests}
        report(f"lexcat, {vocabulary}", cost, ids)

    annif = Annif.if_installed(bench, "fi", "finnish")
    if annif:
        loading = annif.run(f"load-vocab subjects {bench.data}/annif/yso-archaeology.ttl")
        costs = {name: annif.run(f"train {name} {training}") for name in ["omikuji", "mllm"]}
        costs["ensemble"] = costs["omikuji"] + costs["mllm"]
        for project, cost in costs.items():
            suggested = {name: annif_suggestions(annif, project, files[name]) for name in tests}
            report(f"Annif, {project}", loading + cost, suggested)


def with_uris(bench: Bench, *sources: Path) -> list[Path]:
    """Copies whose labels are URIs. `descriptors.tsv` has those of all, each with its name."""
    bench.once(f"lexcat-ingest {' '.join(map(str, sources))} -o all.bin")
    bench.once("lexcat export all.bin -o all.jsonl --force")
    documents = {one["id"]: one for one in read_rows(bench.scratch / "all.jsonl")}
    names = sorted({label for one in documents.values() for label in one["labels"]})
    uris = {name: f"http://example.org/descriptor/{number}" for number, name in enumerate(names)}
    lines = (f"<{uri}>\t{name}\n" for name, uri in uris.items())
    (bench.scratch / "descriptors.tsv").write_text("".join(lines))
    copies = []
    for number, source in enumerate(sources):
        rows = read_rows(source)
        for one in rows:
            one["labels"] = [uris[label] for label in documents[one["id"]]["labels"]]
        copies.append(write_rows(bench.scratch / f"uris-{number}.jsonl", rows))
    return copies


def descriptors(bench: Bench) -> None:
    header = ["training", "precision@1", "recall@5", "micro F1"]
    table("dgsi with and without a vocabulary", "labels", *header)
    named = [bench.data / "dgsi/train.jsonl.gz", bench.data / "dgsi/test.jsonl.gz"]
    numbered = with_uris(bench, *named)
    for name, (training, test), options in [
        ("names", named, ""),
        ("URIs", numbered, ""),
        ("URIs, and a vocabulary", numbered, "--vocabulary descriptors.tsv"),
    ]:
        cost = train(bench, training, options)
        bench.once(f"lexcat-ingest {test} {options} -o test.bin")
        run = bench.scores("--model model.bin test.bin")
        scores = [run["ranking"]["precision@1"], run["ranking"]["recall@5"], run["micro"]["f1"]]
        row(name, cost, *(f"{100 * score:.2f}" for score in scores))
    unseen_descriptors(bench, *numbered)


def unseen_descriptors(bench: Bench, training: Path, test: Path) -> None:
    seen = {label for one in read_rows(training) for label in one["labels"]}
    counts: Counter[str] = Counter()
    promised = 0.0
    for one, predicted in zip(read_rows(test), predict(bench, test, "--top 5"), strict=True):
        true = set(one["labels"]) - seen
        given = set(predicted["label_ids"]) - seen
        best = dict(zip(predicted["score_ids"], predicted["scores"].values(), strict=True))
        suggested = set(best) - seen
        promised += sum(best[label] for label in suggested)
        counts.update(uses=len(true), given=len(given), given_right=len(given & true))
        counts.update(suggested=len(suggested), suggested_right=len(suggested & true))
    header = ["uses", "given", "of those right", "among the five best", "of those right"]
    table("Descriptors that training never saw", *header, "expected from their probabilities")
    keys = ["uses", "given", "given_right", "suggested", "suggested_right"]
    row(*(counts[key] for key in keys), f"{promised:.0f}")


def write_thesaurus(words_from: Path, target: Path, concepts: int) -> None:
    """Turtle, with terms and synonyms in two languages and a broader concept for each."""
    texts = (one["text"].lower() for one in read_rows(words_from))
    words = sorted({word for text in texts for word in re.findall(r"[^\W\d_]{4,}", text)})
    draw = random.Random(3)
    with open(target, "w") as out:
        print("@prefix skos: <http://www.w3.org/2004/02/skos/core#> .", file=out)
        print("@prefix : <http://example.org/concept/> .", file=out)
        for number in range(concepts):
            term, english, synonym = (" ".join(draw.sample(words, 3)) for _ in range(3))
            broader = f"  skos:broader :c{number // 8 - 1} ;\n" if number >= 8 else ""
            print(
                f':c{number} a skos:Concept ;\n  skos:prefLabel "{term}"@pt , "{english}"@en ;\n'
                f'{broader}  skos:altLabel "{synonym}"@pt .',
                file=out,
            )


def loading(bench: Bench) -> None:
    annif = Annif.if_installed(bench, "pt", "portuguese")
    if not annif:
        return
    compared("Loading a vocabulary: ingest with one document, against annif load-vocab", "concepts")
    document = {"text": "um texto", "labels": ["c1"]}
    write_rows(bench.scratch / "one.jsonl", [document])
    for concepts in [3_000, 30_000]:
        write_thesaurus(bench.data / "dgsi/test.jsonl.gz", bench.scratch / "big.ttl", concepts)
        ours = bench.run("lexcat-ingest one.jsonl --vocabulary big.ttl -o one.bin")
        row(f"{concepts:,}", *ours.against(annif.run("load-vocab --force subjects big.ttl")))


SUITES = [archaeology, descriptors, loading]
