"""scikit-learn with other terms, weightings and losses, and as a stored model."""

import pickle
import re
import time
from functools import cache
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from peers.shared import read_jsonl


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
    classifier = OneVsRestClassifier(LinearSVC(loss=loss)).fit(x, y)
    seconds = time.perf_counter() - start
    Path(model).write_bytes(pickle.dumps((make_pipeline(vectorizer, classifier), binarizer)))
    return {"seconds": seconds}


def predict(model: str, path: str) -> dict[str, float]:
    """The seconds are of a pipeline that is loaded already."""
    pipeline, binarizer = pickle.loads(Path(model).read_bytes())
    start = time.perf_counter()
    binarizer.inverse_transform(pipeline.predict(read_jsonl(path)[0]))
    return {"seconds": time.perf_counter() - start}
