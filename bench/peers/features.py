"""scikit-learn with other terms, weightings and losses, and as a stored model."""

import pickle
import re
import time
from functools import cache, partial
from pathlib import Path
from typing import Any

from joblib import parallel_config
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from peers.shared import CORES, on_all_cores, read_jsonl


def fitted_svms(x: Any, y: Any, **options: Any) -> Any:
    """LIBLINEAR lets go of Python's lock, so threads use all cores without copying the vectors."""
    with parallel_config(backend="threading"):
        return OneVsRestClassifier(LinearSVC(**options), n_jobs=CORES).fit(x, y)


def count(path: str, kind: str) -> dict[str, float]:
    from Stemmer import Stemmer

    stem, words = cache(Stemmer("dutch").stemWord), re.compile(r"\w\w+").findall
    options: dict[str, Any] = {
        "words": {},
        "stems": {"analyzer": lambda text: [stem(word) for word in words(text.lower())]},
        "stop words": {"stop_words": ["de", "het", "een", "van", "en"], "strip_accents": "unicode"},
        "bigrams": {"ngram_range": (1, 2)},
        "characters": {"analyzer": "char_wb", "ngram_range": (4, 5)},
    }
    texts, _ = read_jsonl(path)
    start = time.perf_counter()
    CountVectorizer(**options[kind]).fit_transform(texts)
    return {"seconds": time.perf_counter() - start}


def fit(path: str, loss: str, model: str) -> dict[str, float]:
    """Stores a pipeline. The seconds are of training alone, without vectorizing."""
    texts, labels = read_jsonl(path)
    vectorizer, binarizer = TfidfVectorizer(), MultiLabelBinarizer()
    x, y = vectorizer.fit_transform(texts), binarizer.fit_transform(labels)
    start = time.perf_counter()
    classifier = fitted_svms(x, y, loss=loss)
    seconds = time.perf_counter() - start
    Path(model).write_bytes(pickle.dumps((make_pipeline(vectorizer, classifier), binarizer)))
    return {"seconds": seconds}


@cache
def stored(model: str) -> Any:
    return pickle.loads(Path(model).read_bytes())


def labels_of(model: str, texts: list[str]) -> Any:
    pipeline, binarizer = stored(model)
    return binarizer.inverse_transform(pipeline.predict(texts))


def predict(model: str, path: str) -> dict[str, float]:
    """The seconds are of a pipeline that is loaded already."""
    stored(model)
    start = time.perf_counter()
    texts, _ = read_jsonl(path)
    if len(texts) == 1:
        labels_of(model, texts)
    else:
        on_all_cores(partial(labels_of, model), [texts[core::CORES] for core in range(CORES)])
    return {"seconds": time.perf_counter() - start}


def one_by_one(model: str, path: str) -> dict[str, float]:
    """As a child process must, which cannot wait for more lines."""
    stored(model)
    start = time.perf_counter()
    for text in read_jsonl(path)[0]:
        labels_of(model, [text])
    return {"seconds": time.perf_counter() - start}
