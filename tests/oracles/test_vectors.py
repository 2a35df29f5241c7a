import numpy as np
import pytest
from peers.pipeline import with_bias
from peers.solver import exported_weights, liblinear, objective
from sklearn.datasets import load_svmlight_file
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import mutual_info_score
from sklearn.preprocessing import MultiLabelBinarizer, normalize


def exported(lab, vocabulary, options=""):
    """Counts or vectors in the columns of `vocabulary`, which must be lexcat's terms."""
    terms = [
        line.split("\t")[2] for line in lab.run("lexcat export counts.bin --terms").splitlines()
    ]
    assert sorted(terms) == sorted(vocabulary)
    lab.run(f"lexcat export counts.bin {options} -o matrix")
    x, _ = load_svmlight_file(
        lab.folder / "matrix", n_features=len(terms), multilabel=True, zero_based=False
    )
    return x[:, np.argsort([vocabulary[term] for term in terms])]


def test_vocabulary_counts_and_vectors_are_scikit_learns(lab, corpus):
    texts, counter = [row["text"] for row in corpus], CountVectorizer()
    assert (counter.fit_transform(texts) != exported(lab, counter.vocabulary_)).nnz == 0
    ours = exported(lab, counter.vocabulary_, "--vectors --recipe tfidf-svm")
    assert abs(TfidfVectorizer().fit_transform(texts) - ours).max() < 1e-6


def test_bigrams_are_scikit_learns(lab, corpus):
    recipe = "--recipe tfidf-svm --set vectorize.word_ngrams=2 --set train.tf=log"
    lab.run(f"lexcat-vectorize corpus.bin {recipe} -o counts.bin")
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    theirs = vectorizer.fit_transform(row["text"] for row in corpus)
    assert abs(theirs - exported(lab, vectorizer.vocabulary_, f"--vectors {recipe}")).max() < 1e-6


@pytest.mark.parametrize("corpus", ["sample"], indirect=True)
def test_weightings_follow_their_definitions(lab, corpus):
    counter = CountVectorizer()
    tf = counter.fit_transform(row["text"] for row in corpus).toarray()
    n, df, length = len(tf), (tf > 0).sum(axis=0), tf.sum(axis=1, keepdims=True)
    saturated = tf * 2.2 / (tf + 1.2 * (0.25 + 0.75 * length / length.mean()))
    definitions = {
        "tf=binary idf=none": normalize(tf > 0),
        "idf=none normalise=none": tf,
        "idf=none": normalize(tf),
        "idf=plain": normalize(tf * np.log(n / df)),
        "tf=bm25 idf=bm25": normalize(saturated * np.log(1 + (n - df + 0.5) / (df + 0.5))),
    }
    for settings, expected in definitions.items():
        options = " ".join(f"--set train.{setting}" for setting in settings.split())
        ours = exported(lab, counter.vocabulary_, f"--vectors --recipe tfidf-svm {options}")
        assert abs(ours.toarray() - expected).max() < 1e-6, settings


def trained(lab, corpus, vocabulary, options):
    lab.run(
        f"lexcat-train counts.bin --recipe tfidf-svm {options} -o m; lexcat export m -o weights"
    )
    labels, weights = exported_weights(lab.folder / "weights", vocabulary)
    return MultiLabelBinarizer(classes=labels).fit_transform(
        row["labels"] for row in corpus
    ), weights


@pytest.mark.parametrize("loss", ["squared-hinge", "hinge"])
def test_every_labels_objective_is_within_a_thousandth_of_liblinears(lab, corpus, loss):
    vectorizer, squared = TfidfVectorizer(), loss == "squared-hinge"
    x = with_bias(vectorizer.fit_transform(row["text"] for row in corpus))
    y, ours = trained(lab, corpus, vectorizer.vocabulary_, f"--set train.loss={loss}")
    theirs, _ = liblinear(x, y, f"-s {1 if squared else 3} -e 0.0001")
    ratios = objective(x, y, ours, squared) / objective(x, y, theirs, squared)
    # Under the hinge LIBLINEAR's own answer lies above the optimum for a few labels.
    assert ratios.max() < 1.001 and ratios.min() > (0.999 if squared else 0.99)
    assert abs(ratios.mean() - 1) < 0.001


@pytest.mark.parametrize("corpus", ["sample"], indirect=True)
@pytest.mark.parametrize("selection", ["mutual-information", "gain-ratio"])
def test_selection_keeps_the_terms_that_score_best(lab, corpus, selection):
    counter = CountVectorizer()
    counts = counter.fit_transform(row["text"] for row in corpus).toarray()
    options = f"--set train.selection={selection} --set train.threshold=20 --set train.c=0.001"
    y, weights = trained(lab, corpus, counter.vocabulary_, options)
    for classes, kept in zip(y.T[:3], weights[:-1].T != 0, strict=False):
        scores = np.array([mutual_info_score(classes, term) for term in counts.T > 0])
        if selection == "gain-ratio":
            scores /= [mutual_info_score(term, term) or 1 for term in counts.T > 0]
        assert kept.sum() == (counts.sum(axis=0) >= 20).sum()
        assert scores[kept].min() >= scores[~kept].max() - 1e-12
