"""Real rulings as other programs write them out."""

import html
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from harness import Bench, row, table
from peers.shared import read_rows

RULINGS = 100
PRINT_STYLE = "columns: 2; text-align: justify"
# By folder: who writes it, and the reader that it is timed against.
WRITTEN = {
    "docx": ("docx by LibreOffice", "docx"),
    "python-docx": ("docx by python-docx", "docx"),
    "odt": ("ODT by LibreOffice", "odt"),
    "pandoc": ("ODT by pandoc", "odt"),
    "pdf": ("PDF by LibreOffice", "pdf"),
    "printed": ("PDF by Chromium, in two columns", "pdf"),
    "html": ("HTML by LibreOffice", "page"),
    "saved": ("HTML by Chromium", "page"),
}


def write_out(bench: Bench, rulings: list[dict[str, Any]], folder: Path) -> None:
    import docx
    from playwright.sync_api import sync_playwright

    for name in WRITTEN:
        (folder / name).mkdir(parents=True, exist_ok=True)
    with sync_playwright() as browsers:
        page = browsers.chromium.launch(executable_path="/usr/bin/chromium").new_page()
        for number, ruling in enumerate(rulings):
            lines = ruling["text"].split("\n")
            document = docx.Document()
            for line in lines:
                document.add_paragraph(line)
            document.save(str(folder / f"python-docx/{number:03}.docx"))
            body = "".join(f"<p>{html.escape(line)}" for line in lines)
            page.set_content(f"<!DOCTYPE html><div style='{PRINT_STYLE}'>{body}</div>")
            page.pdf(path=folder / f"printed/{number:03}.pdf")
            (folder / f"saved/{number:03}.html").write_text(page.content())
    for saved in sorted((folder / "saved").iterdir()):
        bench.once(f"pandoc {saved} -o {folder / 'pandoc' / saved.stem}.odt")
    for kind in ["odt", "pdf", "html", "docx"]:
        source = folder / ("python-docx" if kind == "odt" else "odt")
        bench.once(f"soffice --headless --convert-to {kind} --outdir {folder / kind} {source}/*")


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))


def documents(bench: Bench) -> None:
    """The model has learned all rulings but these."""
    known = read_rows(bench.data / "rechtspraak/rulings.jsonl.gz")
    rulings = known[:: len(known) // RULINGS][:RULINGS]
    folder = bench.scratch / "written"
    if not (folder / f"docx/{RULINGS - 1:03}.docx").exists():
        write_out(bench, rulings, folder)
    others = [json.dumps(one) for one in known if one not in rulings]
    (folder / "others.jsonl").write_text("\n".join(others))
    # Without their ids, since an ECLI tells the court and the files do not.
    (folder / "texts.jsonl").write_text(
        "\n".join(json.dumps({"text": it["text"]}) for it in rulings)
    )
    bench.once("lexcat-ingest written/others.jsonl -o corpus.bin")
    bench.once("lexcat-vectorize corpus.bin -o counts.bin")
    bench.once("lexcat-train counts.bin -o model.bin")

    def predicted(source: str) -> list[set[str]]:
        lines = bench.once(f"lexcat-predict --model model.bin written/{source}").output.splitlines()
        return [set(json.loads(line)["labels"]) for line in lines]

    right = predicted("texts.jsonl")
    wanted = [words(one["text"]) for one in rulings]
    header = ["words found", "same labels", "lexcat", "peer", "faster", "memory"]
    table(f"{RULINGS} rulings as files", "format", *header)
    for name, (title, reader) in WRITTEN.items():
        read = read_rows(bench.scratch / bench.jsonl(f"written/{name}", "read"))
        found = sum((it & words(one["text"])).total() for it, one in zip(wanted, read, strict=True))
        same = sum(one == other for one, other in zip(right, predicted(name), strict=True))
        ours = bench.run(f"lexcat-ingest written/{name} -o corpus.bin")
        peer = bench.reader(reader, f"written/{name}")
        share = found / sum(it.total() for it in wanted)
        row(title, f"{share:.2%}", same, *ours.against(peer))


SUITES = [documents]
