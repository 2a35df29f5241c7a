"""PECOS XR-Linear at its defaults, on the vectors that Omikuji gets."""

import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse


def read(path: Path) -> tuple[Any, Any]:
    head, *lines = path.read_text().splitlines()
    documents, terms, labels = map(int, head.split())
    x = sparse.lil_matrix((documents, terms), dtype=np.float32)
    y = sparse.lil_matrix((documents, labels), dtype=np.float32)
    for number, line in enumerate(lines):
        names, *pairs = line.split(" ")
        y.rows[number] = [int(name) for name in names.split(",") if name]
        y.data[number] = [1.0] * len(y.rows[number])
        x.rows[number] = [int(pair.split(":")[0]) for pair in pairs]
        x.data[number] = [float(pair.split(":")[1]) for pair in pairs]
    return x.tocsr().sorted_indices(), y.tocsr().sorted_indices()


def run(folder: str) -> dict[str, float]:
    from pecos.xmc import Indexer, LabelEmbeddingFactory
    from pecos.xmc.xlinear.model import XLinearModel

    x, y = read(Path(folder, "train"))
    start = time.perf_counter()
    tree = Indexer.gen(LabelEmbeddingFactory.create(y, x, method="pifa"))
    model = XLinearModel.train(x, y, C=tree)
    seconds = time.perf_counter() - start
    x, y = read(Path(folder, "test"))
    best = model.predict(x, only_topk=1)
    return {"seconds": seconds, "precision@1": y.multiply(best > 0).sum() / y.shape[0]}
