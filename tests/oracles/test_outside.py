import gzip
import json

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

# The dev set follows the training set's 5,532 sentences in LexGLUE's split.
TRAINING_SENTENCES = 5532


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def unfair_tos(data, lab):
    """The benchmark as one file with a column of splits."""
    rows = []
    for part in ["train", "test"]:
        with gzip.open(data / f"unfair-tos/{part}.jsonl.gz") as lines:
            rows += [{**json.loads(line), "part": part} for line in lines]
    for row in rows[TRAINING_SENTENCES:]:
        row["part"] = row["part"].replace("train", "dev")
    write(lab.folder / "tos.jsonl", rows)
    return {row["id"]: row for row in rows}


def decide_with_scikit_learn(lab, rows):
    """Writes its decisions on lexcat's splits, and returns each split's truth and decisions."""
    binarizer = MultiLabelBinarizer().fit(row["labels"] for row in rows.values())
    sides = {}
    for line in lab.rows("lexcat export run/heldout.bin --splits"):
        sides.setdefault(line["split"], {}).setdefault(line["part"], []).append(rows[line["id"]])
    lines, results = [], []
    for split, side in sides.items():
        train, test = side["train"], side["test"]
        vectorizer = TfidfVectorizer()
        x = vectorizer.fit_transform(row["text"] for row in train)
        y, truth = (binarizer.transform(row["labels"] for row in part) for part in [train, test])
        svms = OneVsRestClassifier(LinearSVC()).fit(x, y)
        given = svms.predict(vectorizer.transform(row["text"] for row in test))
        results.append((truth, given))
        for row, labels in zip(test, binarizer.inverse_transform(given), strict=True):
            line = {"split": split, "id": row["id"], "true_labels": row["labels"]}
            lines.append({**line, "labels": labels})
    write(lab.folder / "sklearn.jsonl", lines[::-1])
    return results


def validate(lab, settings):
    lab.run(f"lexcat init .; make validate CORPUS=tos.jsonl OUT=run SET='{settings}'")


def compared(lab):
    command = "lexcat-evaluate sklearn.jsonl run/heldout.bin --json"
    return lab.json(f"{command} --set evaluate.measure=micro-f1 --set evaluate.labels=all")


def test_a_benchmarks_own_split_with_an_outside_model(lab, data):
    rows = unfair_tos(data, lab)
    validate(lab, "ingest.split_field=part validate.scheme=given")
    [(truth, given)] = decide_with_scikit_learn(lab, rows)
    report = compared(lab)
    outside, own = report["runs"]
    assert own["splits"][0]["training_documents"] == TRAINING_SENTENCES
    assert own["documents"] == len(truth) == 1607
    for average in ["micro", "macro", "weighted"]:
        expected = metrics.precision_recall_fscore_support(
            truth, given, average=average, zero_division=0
        )
        assert list(outside[average].values()) == pytest.approx(expected[:3], abs=1e-12)

    def counts(name):
        """For each document: twice its right labels, and its true and given ones together."""
        lines = sorted(lab.rows(name), key=lambda line: line["id"])
        sets = [(set(line["true_labels"]), set(line["labels"])) for line in lines]
        return np.array([[2 * len(a & b), len(a) + len(b)] for a, b in sets]).T

    def gain(old_right, old_all, new_right, new_all, axis):
        return new_right.sum(axis) / new_all.sum(axis) - old_right.sum(axis) / old_all.sum(axis)

    samples = [*counts("cat sklearn.jsonl"), *counts("lexcat export run/heldout.bin")]
    drawn = stats.bootstrap(samples, gain, paired=True, method="percentile", rng=0)
    comparison = report["comparisons"][0]
    assert comparison["mean_difference"] == pytest.approx(gain(*samples, axis=0))
    # The two draw other samples, so they agree only to within the error of drawing.
    assert comparison["interval"] == pytest.approx(drawn.confidence_interval, abs=0.008)
    share_without_gain = np.mean(drawn.bootstrap_distribution <= 0)
    assert comparison["bootstrap_p"] == pytest.approx(share_without_gain, abs=0.02)


def test_paired_tests_with_an_outside_model_are_scipys(lab, data):
    rows = unfair_tos(data, lab)
    validate(lab, "validate.splits=8")
    results = decide_with_scikit_learn(lab, rows)
    report = compared(lab)
    theirs = [metrics.f1_score(truth, given, average="micro") for truth, given in results]
    gains = np.subtract([split["micro"]["f1"] for split in report["runs"][1]["splits"]], theirs)
    comparison = report["comparisons"][0]
    assert comparison["wilcoxon_p"] == pytest.approx(
        stats.wilcoxon(gains, alternative="greater").pvalue
    )
    error = gains.std(ddof=1) * np.sqrt(1 / 8 + 1 / 7)
    assert comparison["corrected_t_p"] == pytest.approx(stats.t.sf(gains.mean() / error, 7))
