"""Scoring another model's decisions with scikit-learn."""

from collections import defaultdict
from typing import Any

from sklearn.metrics import precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer

from peers.shared import read_rows


def of_decisions(path: str) -> list[float]:
    """F1 for each split and average, which is less than lexcat's report has."""
    by_split: dict[int, list[Any]] = defaultdict(list)
    for decision in read_rows(path):
        by_split[decision["split"]].append(decision)
    scores = []
    for decisions in by_split.values():
        sides = [[one[key] for one in decisions] for key in ["true_labels", "labels"]]
        binarizer = MultiLabelBinarizer(sparse_output=True).fit(sides[0] + sides[1])
        true, given = map(binarizer.transform, sides)
        for average in ["micro", "macro", "weighted"]:
            scores.append(precision_recall_fscore_support(true, given, average=average)[2])
    return scores
