"""One corpus in every format, and corpora of other shapes."""

import csv
import gzip
import html
import io
import json
import random
import re
import shutil
import zipfile
from pathlib import Path

from peers.shared import read_rows


def write_formats(rulings: Path, exported: Path, folder: Path) -> None:
    import arff
    import pandas

    rows = [{key: row[key] for key in ["id", "text", "labels"]} for row in read_rows(exported)]
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "pages").mkdir(parents=True)
    (folder / "a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "a.jsonl.gz").write_bytes(gzip.compress((folder / "a.jsonl").read_bytes(), 1))
    (folder / "a.json").write_text(json.dumps(rows))
    cells = [[row["id"], row["text"], "; ".join(row["labels"])] for row in rows]
    with open(folder / "a.csv", "w", newline="") as out:
        csv.writer(out).writerows([["id", "text", "labels"], *cells])
    pandas.read_csv(folder / "a.csv").map(lambda cell: cell[:32000]).to_excel(folder / "a.xlsx")
    pandas.DataFrame(rows).to_parquet(folder / "a.parquet")
    columns = [(name, "STRING") for name in ["id", "text", "labels"]]
    table = {"relation": "rulings", "attributes": columns, "data": cells}
    (folder / "a.arff").write_text(arff.dumps(table))

    with open(folder / "a.ft", "w") as lines:
        for number, row in enumerate(rows):
            labels = [label.replace(" ", "_") for label in row["labels"]]
            print(
                *(f"__label__{label}" for label in labels),
                row["text"].replace("\n", " "),
                file=lines,
            )
            (folder / "texts" / labels[0]).mkdir(parents=True, exist_ok=True)
            (folder / "texts" / labels[0] / f"{number}.txt").write_text(row["text"])
            fields = {
                "Processo": f"{number}/05",
                "Descritores": "\n".join(labels),
                "Sumário": row["text"],
            }
            (folder / "pages" / f"{number}.html").write_text(page(fields))

    # As in the bulk download, four in five entries have metadata only.
    with zipfile.ZipFile(folder / "bulk.zip", "w") as outer:
        for month in sorted(rulings.iterdir()):
            with zipfile.ZipFile(held := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as inner:
                for path in sorted(month.iterdir()):
                    inner.writestr(path.name, xml := path.read_text())
                    bare = re.sub("<uitspraak.*</uitspraak>", "", xml, flags=re.DOTALL)
                    for copy in range(4):
                        inner.writestr(f"{path.stem}_{copy}.xml", bare)
            outer.writestr(f"2005/{month.name}.zip", held.getvalue())


def page(fields: dict[str, str]) -> str:
    def cell(text: str) -> str:
        font = '<font size="2" color="#000080">{}</font>'
        return '<td width="74%">' + "<br>\n".join(map(font.format, html.escape(text).split("\n")))

    rows = (
        f'<tr valign="top">{cell(name + ":")}{cell(value)}</tr>' for name, value in fields.items()
    )
    return f'<html><meta charset="utf-8"><body><table>{"".join(rows)}</table></body></html>'


def write_long(source: Path, target: Path, documents: int) -> None:
    """Documents of 3 MB, each of rulings with one first label."""
    rows = sorted(read_rows(source), key=lambda row: row["labels"])
    with open(target, "w") as out:
        for number in range(documents):
            some = rows[len(rows) * number // documents :][:560]
            text = "\n".join(row["text"] for row in some)
            print(json.dumps({"id": number, "text": text, "labels": some[0]["labels"]}), file=out)


def write_two_labels(source: Path, target: Path) -> None:
    with open(target, "w") as out:
        for row in read_rows(source):
            label = "Bestuursrecht" if "Bestuursrecht" in row["labels"] else "Other"
            print(json.dumps({**row, "labels": [label]}), file=out)


def write_snippets(source: Path, target: Path) -> None:
    """200,000 documents of three to six words, each with the first label of its source."""
    rows = read_rows(source)
    draw = random.Random(5)
    with open(target, "w") as out:
        for number in range(200_000):
            row = draw.choice(rows)
            words = row["text"].split()
            start = draw.randrange(max(1, len(words) - 6))
            text = " ".join(words[start : start + draw.randint(3, 6)])
            snippet = {"id": str(number), "text": text, "labels": row["labels"][:1]}
            print(json.dumps(snippet), file=out)
