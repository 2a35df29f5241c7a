"""Files that other programs wrote."""

import datetime
import json

import pyarrow
import pyarrow.parquet
import pypdf
import pytest
from conftest import need

TEXT = "A decisão não altera a eficácia do arrendamento, nem a responsabilidade do fiador. " * 40


def ingested(lab, arguments):
    return lab.rows(f"lexcat-ingest {arguments} -o corpus.bin; lexcat export corpus.bin")


@pytest.mark.parametrize("compression", ["snappy", "zstd", "gzip", "lz4", "none"])
def test_parquet_has_the_class_names_of_hugging_face(lab, compression):
    names = {"names": ["tax", "lease"], "_type": "ClassLabel"}
    features = {"one": names, "labels": {"feature": names, "_type": "List"}}
    columns = {
        "text": [{"en": "a"}, {"en": "b"}],
        "one": [1, -1],
        "labels": [[0, 1], []],
        "date": [datetime.date(2020, 1, 2), None],
    }
    note = {"huggingface": json.dumps({"info": {"features": features}})}
    table = pyarrow.table(columns, metadata=note)
    pyarrow.parquet.write_table(table, lab.folder / "a.parquet", 1, compression=compression)
    rows = ingested(lab, "a.parquet --text-field text.en")
    assert [(it["text"], it["labels"]) for it in rows] == [("a", ["lease", "tax"]), ("b", [])]
    assert rows[0]["date"] == "2020-01-02"
    rows = ingested(lab, "a.parquet --text-field text.en --label-field one")
    assert [it["labels"] for it in rows] == [["lease"], None]


def test_a_pdf_with_broken_words_gives_them_whole_unless_it_is_locked(lab):
    layout = r"\documentclass[twocolumn]{article}\pagestyle{empty}\textwidth=9cm"
    (lab.folder / "a.tex").write_text(rf"{layout}\begin{{document}}{TEXT}\end{{document}}")
    need("LEXCAT_LATEX")
    lab.run("$LEXCAT_LATEX -interaction=nonstopmode a.tex")
    assert "-\n" in pypdf.PdfReader(lab.folder / "a.pdf").pages[0].extract_text()
    (lab.folder / "in").mkdir()
    for name, password in [("open", ""), ("locked", "secret")]:
        writer = pypdf.PdfWriter(clone_from=lab.folder / "a.pdf")
        writer.encrypt(password, "owner")
        writer.write(lab.folder / f"in/{name}.pdf")
    assert [it["text"].split() for it in ingested(lab, "a.pdf in")] == [TEXT.split()] * 2
    assert "without a password" in (lab.folder / "corpus.set-aside.tsv").read_text()


@pytest.mark.parametrize(("depth", "limit"), [(250, None), (3000, "limit of 256")])
def test_parquet_that_is_nested_too_deep_costs_only_itself(lab, depth, limit):
    kind = pyarrow.int32()
    for _ in range(depth):
        kind = pyarrow.struct([("in", kind)])
    table = pyarrow.table({"text": ["a"], "url": pyarrow.nulls(1, kind)})
    pyarrow.parquet.write_table(table, lab.folder / "a.parquet", store_schema=False)
    (lab.folder / "b.txt").write_text("b")
    rows = ingested(lab, "a.parquet b.txt --set ingest.max_unreadable_share=1")
    assert [it["text"] for it in rows] == (["b"] if limit else ["a", "b"])
    assert not limit or limit in (lab.folder / "corpus.set-aside.tsv").read_text()
