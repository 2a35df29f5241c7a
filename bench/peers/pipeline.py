"""XML to report with scikit-learn's defaults on all cores, on one 70/30 split."""

import time
from typing import Any

import numpy as np
import scipy.sparse as sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MultiLabelBinarizer

from peers.features import fitted_svms
from peers.shared import Steps, read_any


def with_bias(x: Any) -> Any:
    return sparse.hstack([x, np.ones((x.shape[0], 1))], format="csr")


def run(path: str) -> dict[str, Any]:
    """Both solvers read and vectorize alike, so that is done once and counted for each."""
    steps, results = Steps(), {}
    texts, labels = read_any(path)
    y = MultiLabelBinarizer().fit_transform(labels)
    train, test, y_train, y_test = train_test_split(texts, y, test_size=0.3, random_state=0)
    steps.done("ingest")
    vectorizer = TfidfVectorizer()
    x_train, x_test = vectorizer.fit_transform(train), vectorizer.transform(test)
    steps.done("vectorize")

    def finish(solver: str, predicted: Any) -> None:
        steps.done("train")
        score = f1_score(y_test, predicted, average="weighted", zero_division=0)
        steps.done("evaluate")
        results[solver] = {"steps": dict(steps.results), "weighted_f1": score}

    finish("scikit-learn", fitted_svms(x_train, y_train).predict(x_test))
    # Imported late and off the clock, so that it costs neither peer.
    from libmultilabel import linear

    steps.since = time.perf_counter()
    model = linear.train_1vsrest(sparse.csr_matrix(y_train), x_train, False, "-s 1 -B 1", False)
    finish("LibMultiLabel", model.predict_values(x_test) > 0)
    return results
