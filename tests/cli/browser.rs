//! The HTML report, in the Chromium that `LEXCAT_BROWSER` names.

use serde_json::{Value, json};

use crate::support::{Lab, has, jsonl, need, synthetic};

const HOSTILE: &str = "=</svg><script>document.title='hit'</script> 5% & a_b";

/// Sorts and searches the per-label table, and writes what it saw into the page.
const PROBE: &str = r#"<script>
const table = [...document.querySelectorAll("table")].find((table) => table.textContent.includes("support"));
const column = (at) => [...table.tBodies[0].rows].map((row) => row.cells[at].textContent);
const sorted = (at) => (table.tHead.rows[0].cells[at].click(), column(at));
const overflows = document.documentElement.scrollWidth > innerWidth;
const shownAtFirst = column(0).length;
table.parentNode.nextElementSibling.click();
const facts = { title: document.title, falling: sorted(4).map(Number), rising: sorted(4).map(Number), names: sorted(0).length,
  plots: document.querySelectorAll("svg rect").length, loaded: performance.getEntriesByType("resource").length, overflows, shownAtFirst };
const search = table.parentNode.previousElementSibling;
search.value = "À_B";
search.dispatchEvent(new Event("input"));
facts.found = [...table.querySelectorAll("summary")].map((label) => label.textContent.slice(-3));
facts.wrong = table.querySelector("details p").textContent;
document.body.replaceChildren("FACTS" + JSON.stringify(facts) + "FACTS");
</script>"#;

fn report(labels: usize) -> Lab {
    let lab = Lab::empty();
    let mut rows = synthetic(labels.max(200), labels, 1);
    rows.iter_mut()
        .take(50)
        .for_each(|row| row["labels"].as_array_mut().unwrap().push(json!(HOSTILE)));
    lab.write("in.jsonl", jsonl(rows));
    lab.ok("lexcat init .; make evaluate CORPUS=in.jsonl RECIPE=tfidf-svm SET=validate.splits=2 OUT=run");
    lab
}

#[test]
fn labels_stay_text_in_every_form() {
    let lab = report(10);
    assert!(!lab.ok("cat run/report.html run/tables/*.svg").contains("<script>document"));
    has(&lab.ok("cat run/tables/02-*.csv"), &["\n'=</svg>"]);
    has(&lab.ok("cat run/tables/02-*.tex"), &["5\\% \\& a\\_b"]);
}

#[test]
fn the_page_sorts_searches_and_needs_nothing_else() {
    let Some(browser) = need("LEXCAT_BROWSER", "the report in a browser") else { return };
    for labels in [10, 8000] {
        let lab = report(labels);
        lab.write(
            "probed.html",
            lab.text("run/report.html").replace("</body>", &format!("{PROBE}</body>")),
        );
        let quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        let page = lab.ok(&format!("{} --headless {quiet} $(test $(id -u) != 0 || echo --no-sandbox) --window-size=500,900 --user-data-dir=profile --dump-dom probed.html", browser.display()));
        let facts: Value = serde_json::from_str(page.split("FACTS").nth(1).unwrap()).unwrap();
        let [falling, rising] = ["falling", "rising"]
            .map(|key| serde_json::from_value::<Vec<u32>>(facts[key].clone()).unwrap());
        assert!(
            rising.is_sorted()
                && rising.first() < rising.last()
                && falling.iter().rev().eq(&rising)
        );
        assert_eq!(
            [&facts["title"], &facts["names"], &facts["loaded"], &facts["overflows"]],
            [&json!("lexcat report"), &json!(labels + 1), &json!(0), &json!(false)]
        );
        assert_eq!(
            [&facts["shownAtFirst"], &facts["found"]],
            [&json!((labels + 1).min(100)), &json!(["a_b"])]
        );
        has(facts["wrong"].as_str().unwrap(), &[": d1-"]);
        assert!(facts["plots"].as_u64() > Some(10));
    }
}

#[test]
fn a_report_begins_with_the_answers_in_plain_words() {
    let lab = Lab::empty();
    let mut rows = synthetic(600, 3, 1);
    // Nothing in their texts tells these from L0.
    rows.iter_mut().step_by(60).for_each(|row| row["labels"] = json!(["Zeldzaam"]));
    lab.write("in.jsonl", jsonl(rows));
    let told = lab.ok("lexcat init . >&2; make -s evaluate CORPUS=in.jsonl OUT=run | tr '\\n' ' '");
    let answers = [
        "How good is it?",
        "90% right",
        "95% right",
        "99% right",
        "examples to learn from: Zeldzaam (8).",
        "L0 was given in place of Zeldzaam ",
    ];
    has(&told, &answers);
    has(&lab.text("run/report.html"), &answers);
    let safe = told.split("even allowing for chance:").nth(1).unwrap().split('.').next().unwrap();
    assert!(safe.contains("L1") && !safe.contains("Zeldzaam"), "{safe}");
}
