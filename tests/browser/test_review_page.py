"""The review page, in the Chromium that `LEXCAT_BROWSER` names, by keyboard alone."""

import contextlib
import json
import random

import pytest
from playwright.sync_api import sync_playwright

HOSTILE = "=</script><img src=x onerror=\"document.title='hit'\"> & <!-- 'a'"
TOPICS = {
    "Arrendamento": "renda senhorio inquilino despejo",
    "Divórcio": "cônjuge casamento partilha separação",
    "Furto": "subtração coisa alheia arguido",
}
FILLER = "o tribunal decidiu que a questão não pode ser apreciada nos termos da lei em recurso"
VOCABULARY = f"""id,term,synonyms
1,Arrendamento,
2,Divórcio,
3,Furto,
4,Acção de preferência,Direito de PREEMPÇÃO
5,PAÍS,
6,PAIS,
7,"{HOSTILE.replace('"', '""')}",perigo
"""


def documents(count, seed):
    draw = random.Random(seed)
    for number in range(count):
        label = list(TOPICS)[number % 3]
        words = draw.choices(FILLER.split(), k=40) + draw.choices(TOPICS[label].split(), k=5)
        draw.shuffle(words)
        yield {"id": f"doc-{number}", "text": " ".join(words), "labels": [label]}


def write(lab, name, rows):
    (lab.folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def make_review(lab, new, vocabulary=VOCABULARY):
    write(lab, "archive.jsonl", ({**it, "id": f"old-{it['id']}"} for it in documents(90, 0)))
    write(lab, "new.jsonl", new)
    (lab.folder / "terms.csv").write_text(vocabulary)
    settings = "CORPUS=archive.jsonl VOCABULARY=terms.csv NEW=new.jsonl OUT=run"
    # At a precision that nothing reaches, every document is to be reviewed.
    lab.run(f"lexcat init .; make review {settings} PRECISION=1 SET=ingest.language=pt")


@pytest.fixture
def opened(lab, chromium):
    """Opens a page in a browser that is closed afterwards, and that keeps its profile."""

    @contextlib.contextmanager
    def opened(name="run/review.html"):
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch_persistent_context(
                lab.folder / "profile", executable_path=chromium, offline=True
            )
            page = browser.pages[0]
            trouble = []
            page.on("pageerror", lambda error: trouble.append(error))
            page.on("request", lambda it: it.url.startswith("file:") or trouble.append(it.url))
            page.goto((lab.folder / name).as_uri())
            yield page
            browser.close()
            assert not trouble

    return opened


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def add(page, typed):
    press(page, "a")
    page.keyboard.type(typed)
    press(page, "Enter")


def ticked(page):
    names = page.locator("#labels input:checked + .name")
    return names.evaluate_all("names => names.map((name) => name.firstChild.textContent)")


def save(page, lab):
    with page.expect_download() as download:
        press(page, "s")
    download.value.save_as(lab.folder / "corrections" / download.value.suggested_filename)


def learned(lab):
    rows = lab.rows("make train OUT=run >&2; lexcat export run/corpus.bin")
    return {it["id"]: (it["text"], sorted(it["labels"])) for it in rows if "old-" not in it["id"]}


def test_make_learns_exactly_what_was_corrected_by_keyboard(lab, opened):
    new = list(documents(8, 1))
    for row in new:
        row["id"] += HOSTILE
        row["text"] = f"{HOSTILE}\n{row['text']}"
    new[3]["text"] += " despejo" * 5000
    make_review(lab, new)
    texts = {row["id"]: row["text"] for row in new}
    expected = {}

    def expect(page, labels):
        assert sorted(ticked(page)) == sorted(labels)
        shown = page.text_content("#id")
        assert page.text_content("#text") == texts[shown]
        expected[shown] = (texts[shown], sorted(labels))

    with opened() as page:
        assert page.title() == "Fila de revisão"
        expect(page, ticked(page))
        press(page, "Enter", "Space")
        add(page, "preempcao")
        expect(page, ["Acção de preferência"])
        press(page, "Enter")
        given = ticked(page)
        add(page, "país")
        page.reload()
        expect(page, [*given, "PAÍS"])
        # This one is changed and then put back, and the next is only looked at.
        press(page, "ArrowRight", "2", "u", "ArrowRight", "ArrowRight")

    with opened() as page:
        assert page.input_value("#number") == "6"
        assert page.text_content("#count") == "3 de 8 revistos"
        press(page, "1")
        expect(page, [])
        press(page, "Enter", "1")
        add(page, "PERIGO")
        add(page, "não existe")
        press(page, "Escape")
        expect(page, [HOSTILE])
        assert page.locator("img").count() == 0 and page.title() != "hit"
        save(page, lab)
        assert page.text_content("#unsaved") == ""
    assert len(expected) == 5
    assert learned(lab) == expected


def test_the_words_behind_the_chosen_label_are_marked(lab, opened):
    text = "O SENHORIO e o cônjuge: a renda, o arrendatário, o casamento e a partilha. Despejo."
    make_review(lab, [{"id": "a", "text": text}])
    with opened() as page:
        for _ in range(2):
            label = page.locator("#labels .current .name").evaluate("it => it.firstChild.data")
            marked = " ".join(page.locator("mark.current").all_text_contents()).lower().split()
            for topic, words in TOPICS.items():
                assert len(set(marked) & set(words.split())) == (3 if topic == label else 0)
            press(page, "ArrowDown")
        page.select_option("#language", "nl")
        page.reload()
        assert page.text_content("#confirm") == "Bevestigen en verder"


def test_two_queues_do_not_mix(lab, opened):
    make_review(lab, documents(4, 1))
    lab.run("cp run/review.html first.html")
    with opened() as page:
        press(page, "Enter", "Enter")
    # The same ids, at the same address.
    make_review(lab, documents(4, 2))
    with opened() as page:
        assert page.text_content("#count") == "0 de 4 revistos"
    with opened("first.html") as page:
        assert page.text_content("#count") == "2 de 4 revistos"


def test_a_large_queue_shows_only_what_is_in_hand(lab, opened):
    more = "".join(
        f"x{number},Conceito número {number},Sinónimo {number}\n" for number in range(8000)
    )
    make_review(lab, documents(2000, 1), VOCABULARY + more)
    with opened() as page:
        page.fill("#number", "2000")
        press(page, "Enter", "1")
        add(page, "sinonimo 7999")
        assert ticked(page) == ["Conceito número 7999"]
        assert page.locator("main *").count() < 300
        save(page, lab)
    assert [labels for _, labels in learned(lab).values()] == [["Conceito número 7999"]]


def test_a_review_that_is_undone_after_saving_is_not_learned(lab, opened):
    make_review(lab, list(documents(4, 1)))
    with opened() as page:
        press(page, "Enter")
        kept = page.text_content("#id")
        press(page, "Enter")
        save(page, lab)
        # File names tell the time in seconds.
        page.clock.set_fixed_time("2100-01-01")
        press(page, "ArrowLeft", "ArrowLeft", "u")
        save(page, lab)
    assert list(learned(lab)) == [kept]
