"""Conditions of Gonçalves and Quaresma (2005) in scikit-learn and in WEKA, on lexcat's folds."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import xlogy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score
from sklearn.preprocessing import MaxAbsScaler, MultiLabelBinarizer, normalize
from sklearn.svm import LinearSVC

from peers.shared import on_all_cores, read_rows

WEKA = os.environ.get("LEXCAT_WEKA", "/usr/share/java/weka.jar")
Learner = Callable[[Any, Any, Any], Any]


def entropy(*counts: Any) -> Any:
    shares = np.array(np.broadcast_arrays(*counts)) / sum(counts)
    return -xlogy(shares, shares).sum(axis=0) / np.log(2)


def term_scores(present: Any, y: Any, scorer: str) -> Any:
    documents, positives = present.shape[0], y.sum()
    df, hits = np.ravel(present.sum(axis=0)), np.ravel(present[y == 1].sum(axis=0))
    term = entropy(df, documents - df)
    joint = entropy(hits, df - hits, positives - hits, documents - df - positives + hits)
    information = entropy(positives, documents - positives) + term - joint
    return information if scorer == "scr2" else information / np.where(term > 0, term, np.inf)


def problems(train: Any, y: Any, test: Any, condition: str) -> Iterator[tuple[Any, Any, Any]]:
    """For each label: training vectors, their classes, and test vectors."""
    scorer, weighting, threshold = condition.split(".")
    totals = np.ravel(train.sum(axis=0))
    train, test, totals = train[:, totals > 0], test[:, totals > 0], totals[totals > 0]
    keep, present = (totals >= int(threshold.removeprefix("thr"))).sum(), train.sign()
    idf = np.log(train.shape[0] / np.ravel(present.sum(axis=0)))

    def weigh(x: Any, columns: Any) -> Any:
        x = x[:, columns].astype(float)
        x = {"wgt1": x.sign, "wgt4": lambda: x.multiply(idf[columns])}.get(weighting, x.copy)()
        return (x if weighting == "wgt2" else normalize(x)).tocsr()

    for classes in y.T:
        scores = totals if scorer == "scr1" else term_scores(present, classes, scorer).round(12)
        columns = np.sort(np.lexsort((-totals, -scores))[:keep])
        yield weigh(train, columns), classes, weigh(test, columns)


def scikit_learn(train: Any, classes: Any, test: Any) -> Any:
    scaler = MaxAbsScaler().fit(train)
    svm = LinearSVC(loss="hinge").fit(scaler.transform(train), classes)
    return svm.predict(scaler.transform(test))


def weka(train: Any, classes: Any, test: Any) -> Any:
    """SMO with its defaults, which include C = 1 and min-max scaling."""
    with tempfile.TemporaryDirectory() as folder:
        for name, x, y in [("train", train, classes), ("test", test, [0] * test.shape[0])]:
            x.sort_indices()
            lines = ["@relation r", *(f"@attribute a{i} numeric" for i in range(x.shape[1]))]
            lines += ["@attribute class {0,1}", "@data"]
            for row, label in zip(x, y, strict=True):
                cells = "".join(f"{i} {v:.7g}," for i, v in zip(row.indices, row.data, strict=True))
                lines.append(f"{{{cells}{x.shape[1]} {label}}}")
            Path(folder, f"{name}.arff").write_text("\n".join(lines))
        smo = ["java", "-cp", WEKA, "weka.classifiers.functions.SMO", "-p", "0"]
        files = ["-t", "train.arff", "-T", "test.arff"]
        out = subprocess.run(smo + files, cwd=folder, check=True, capture_output=True, text=True)
    printed = [line.split() for line in out.stdout.splitlines()]
    return np.array([row[2] == "2:1" for row in printed if row and row[0].isdigit()])


def decide(learn: Learner, counts: Any, y: Any, condition: str, test: Any) -> Any:
    by_label = problems(counts[~test], y[~test], counts[test], condition)
    return np.array([learn(*problem) for problem in by_label]).T


def run(learner: str, corpus: str, decisions: str, condition: str, splits: str) -> dict[str, Any]:
    """Pooled F1 of a condition of rdt1 on the first splits, and lexcat's own on the same."""
    rows, decided = read_rows(corpus), read_rows(decisions)
    binarizer = MultiLabelBinarizer().fit(row["true_labels"] for row in decided)
    split_of = {row["id"]: row["split"] for row in decided}
    rows = [row for row in rows if row["id"] in split_of]
    vectorizer = CountVectorizer(token_pattern=r"\b[^\W\d]+\b")
    counts = vectorizer.fit_transform(row["text"] for row in rows)
    y = binarizer.transform(row["labels"] for row in rows)
    folds = np.array([split_of[row["id"]] for row in rows])
    learn: Learner = {"scikit-learn": scikit_learn, "weka": weka}[learner]

    predicted, start = np.zeros_like(y), time.perf_counter()
    tests = [folds == fold for fold in range(int(splits))]
    by_fold = on_all_cores(partial(decide, learn, counts, y, condition), tests)
    for test, labels in zip(tests, by_fold, strict=True):
        predicted[test] = labels
    result: dict[str, Any] = {"seconds": time.perf_counter() - start}

    given = {row["id"]: row["labels"] for row in decided}
    ours, used = binarizer.transform(given[row["id"]] for row in rows), folds < int(splits)
    for name, labels in [("peer", predicted), ("lexcat", ours)]:
        result[name] = [f1_score(y[used], labels[used], average=a) for a in ["micro", "macro"]]
    return result


def settings(condition: str) -> str:
    """The same condition as options for lexcat."""
    scorer, weighting, threshold = condition.split(".")
    selection = {"scr1": "frequency", "scr2": "mutual-information", "scr3": "gain-ratio"}[scorer]
    weights = {"wgt1": "tf=binary", "wgt2": "normalise=none", "wgt4": "idf=plain"}
    train = f"top_labels=10 loss=hinge min_max=true idf=none {weights.get(weighting, '')}"
    train += f" selection={selection} threshold={threshold.removeprefix('thr')}"
    train += " tolerance=0.01"
    pairs = [f"train.{pair}" for pair in train.split()]
    pairs += ["vectorize.min_length=1", "vectorize.drop_digits=true", "validate.splits=10"]
    return "--recipe tfidf-svm " + " ".join(f"--set {pair}" for pair in pairs)


# Each scorer and weighting, and thresholds from end to end.
SAMPLE = [
    "scr1.wgt1.thr1",
    "scr1.wgt3.thr400",
    "scr2.wgt4.thr100",
    "scr2.wgt2.thr800",
    "scr3.wgt3.thr50",
    "scr3.wgt1.thr200",
]
