//! Which labels can be accepted unseen, and which need more examples.

use std::cmp::Reverse;

use lexcat_model::least_share;

use crate::report::contents::ReportSection;
use crate::report::table::{Cell, Table};
use crate::run::Run;
use crate::scores::DecisionCounts;

/// In standard errors: one-sided 95%.
const MARGIN: f64 = 1.645;
/// A label needs more examples if it has fewer than so many, and its F1 is lower than this.
pub const ENOUGH_EXAMPLES: u32 = 100;
const GOOD_F1: f64 = 0.8;

pub struct LabelRecord<'a> {
    pub name: &'a String,
    pub examples: u32,
    counts: DecisionCounts,
    /// Its precision, less what chance may have added.
    least_precision: f64,
}

fn records(run: &Run) -> impl Iterator<Item = LabelRecord<'_>> {
    // A document that several splits test is evidence only once.
    let tests_each = run.tests_each();
    let labels = run.label_counts().zip(&run.pooled.training_sizes);
    labels.map(move |((name, counts), &examples)| {
        let [right, given] = [counts.right, counts.predicted()].map(|it| it as f64 / tests_each);
        let least_precision = if given > 0.0 { least_share(right, given, MARGIN) } else { 0.0 };
        LabelRecord { name, examples, counts, least_precision }
    })
}

/// Those that reach the required precision whenever they are given, commonest first.
pub fn safe_labels(run: &Run) -> Vec<LabelRecord<'_>> {
    let is_safe = |label: &LabelRecord| label.least_precision >= run.settings.precision;
    let mut safe: Vec<_> = records(run).filter(is_safe).collect();
    safe.sort_by_key(|label| Reverse(label.counts.support()));
    safe
}

/// Those with the most mistakes first.
pub fn weak_labels(run: &Run) -> Vec<LabelRecord<'_>> {
    let is_weak = |LabelRecord { counts, examples, .. }: &LabelRecord| {
        counts.support() > 0 && *examples < ENOUGH_EXAMPLES && counts.scores().f1 < GOOD_F1
    };
    let mut weak: Vec<_> = records(run).filter(is_weak).collect();
    weak.sort_by_key(|label| Reverse(label.counts.mistakes()));
    weak
}

/// Both lists in full. `None` if they are empty.
pub fn advice(run: &Run) -> Option<ReportSection> {
    let header = ["label", "advice", "examples", "precision at least", "mistakes"];
    let mut table = Table::new(header, []);
    for (advice, labels) in
        [("accept unseen", safe_labels(run)), ("add examples", weak_labels(run))]
    {
        for LabelRecord { name, examples, counts, least_precision } in labels {
            let examples = u64::from(examples).into();
            let mistakes = counts.mistakes().into();
            table.push(vec![
                Cell::from(name),
                advice.into(),
                examples,
                least_precision.max(0.0).into(),
                mistakes,
            ]);
        }
    }
    (!table.is_empty()).then(|| ReportSection::new("Advice by label").table(table))
}
