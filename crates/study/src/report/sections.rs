//! The sections that go through a study's conditions, or sum them up.

use std::cmp::Reverse;

use lexcat_evaluation::Measure::{self, *};
use lexcat_evaluation::report::sections::{MARKS_NOTE, histogram, marked_scores};
use lexcat_evaluation::report::{Cell, ReportSection, Table};
use lexcat_evaluation::statistics::{maximum, mean, minimum, standard_deviation};
use lexcat_evaluation::{Result, Run, best, compare};

use super::condition_run::{ConditionRun, runs_of, with_features};

/// The measures of Gonçalves and Quaresma (2005).
pub const MEASURES: [Measure; 6] =
    [MicroPrecision, MicroRecall, MicroF1, MacroPrecision, MacroRecall, MacroF1];

const HISTOGRAM_BARS: usize = 40;

/// Some first columns, and then one for each measure.
pub fn header<'a>(first: &[&'a str], measures: &[Measure]) -> Vec<&'a str> {
    let mut header = first.to_vec();
    header.extend(measures.iter().map(|measure| measure.name()));
    header
}

/// The headings that begin a table of conditions. A threshold that is scaled to the corpus is no
/// longer the one in the condition's name, so the one that was used is shown.
fn first_headings(conditions: &[ConditionRun]) -> Vec<&'static str> {
    let threshold = has_scaled_threshold(conditions).then_some("threshold used");
    ["condition"].into_iter().chain(threshold).chain(["features"]).collect()
}

fn has_scaled_threshold(conditions: &[ConditionRun]) -> bool {
    conditions.iter().any(|one| one.run.scaled_threshold.is_some())
}

/// The cells under [`first_headings`].
fn first_cells(run: &Run, conditions: &[ConditionRun]) -> Vec<Cell> {
    let mut cells = vec![Cell::from(&run.name)];
    if has_scaled_threshold(conditions) {
        cells.push(run.scaled_threshold.map_or("".into(), |threshold| Cell::Number(threshold, 0)));
    }
    cells.push(if run.has_features() {
        Cell::Number(run.features(), 0)
    } else {
        "no feature".into()
    });
    cells
}

pub fn labels(run: &Run) -> ReportSection {
    // The two sides of any split hold all documents.
    let split = &run.splits[0];
    let mut sizes = Vec::new();
    for (label, name) in run.labels.iter().enumerate() {
        let tested = split.decisions.labels[label].support();
        sizes.push((name, tested + u64::from(split.training_sizes[label])));
    }
    sizes.sort_by_key(|&(_, size)| Reverse(size));
    let rows = sizes.iter().map(|&(name, size)| vec![name.into(), size.into()]);
    ReportSection::new("Labels").table(Table::new(["label", "documents"], rows)).plot(histogram(
        &sizes,
        HISTOGRAM_BARS,
        "documents",
    ))
}

pub fn features(conditions: &[ConditionRun]) -> ReportSection {
    let header =
        [first_headings(conditions), vec!["terms a document", "distinct terms a document"]]
            .concat();
    let mut rows = Vec::new();
    for run in runs_of(conditions) {
        let mut row = first_cells(run, conditions);
        row.push(Cell::Number(run.mean_of(|split| split.terms_per_document), 1));
        row.push(Cell::Number(run.mean_of(|split| split.distinct_terms_per_document), 1));
        rows.push(row);
    }
    ReportSection::new("Features")
        .table(Table::new(header, rows))
        .note("Means over the training sets of the splits.")
}

pub fn summary(runs: &[&Run]) -> ReportSection {
    let scores_on = |measure| runs.iter().map(|run| run.measure(measure)).collect();
    let columns: [Vec<f64>; _] = MEASURES.map(scores_on);
    let row = |name: &str, statistic: fn(&[f64]) -> f64| {
        let mut row = vec![Cell::from(name)];
        row.extend(columns.iter().map(|scores| Cell::from(statistic(scores))));
        row
    };
    let rows = [
        row("minimum", minimum),
        row("maximum", maximum),
        row("mean", mean),
        row("standard deviation", standard_deviation),
    ];
    let corner = format!("of {} conditions", runs.len());
    ReportSection::new("Summary").table(Table::new(header(&[&corner], &MEASURES), rows))
}

pub fn scores(conditions: &[ConditionRun]) -> Result<ReportSection> {
    let mut measures = MEASURES.to_vec();
    measures.extend([WeightedF1, ExactMatch]);
    let mut scored = marked_scores(&runs_of(&with_features(conditions)), &measures)?.into_iter();
    let mut rows = Vec::new();
    for run in runs_of(conditions) {
        let mut row = first_cells(run, conditions);
        if run.has_features() {
            row.extend(scored.next().expect("each run with features is scored"));
        }
        rows.push(row);
    }
    Ok(ReportSection::new("Scores by condition")
        .table(Table::new(header(&first_headings(conditions), &measures), rows))
        .note(MARKS_NOTE))
}

pub fn baseline_and_best(baseline: &Run, conditions: &[ConditionRun]) -> Result<ReportSection> {
    let measure = baseline.settings.measure;
    let runs = runs_of(&with_features(conditions));
    let best = best(&runs, measure);
    let row = |role: &str, run: &Run| {
        let mut row = [vec![role.into()], first_cells(run, conditions)].concat();
        row.extend(MEASURES.map(|measure| Cell::from(run.measure(measure))));
        row
    };
    let rows = [row("baseline", baseline), row("best", best)];
    let test = compare([(best, baseline)], measure)?.remove(0);
    let note = format!(
        "The best on {} gains {:.4} on a split's average (interval {:.4} to {:.4}). It was picked from {} conditions on these same splits, which flatters it.",
        measure.name(),
        test.mean_difference,
        test.interval.low,
        test.interval.high,
        runs.len()
    );
    Ok(ReportSection::new("Baseline and best")
        .table(Table::new(
            header(&[vec![""], first_headings(conditions)].concat(), &MEASURES),
            rows,
        ))
        .note(note))
}
