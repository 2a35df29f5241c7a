//! Where a run and the true labels disagree.

use crate::report::contents::ReportSection;
use crate::report::table::{Cell, Table};
use crate::run::Run;

const SHOWN_CONFUSIONS: usize = 25;

fn label_cell(run: &Run, label: u32) -> Cell {
    Cell::from(&run.labels[label as usize])
}

/// `None` if there are none.
pub fn confusions(run: &Run) -> Option<ReportSection> {
    let mut rows = Vec::new();
    for (confusion, times) in run.pooled.mistakes.commonest_confusions(SHOWN_CONFUSIONS) {
        let missed = label_cell(run, confusion.missed);
        let wrong = label_cell(run, confusion.wrong);
        rows.push(vec![missed, wrong, times.into()]);
    }
    if rows.is_empty() {
        return None;
    }
    let table = Table::new(["missed", "given in its place", "times"], rows);
    Some(ReportSection::new("Commonest confusions").table(table))
}

/// `None` if there are none.
pub fn disagreements(run: &Run) -> Option<ReportSection> {
    let mut rows = Vec::new();
    for disagreement in &run.pooled.mistakes.disagreements {
        let advice = if disagreement.is_labelled { "remove" } else { "add" };
        rows.push(vec![
            Cell::from(&disagreement.id),
            advice.into(),
            label_cell(run, disagreement.label),
            f64::from(disagreement.score).into(),
        ]);
    }
    if rows.is_empty() {
        return None;
    }
    let section = ReportSection::new("Likely labelling mistakes")
        .note("The held-out decisions that most surely contradict the given labels.")
        .table(Table::new(["document", "the model would", "label", "score"], rows));
    Some(section)
}
