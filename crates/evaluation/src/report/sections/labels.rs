//! Each label's scores and size.

use foldhash::HashMap;
use lexcat_corpus::LabelKeys;

use crate::report::contents::ReportSection;
use crate::report::plot::{Bar, BarChart, Plot};
use crate::report::table::{Cell, Table};
use crate::run::Run;
use crate::scores::{DecisionCounts, weighted_average};
use crate::tally::insights::WrongDocuments;

const HISTOGRAM_BARS: usize = 40;

/// Runs side by side, on the labels of the first.
pub fn per_label(runs: &[&Run]) -> ReportSection {
    let keys = LabelKeys::among(&runs[0].labels);
    let counts_by_run: Vec<_> = runs.iter().map(|run| counts_by_key(run, &keys)).collect();
    let mut rows = Vec::new();
    let wrong_documents = runs[0].insights().map_or(&[][..], |insights| &insights.wrong_documents);
    let wrong_documents: HashMap<_, _> = runs[0].labels.iter().zip(wrong_documents).collect();
    for (label, counts) in runs[0].labels_by_support() {
        let key = keys.of(label);
        let mut row = vec![label_cell(label, counts, wrong_documents.get(label).copied())];
        for by_key in &counts_by_run {
            row.extend(score_cells(by_key.get(&key).copied().unwrap_or_default()));
        }
        row.push(counts.support().into());
        rows.push(row);
    }
    let title = if runs[0].splits.len() > 1 { "Per label, over all splits" } else { "Per label" };
    ReportSection::new(title).table(Table::new(per_label_header(runs), rows))
}

/// As [`per_label`], and a last row with the average in which each label counts as often as it is true.
pub fn per_label_with_mean(runs: &[&Run]) -> ReportSection {
    let mut row = vec![Cell::from("weighted average")];
    for run in runs {
        let scores = weighted_average(run.label_counts().map(|(_, counts)| counts));
        row.extend([scores.precision, scores.recall, scores.f1].map(Cell::from));
    }
    row.push(runs[0].label_counts().map(|(_, counts)| counts.support()).sum::<u64>().into());
    let mut section = per_label(runs);
    section.table.iter_mut().for_each(|table| table.push(row.clone()));
    section
}

/// On a page, a label opens to its wrong documents.
fn label_cell(label: &str, counts: DecisionCounts, wrong: Option<&WrongDocuments>) -> Cell {
    let Some(wrong) = wrong.filter(|_| counts.mistakes() > 0) else { return label.into() };
    let mut lines = Vec::new();
    for (what, times, ids) in [
        ("Wrongly given to", counts.wrong, &wrong.wrongly_given),
        ("Missed in", counts.missed, &wrong.missed),
    ] {
        let more = if times as usize > ids.len() { ", …" } else { "" };
        if times > 0 {
            lines.push(format!("{what} {times}: {}{more}", ids.join(", ")));
        }
    }
    Cell::Opening(label.into(), lines)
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

fn counts_by_key(run: &Run, keys: &LabelKeys) -> HashMap<String, DecisionCounts> {
    run.label_counts().map(|(label, counts)| (keys.of(label), counts)).collect()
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
    ReportSection::new("Label histogram").plot(histogram(
        &sizes,
        HISTOGRAM_BARS,
        "test documents, over all splits",
    ))
}

/// The commonest labels as bars. `sizes` has each label with its size, commonest first.
pub fn histogram(sizes: &[(&String, u64)], bars: usize, unit: &str) -> Plot {
    let mut axis = unit.to_owned();
    if sizes.len() > bars {
        axis += &format!(" (the {bars} commonest of {} labels)", sizes.len());
    }
    let shown = sizes.iter().take(bars);
    let bars =
        shown.map(|&(label, size)| Bar { name: label.clone(), value: size as f64 }).collect();
    Plot::Bars(BarChart { axis, bars })
}
