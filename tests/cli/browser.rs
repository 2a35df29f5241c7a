//! The HTML report, in the Chromium that `LEXCAT_BROWSER` names.

use serde_json::{Value, json};

use crate::support::{Lab, has, jsonl, need, synthetic};

const HOSTILE: &str = "=</svg><script>document.title='hit'</script> 5% & a_b";

/// Sorts the per-label table by support and by name, and writes what it saw into the page.
const PROBE: &str = r#"<script>
const table = [...document.querySelectorAll("table")].find((table) => table.textContent.includes("support"));
const sorted = (at) => (table.tHead.rows[0].cells[at].click(), [...table.tBodies[0].rows].map((row) => row.cells[at].textContent));
const facts = { title: document.title, falling: sorted(4).map(Number), rising: sorted(4).map(Number), names: sorted(0).length,
  plots: document.querySelectorAll("svg rect").length, loaded: performance.getEntriesByType("resource").length,
  overflows: document.documentElement.scrollWidth > innerWidth };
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
fn the_page_sorts_and_needs_nothing_else() {
    let Some(browser) = need("LEXCAT_BROWSER", "the report in a browser") else { return };
    for labels in [10, 8000] {
        let lab = report(labels);
        lab.write(
            "probed.html",
            lab.text("run/report.html").replace("</body>", &format!("{PROBE}</body>")),
        );
        let quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        let page = lab.ok(&format!("{} --headless {quiet} $(test $(id -u) != 0 || echo --no-sandbox) --user-data-dir=profile --dump-dom probed.html", browser.display()));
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
        assert!(facts["plots"].as_u64() > Some(10));
    }
}
