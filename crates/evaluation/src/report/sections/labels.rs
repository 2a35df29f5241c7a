//! Each label's scores and size.

use foldhash::HashMap;
use lexcat_corpus::label_key;

use crate::report::contents::ReportSection;
use crate::report::plot::{Bar, BarChart, Plot};
use crate::report::table::{Cell, Table};
use crate::run::Run;
use crate::scores::DecisionCounts;

const HISTOGRAM_BARS: usize = 40;

/// Runs side by side, on the labels of the first.
pub fn per_label(runs: &[&Run]) -> ReportSection {
    let counts_by_run: Vec<_> = runs.iter().map(|run| counts_by_key(run)).collect();
    let mut rows = Vec::new();
    for (label, counts) in runs[0].labels_by_support() {
        let key = label_key(label);
        let mut row = vec![label.into()];
        for by_key in &counts_by_run {
            row.extend(score_cells(by_key.get(&key).copied().unwrap_or_default()));
        }
        row.push(counts.support().into());
        rows.push(row);
    }
    let title = if runs[0].splits.len() > 1 { "Per label, over all splits" } else { "Per label" };
    ReportSection::new(title).table(Table::new(per_label_header(runs), rows))
}

fn per_label_header(runs: &[&Run]) -> Vec<String> {
    let mut header = vec!["label".to_owned()];
    for run in runs {
        for score in ["precision", "recall", "F1"] {
            header.push(if runs.len() > 1 {
                format!("{} {score}", run.name)
            } else {
                score.into()
            });
        }
    }
    header.push("support".into());
    header
}

fn counts_by_key(run: &Run) -> HashMap<String, DecisionCounts> {
    run.label_counts().map(|(label, counts)| (label_key(label), counts)).collect()
}

/// Blank for a label that is never true or predicted.
fn score_cells(counts: DecisionCounts) -> [Cell; 3] {
    if !counts.is_present() {
        return ["", "", ""].map(Cell::from);
    }
    let scores = counts.scores();
    [scores.precision, scores.recall, scores.f1].map(Cell::from)
}

pub fn support_histogram(run: &Run) -> ReportSection {
    let labels = run.labels_by_support().into_iter();
    let sizes: Vec<_> = labels.map(|(label, counts)| (label, counts.support())).collect();
    ReportSection::new("Label histogram").plot(histogram(&sizes, "test documents, over all splits"))
}

/// The commonest labels as bars. `sizes` has each label with its size, commonest first.
pub fn histogram(sizes: &[(&String, u64)], unit: &str) -> Plot {
    let mut axis = unit.to_owned();
    if sizes.len() > HISTOGRAM_BARS {
        axis += &format!(" (the {HISTOGRAM_BARS} commonest of {} labels)", sizes.len());
    }
    let shown = sizes.iter().take(HISTOGRAM_BARS);
    let bars =
        shown.map(|&(label, size)| Bar { name: label.clone(), value: size as f64 }).collect();
    Plot::Bars(BarChart { axis, bars })
}
