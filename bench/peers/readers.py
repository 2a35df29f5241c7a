"""The usual Python reader for each format. Each returns how many texts it read.

Files are spread over all cores. One table is one call, whose library uses what it can."""

import io
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from peers.shared import on_all_cores, parse_ruling, read_xml


def xml(folder: str) -> int:
    return len(read_xml(folder)[0])


def read_month(path: str, month: str) -> list[tuple[str, list[str]]]:
    with zipfile.ZipFile(path) as outer, zipfile.ZipFile(io.BytesIO(outer.read(month))) as inner:
        return [parse_ruling(inner.read(name)) for name in inner.namelist()]


def zips(path: str) -> int:
    with zipfile.ZipFile(path) as outer:
        months = on_all_cores(partial(read_month, path), outer.namelist())
    return sum(bool(text) for rulings in months for text, _ in rulings)


def each_file(read: Callable[[Path], Any], folder: str) -> int:
    return len(on_all_cores(read, sorted(Path(folder).iterdir())))


def fields_of_page(path: Path) -> dict[str, str]:
    from bs4 import BeautifulSoup

    rows = BeautifulSoup(path.read_bytes(), "lxml").find_all("tr")
    pairs = (row.find_all("td", recursive=False) for row in rows)
    return {c[0].get_text(): c[1].get_text("\n") for c in pairs if len(c) == 2}


def text_of_page(path: Path) -> str:
    from bs4 import BeautifulSoup

    return BeautifulSoup(path.read_bytes(), "lxml").get_text("\n")


def pages_of_pdf(path: Path) -> list[str]:
    from pypdf import PdfReader

    return [page.extract_text() for page in PdfReader(path).pages]


def paragraphs_of_docx(path: Path) -> list[str]:
    from docx import Document

    return [paragraph.text for paragraph in Document(str(path)).paragraphs]


def text_of_odt(path: Path) -> str:
    from odf import opendocument, teletype

    return str(teletype.extractText(opendocument.load(path).text))


html = partial(each_file, fields_of_page)
page = partial(each_file, text_of_page)
pdf = partial(each_file, pages_of_pdf)
docx = partial(each_file, paragraphs_of_docx)
odt = partial(each_file, text_of_odt)


def table(path: str) -> int:
    import pandas

    if path.endswith(".csv"):
        return len(pandas.read_csv(path))
    if path.endswith(".parquet"):
        return len(pandas.read_parquet(path))
    if path.endswith(".xlsx"):
        return len(pandas.read_excel(path))
    return len(pandas.read_json(path, lines=".jsonl" in path))


def arff(path: str) -> int:
    import arff as liac_arff

    with open(path) as text:
        return len(liac_arff.load(text)["data"])


def lines(path: str) -> int:
    rows = []
    for line in Path(path).read_text().splitlines():
        words = line.split()
        labels = [word for word in words if word.startswith("__label__")]
        rows.append((labels, " ".join(words[len(labels) :])))
    return len(rows)


def texts(folder: str) -> int:
    from sklearn.datasets import load_files

    return len(load_files(folder, encoding="utf-8").data)
