"""What a plain make does, with scikit-learn as an expert would configure it."""

import os
from typing import Any

from joblib import Parallel, delayed
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from peers.shared import CORES, Steps, read_any


def expert_vectorizer() -> Any:
    words = TfidfVectorizer(sublinear_tf=True, min_df=2, ngram_range=(1, 2))
    characters = TfidfVectorizer(
        sublinear_tf=True, min_df=2, analyzer="char_wb", ngram_range=(4, 5)
    )
    return make_union(words, characters)


def fitted(texts: list[str], y: Any) -> Any:
    svms = OneVsRestClassifier(LinearSVC(class_weight="balanced"))
    return make_pipeline(expert_vectorizer(), svms).fit(texts, y)


def job(texts: list[str], y: Any, train: Any, test: Any) -> tuple[float | None, int, float]:
    """A fold's micro F1, or none for the model; and its process, with that one's peak memory."""
    steps = Steps()
    model = fitted([texts[row] for row in train], y[train])
    score = None
    if len(test):
        score = f1_score(y[test], model.predict([texts[row] for row in test]), average="micro")
    steps.done("job")
    return score, os.getpid(), steps.results["job"][1]


def run(path: str) -> dict[str, float]:
    """Five folds and a model, one on each core at a time."""
    texts, labels = read_any(path)
    y = MultiLabelBinarizer().fit_transform(labels)
    folds = KFold(5, shuffle=True, random_state=0).split(texts)
    splits: list[tuple[Any, Any]] = [(list(range(len(texts))), []), *folds]
    results = Parallel(CORES)(delayed(job)(texts, y, *split) for split in splits)
    scores = [score for score, _, _ in results if score is not None]
    # The workers run side by side, and a worker's last job reports its highest peak.
    peaks = {process: peak for _, process, peak in results}
    return {"micro": sum(scores) / len(scores), "megabytes": sum(peaks.values())}
