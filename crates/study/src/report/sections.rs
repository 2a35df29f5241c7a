//! The sections that go through a study's conditions, or sum them up.

use std::cmp::Reverse;

use lexcat_evaluation::Measure::{self, *};
use lexcat_evaluation::report::sections::histogram;
use lexcat_evaluation::report::{Cell, ReportSection, Table};
use lexcat_evaluation::statistics::{maximum, mean, minimum, standard_deviation};
use lexcat_evaluation::{Result, Run, compare};

use super::best::{among_best, best};
use super::condition_run::{ConditionRun, runs_of, with_features};

/// The measures of Gonçalves and Quaresma (2005).
pub const MEASURES: [Measure; 6] =
    [MicroPrecision, MicroRecall, MicroF1, MacroPrecision, MacroRecall, MacroF1];

/// Some first columns, and then one for each measure.
pub fn header<'a>(first: &[&'a str], measures: &[Measure]) -> Vec<&'a str> {
    let mut header = first.to_vec();
    header.extend(measures.iter().map(|measure| measure.name()));
    header
}

fn features_cell(run: &Run) -> Cell {
    Cell::Number(run.features(), 0)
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
    ReportSection::new("Labels")
        .table(Table::new(["label", "documents"], rows))
        .plot(histogram(&sizes, "documents"))
}

pub fn features(conditions: &[ConditionRun]) -> ReportSection {
    let header = ["condition", "features", "terms a document", "distinct terms a document"];
    let mut rows = Vec::new();
    for run in runs_of(conditions) {
        rows.push(vec![
            Cell::from(&run.name),
            features_cell(run),
            Cell::Number(run.mean_of(|split| split.terms_per_document), 1),
            Cell::Number(run.mean_of(|split| split.distinct_terms_per_document), 1),
        ]);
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
        let mut row = vec![Cell::from(&run.name)];
        if run.has_features() {
            row.push(features_cell(run));
            row.extend(scored.next().expect("each run with features is scored"));
        } else {
            row.push("no feature".into());
        }
        rows.push(row);
    }
    Ok(ReportSection::new("Scores by condition")
        .table(Table::new(header(&["condition", "features"], &measures), rows))
        .note("Marked scores are not significantly worse than the best in their column."))
}

/// A row for each run, with a cell for each measure.
fn marked_scores(runs: &[&Run], measures: &[Measure]) -> Result<Vec<Vec<Cell>>> {
    let mut rows = vec![Vec::new(); runs.len()];
    for &measure in measures {
        for (at, among_best) in among_best(runs, measure)?.into_iter().enumerate() {
            let score = runs[at].measure(measure);
            rows[at].push(if among_best.uncorrected { Cell::Marked(score) } else { score.into() });
        }
    }
    Ok(rows)
}

pub fn baseline_and_best(baseline: &Run, runs: &[&Run]) -> Result<ReportSection> {
    let measure = baseline.settings.measure;
    let best = best(runs, measure);
    let row = |role: &str, run: &Run| {
        let mut row = vec![role.into(), Cell::from(&run.name), features_cell(run)];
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
        .table(Table::new(header(&["", "condition", "features"], &MEASURES), rows))
        .note(note))
}
