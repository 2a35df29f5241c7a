"""Follows the two guides. With `LEXCAT_PICTURES`, it also saves their pictures in that folder."""

import os
import re
import sys
from pathlib import Path

import pytest
from conftest import CHECKOUT, need
from playwright.sync_api import sync_playwright


def steps_of(guide):
    text = (CHECKOUT / "docs" / guide).read_text()
    return re.findall(r"```sh\n(.*?)```", text, flags=re.DOTALL)


@pytest.fixture
def page(chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page(viewport={"width": 1100, "height": 540})
        browser.close()


def take_picture(page, name):
    if folder := os.environ.get("LEXCAT_PICTURES"):
        page.screenshot(path=Path(folder, name))


def confirm_and_save(page, downloads, documents):
    for _ in range(documents):
        page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.keyboard.press("s")
    download.value.save_as(downloads / download.value.suggested_filename)


def test_the_documentalist_reaches_the_second_month(lab, page):
    start, train, first, learn, second, learn_again = steps_of("guide-documentalists.md")
    lab.environment["HOME"] = str(lab.folder)
    downloads = lab.folder / "Downloads"
    lab.run(start)
    lab.folder /= "work"
    assert "How much work does it save?" in lab.run(train)
    page.goto((lab.folder / "run/report.html").as_uri())
    take_picture(page, "report.png")

    for month, (review, learning) in enumerate([(first, learn), (second, learn_again)], 1):
        lab.run(review)
        page.goto((lab.folder / "run/review.html").as_uri())
        if month == 1:
            page.select_option("select", "en")
            take_picture(page, "review.png")
        confirm_and_save(page, downloads, 2)
        lab.run(learning)
        learned = [it for it in lab.rows("lexcat export run/corpus.bin") if ".pdf" in it["id"]]
        assert len(learned) == 2 * month
        final = (lab.folder / f"labels-2024-0{month}.csv").read_text()
        assert final.count(".pdf") == 6 and final.count('"reviewed"') == 2
        assert all("Voorbeeldstad" in it["text"] and it["label_ids"] for it in learned)


def test_the_researcher_gets_a_table_with_both_models(lab, page):
    need("LEXCAT_LATEX")
    start, *steps = steps_of("guide-researchers.md")
    lab.environment["PATH"] = f"{Path(sys.executable).parent}:{lab.environment['PATH']}"
    lab.run(start)
    lab.folder /= "paper"
    lab.run("".join(steps))
    page.goto((lab.folder / "comparison.html").as_uri())
    page.get_by_role("link", name="Against logistic").click()
    take_picture(page, "comparison.png")

    lab.run("lexcat-ingest paper.pdf -o paper.bin")
    printed = lab.rows("lexcat export paper.bin")[0]["text"]
    run = lab.json("cat run/report.json")["runs"][0]
    assert all(it in printed for it in ["logistic", "lexcat", f"{run['micro']['f1']:.3f}"])
    assert "continued" not in printed
    assert list(lab.folder.glob("run/study-stems/tables/*.tex"))
