"""The usual Python reader for each format. Each returns how many texts it read."""

import io
import zipfile
from pathlib import Path

from peers.shared import parse_ruling, read_xml


def xml(folder: str) -> int:
    return len(read_xml(folder)[0])


def zips(path: str) -> int:
    rulings = []
    with zipfile.ZipFile(path) as outer:
        for month in outer.namelist():
            with zipfile.ZipFile(io.BytesIO(outer.read(month))) as inner:
                rulings += [parse_ruling(inner.read(name)) for name in inner.namelist()]
    return sum(bool(text) for text, _ in rulings)


def html(folder: str) -> int:
    from bs4 import BeautifulSoup

    pages = []
    for path in sorted(Path(folder).iterdir()):
        rows = BeautifulSoup(path.read_bytes(), "lxml").find_all("tr")
        pairs = (row.find_all("td", recursive=False) for row in rows)
        pages.append({c[0].get_text(): c[1].get_text("\n") for c in pairs if len(c) == 2})
    return len(pages)


def table(path: str) -> int:
    import pandas

    if path.endswith(".csv"):
        return len(pandas.read_csv(path))
    if path.endswith(".parquet"):
        return len(pandas.read_parquet(path))
    if path.endswith(".xlsx"):
        return len(pandas.read_excel(path))
    return len(pandas.read_json(path, lines=".jsonl" in path))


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


def pdf(folder: str) -> int:
    from pypdf import PdfReader

    files = (PdfReader(path) for path in sorted(Path(folder).iterdir()))
    return len([[page.extract_text() for page in file.pages] for file in files])


def docx(folder: str) -> int:
    from docx import Document

    files = (Document(str(path)) for path in sorted(Path(folder).iterdir()))
    return len([[paragraph.text for paragraph in file.paragraphs] for file in files])
