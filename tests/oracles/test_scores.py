import numpy as np
import pytest
from peers import study
from scipy import stats
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

VALIDATE = "lexcat-train counts.bin --recipe tfidf-svm --validate --set validate.scheme=repeated"


def test_metrics_are_scikit_learns_on_the_same_decisions(lab, corpus):
    decisions = lab.rows(f"{VALIDATE} --set validate.splits=1 -o h; lexcat export h")
    labels = sorted({label for row in corpus for label in row["labels"]})
    binarizer = MultiLabelBinarizer(classes=labels)
    truth, given = (
        binarizer.fit_transform(row[key] for row in decisions) for key in ["true_labels", "labels"]
    )
    subsets = {"present": np.flatnonzero((truth | given).any(axis=0)), "all": None}
    for name, subset in subsets.items():
        run = lab.json(f"lexcat-evaluate h --json --set evaluate.labels={name}")["runs"][0]
        for average in ["micro", "macro", "weighted"]:
            expected = metrics.precision_recall_fscore_support(
                truth, given, labels=subset, average=average, zero_division=0
            )
            assert list(run[average].values()) == pytest.approx(expected[:3], abs=1e-12)

    by_label = metrics.f1_score(truth, given, average=None, zero_division=0)
    assert {row["label"]: row["f1"] for row in run["labels"]} == pytest.approx(
        dict(zip(labels, by_label, strict=True))
    )
    assert run["exact_match"] == pytest.approx(metrics.accuracy_score(truth, given))
    assert run["hamming_loss"] == pytest.approx(metrics.hamming_loss(truth, given))
    scores = np.array([[row["scores"].get(label, -99) for label in labels] for row in decisions])
    assert run["ranking"]["ndcg@5"] == pytest.approx(
        metrics.ndcg_score(truth, scores, k=5), abs=1e-4
    )
    truth, given = (np.column_stack([y, ~y.any(axis=1)]) for y in [truth, given])
    expected = [
        metrics.f1_score(truth, given, average=a, zero_division=0) for a in ["micro", "macro"]
    ]
    assert list(run["lexglue"].values()) == pytest.approx(expected)


@pytest.mark.parametrize("corpus", ["sample", "rechtspraak/rulings.jsonl.gz"], indirect=True)
@pytest.mark.parametrize("splits", [10, 30, 80])
def test_significance_tests_are_scipys(lab, corpus, splits):
    for name, c in [("first", 1), ("second", 1.1)]:
        lab.run(f"{VALIDATE} --set validate.splits={splits} --set train.c={c} -o {name}")
    report = lab.json("lexcat-evaluate first second --json")
    old, new = ([split["weighted"]["f1"] for split in run["splits"]] for run in report["runs"])
    gains, comparison = np.subtract(new, old), report["comparisons"][0]
    assert comparison["wilcoxon_p"] == pytest.approx(
        stats.wilcoxon(gains, alternative="greater").pvalue
    )

    sizes = [
        [split["documents"], split["training_documents"]] for split in report["runs"][0]["splits"]
    ]
    error = gains.std(ddof=1) * np.sqrt(1 / splits + np.divide(*np.mean(sizes, axis=0)))
    assert comparison["corrected_t_p"] == pytest.approx(
        stats.t.sf(gains.mean() / error, splits - 1)
    )
    assert comparison["interval"] == pytest.approx(
        stats.t.interval(0.95, splits - 1, gains.mean(), error)
    )


@pytest.mark.filterwarnings("ignore:unknown class")
def test_a_condition_comes_within_a_point_of_weka(lab, data, weka):
    """One condition on three folds. `make bench SUITES=weka` does six."""
    condition = "scr2.wgt3.thr100"
    options = study.settings(condition)
    lab.run(f"gzip -dc {data}/reuters21578/train.jsonl.gz | head -2500 | lexcat-ingest - -o c")
    lab.run(f"lexcat-vectorize c {options} -o v; lexcat-train v --validate {options} -o h")
    lab.run("lexcat export c -o corpus; lexcat export h -o decisions")
    result = study.run("weka", lab.folder / "corpus", lab.folder / "decisions", condition, "3")
    assert result["lexcat"] == pytest.approx(result["peer"], abs=0.01)
