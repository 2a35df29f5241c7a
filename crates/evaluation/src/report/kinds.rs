//! The kinds of file that reports are written as, and how an unedited one is known.

use std::io::{self, BufRead};

use lexcat_output::{Purpose, TextKind};
use serde_json::{Map, Value};

pub static REPORT_TEXT: TextKind = TextKind::new("a report", Purpose::Results).known_by(is_text);
pub static REPORT_JSON: TextKind =
    TextKind::new("a report's JSON", Purpose::Results).known_by(is_json);
pub static REPORT_PAGE: TextKind =
    TextKind::new("a report's page", Purpose::Results).known_by(is_page);
pub static TABLES: TextKind = TextKind::new("a report's table", Purpose::Results);

/// Longer than any report. A user's larger file is not read to its end to find that out.
const MOST_BYTES: u64 = 256 << 20;

fn whole(text: &mut dyn BufRead) -> String {
    io::read_to_string(io::Read::take(text, MOST_BYTES)).unwrap_or_default()
}

/// A run's report ends with a table, so a note below it shows. A study's may end with any sentence.
fn is_text(text: &mut dyn BufRead) -> bool {
    let text = whole(text);
    let ends_with_table = text.lines().next_back().is_some_and(|line| line.starts_with("  "));
    let is_of_run = ["Scores ", "How good is it?\n"].iter().any(|start| text.starts_with(start))
        && ends_with_table;
    let is_of_study = text.starts_with("About this study\n");
    (is_of_run || is_of_study) && text.contains("Averages are over")
}

fn is_json(text: &mut dyn BufRead) -> bool {
    let object = serde_json::from_str::<Map<String, Value>>(&whole(text));
    object.is_ok_and(|object| object.keys().eq(["runs", "comparisons"]))
}

fn is_page(text: &mut dyn BufRead) -> bool {
    let text = whole(text);
    text.starts_with("<!DOCTYPE html><html lang=\"en\"><head>")
        && text.contains("<p>Made by lexcat ")
        && text.ends_with("</script></body></html>")
}
