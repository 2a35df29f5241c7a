"""LIBLINEAR's dual solver alone, and the objective that a set of weights reaches."""

import time
from typing import Any

import numpy as np
from liblinear.liblinearutil import parameter, problem, train
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import MultiLabelBinarizer

from peers.pipeline import with_bias
from peers.shared import read_rows


def objective(x: Any, y: Any, weights: Any, squared: bool = True) -> Any:
    """For each label. `x` and `weights` include the bias."""
    losses = np.maximum(0, 1 - (2 * y - 1) * (x @ weights))
    return (weights**2).sum(axis=0) / 2 + (losses**2 if squared else losses).sum(axis=0)


def exported_weights(path: str, vocabulary: dict[str, int]) -> tuple[list[str], Any]:
    """The labels and weights in the output of `lexcat export model.bin`."""
    head, *terms = read_rows(path)
    labels = {label: at for at, label in enumerate(head["intercepts"])}
    weights = np.zeros((len(vocabulary) + 1, len(labels)))
    weights[-1] = list(head["intercepts"].values())
    for term in terms:
        columns = [labels[label] for label in term["weights"]]
        weights[vocabulary[term["term"]], columns] = list(term["weights"].values())
    return list(labels), weights


def liblinear(x: Any, y: Any, options: str) -> tuple[Any, float]:
    """The weights of every label, and the seconds inside the solver alone."""
    data = problem(np.zeros(x.shape[0]), x)
    targets = np.ctypeslib.as_array(data.y, (x.shape[0],))
    weights, seconds = np.zeros((x.shape[1], y.shape[1])), 0.0
    for label in range(y.shape[1]):
        targets[:] = 2 * y[:, label] - 1
        start = time.perf_counter()
        model = train(data, parameter(f"{options} -q"))
        seconds += time.perf_counter() - start
        sign = 1 if model.get_labels()[0] == 1 else -1
        weights[:, label] = sign * np.ctypeslib.as_array(model.w, (x.shape[1],))
    return weights, seconds


def against(corpus: str, model: str) -> dict[str, Any]:
    """Trains on an exported corpus, for the labels of an exported model."""
    rows = read_rows(corpus)
    vectorizer = TfidfVectorizer()
    x = with_bias(vectorizer.fit_transform(row.pop("text") for row in rows))
    labels, theirs = exported_weights(model, vectorizer.vocabulary_)
    known = set(labels)
    given = [[label for label in row["labels"] if label in known] for row in rows]
    y = MultiLabelBinarizer(classes=labels).fit_transform(given)
    weights, seconds = liblinear(x, y, "-s 1")
    ratio = objective(x, y, theirs).sum() / objective(x, y, weights).sum()
    return {"seconds": seconds, "objective_ratio": ratio}
