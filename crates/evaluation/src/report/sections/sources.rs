//! How a run does in each source.

use crate::report::contents::ReportSection;
use crate::report::table::{Cell, Table};
use crate::run::Run;

/// `None` without two sources or more.
pub fn by_source(run: &Run) -> Option<ReportSection> {
    let sources = run.insights()?.tested_sources();
    let mut header = vec!["source", "documents", "precision", "recall", "micro F1"];
    if run.has_review_queue() {
        header.extend(["labels accepted", "of those right", "documents held back"]);
    }
    let mut table = Table::new(header, []);
    for source in &sources {
        let scores = source.decisions.scores();
        let accepted = source.accepted.predicted();
        let right =
            if accepted > 0 { source.accepted.scores().precision.into() } else { "".into() };
        table.push(vec![
            Cell::from(&source.name),
            source.documents.into(),
            scores.precision.into(),
            scores.recall.into(),
            scores.f1.into(),
            accepted.into(),
            right,
            source.held_back.into(),
        ]);
    }
    (sources.len() > 1).then(|| ReportSection::new("Scores by source").table(table))
}
