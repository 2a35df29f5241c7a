"""Peers trained on one JSON Lines file and scored on another, or on lexcat's own folds."""

import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

from peers.configured import expert_vectorizer
from peers.features import fitted_svms
from peers.shared import CORES, Documents, read_jsonl, read_rows


def vectors(train: list[str], test: list[str], is_configured: bool = False) -> tuple[Any, Any]:
    vectorizer = expert_vectorizer() if is_configured else TfidfVectorizer()
    return vectorizer.fit_transform(train), vectorizer.transform(test)


def scikit_learn(train: list[str], y: Any, test: list[str], is_configured: bool = False) -> Any:
    x_train, x_test = vectors(train, test, is_configured)
    weights = "balanced" if is_configured else None
    return fitted_svms(x_train, y.toarray(), class_weight=weights).decision_function(x_test)


def thresholding(train: list[str], y: Any, test: list[str], is_configured: bool = False) -> Any:
    from libmultilabel import linear

    np.random.seed(0)
    x_train, x_test = vectors(train, test, is_configured)
    # LibMultiLabel 0.10 sums its labels over axis 2, where it means 0.
    total = np.sum
    with patch("numpy.sum", lambda values, axis=None: total(values, 0 if axis == 2 else axis)):
        model = linear.train_thresholding(y, x_train, False, "-s 1 -B 1 -m 1", False)
    return model.predict_values(x_test)


def fasttext(train: list[str], y: Any, test: list[str]) -> Any:
    from fasttext import train_supervised

    def words(text: str) -> str:
        return " ".join(re.findall(r"\w+", text.lower()))

    with tempfile.NamedTemporaryFile("w") as lines:
        for text, row in zip(train, y, strict=True):
            labels = " ".join(f"__label__{label}" for label in row.indices) or "__label__none"
            print(labels, words(text), file=lines)
        lines.flush()
        options = {"loss": "ova", "lr": 0.5, "epoch": 25, "wordNgrams": 2, "bucket": 500_000}
        model = train_supervised(lines.name, thread=CORES, verbose=0, **options)
    scores = np.full((len(test), y.shape[1]), -0.5)
    for row, labels in enumerate(model.predict(list(map(words, test)), k=-1, threshold=0.5)[0]):
        for label in set(labels) - {"__label__none"}:
            scores[row, int(label.removeprefix("__label__"))] = 0.5
    return scores


PEERS: dict[str, Callable[[list[str], Any, list[str]], Any]] = {
    "scikit-learn": scikit_learn,
    "fastText": fasttext,
    "LibMultiLabel": thresholding,
    "scikit-learn, configured": partial(scikit_learn, is_configured=True),
    "LibMultiLabel, configured": partial(thresholding, is_configured=True),
}


def binarize(train: Documents, test: Documents) -> tuple[Any, Any]:
    binarizer = MultiLabelBinarizer(sparse_output=True)
    return binarizer.fit_transform(train[1]), binarizer.transform(test[1])


def scored(peer: str, train: Documents, test: Documents) -> dict[str, float]:
    """F1 over the training labels that occur in the test documents, as lexcat's "shared"."""
    y_train, y_test = binarize(train, test)
    scores, truth = (
        np.asarray(PEERS[peer](train[0], y_train, test[0])),
        y_test.astype(bool).toarray(),
    )
    shared = truth.any(axis=0)
    result = {
        average: f1_score(truth[:, shared], scores[:, shared] > 0, average=average)
        for average in ["micro", "macro"]
    }
    # The recall at each precision, with the cut-off chosen on the test set itself.
    right = truth.ravel()[np.argsort(-scores.ravel(), kind="stable")].cumsum()
    precision = right / np.arange(1, len(right) + 1)
    for permille in range(800, 1001):
        reached = right[precision >= permille / 1000].max(initial=0)
        result[f"recall at {permille}"] = reached / truth.sum()
    return result


def on_test(peer: str, train: str, test: str) -> dict[str, float]:
    return scored(peer, read_jsonl(train), read_jsonl(test))


def folds(corpus: str, decisions: str) -> list[tuple[Documents, Documents]]:
    """The splits in the output of `lexcat export heldout.bin`."""
    rows, tested = read_rows(corpus), dict[int, set[str]]()
    for decision in read_rows(decisions):
        tested.setdefault(decision["split"], set()).add(decision["id"])
    used = set().union(*tested.values())

    def side(ids: set[str]) -> Documents:
        chosen = [row for row in rows if row["id"] in ids]
        return [row["text"] for row in chosen], [row["labels"] for row in chosen]

    return [(side(used - ids), side(ids)) for ids in tested.values()]


def on_folds(peer: str, corpus: str, decisions: str) -> dict[str, float]:
    results = [scored(peer, train, test) for train, test in folds(corpus, decisions)]
    return {key: float(np.mean([result[key] for result in results])) for key in results[0]}


def omikuji_data(train: str, test: str, folder: str) -> None:
    """Writes TF-IDF vectors in Omikuji's format, so that its training is timed by itself."""
    documents = read_jsonl(train), read_jsonl(test)
    matrices = zip(vectors(documents[0][0], documents[1][0]), binarize(*documents), strict=True)
    for name, (x, y) in zip(["train", "test"], matrices, strict=True):
        x.sort_indices()
        with open(Path(folder, name), "w") as out:
            print(*x.shape, y.shape[1], file=out)
            for row, labels in zip(x, y, strict=True):
                pairs = (f"{i}:{v:.6g}" for i, v in zip(row.indices, row.data, strict=True))
                print(",".join(map(str, labels.indices)), *pairs, file=out)


def omikuji(folder: str) -> dict[str, float]:
    from omikuji import Model

    start = time.perf_counter()
    model = Model.train_on_data(str(Path(folder, "train")), n_threads=CORES)
    seconds, hits = time.perf_counter() - start, []
    for line in Path(folder, "test").read_text().splitlines()[1:]:
        labels, *pairs = line.split(" ")
        row = [(int(i), float(v)) for i, v in (pair.split(":") for pair in pairs)]
        hits.append(str(model.predict(row, top_k=1)[0][0]) in labels.split(","))
    return {"seconds": seconds, "precision@1": float(np.mean(hits))}
