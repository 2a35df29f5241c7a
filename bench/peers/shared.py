"""Reading documents and timing steps, for all peers."""

import gzip
import json
import multiprocessing
import os
import resource
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

Documents = tuple[list[str], list[list[str]]]
Item = TypeVar("Item")
Result = TypeVar("Result")
CORES = len(os.sched_getaffinity(0))


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """In forked processes, which start at once and share what is loaded."""
    if CORES == 1:
        return list(map(work, items))
    with multiprocessing.get_context("fork").Pool(CORES) as workers:
        return workers.map(work, items)


def read_rows(path: str | Path) -> list[dict[str, Any]]:
    with gzip.open(path) if str(path).endswith(".gz") else open(path, "rb") as lines:
        return [json.loads(line) for line in lines]


def read_jsonl(path: str | Path) -> Documents:
    rows = read_rows(path)
    return [row["text"] for row in rows], [row["labels"] for row in rows]


def parse_ruling(xml: bytes) -> tuple[str, list[str]]:
    from lxml import etree

    root = etree.fromstring(xml)
    bodies = root.iterchildren("{*}uitspraak", "{*}conclusie")
    text = " ".join(piece for body in bodies for piece in body.itertext())
    subjects = root[0].iter("{*}subject")
    return text, sorted({part.strip() for subject in subjects for part in subject.text.split(";")})


def read_ruling(path: str) -> tuple[str, list[str]]:
    return parse_ruling(Path(path).read_bytes())


def read_xml(folder: str) -> Documents:
    rulings = on_all_cores(read_ruling, sorted(map(str, Path(folder).rglob("*.xml"))))
    return [text for text, _ in rulings], [labels for _, labels in rulings]


def read_any(path: str) -> Documents:
    return read_xml(path) if Path(path).is_dir() else read_jsonl(path)


class Steps:
    """The seconds of each step, and the process's peak memory by its end."""

    def __init__(self) -> None:
        self.results: dict[str, Any] = {}
        self.since = time.perf_counter()

    def done(self, step: str) -> None:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        self.results[step] = [time.perf_counter() - self.since, peak]
        self.since = time.perf_counter()
