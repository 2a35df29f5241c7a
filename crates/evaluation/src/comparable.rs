//! Whether two runs answered the same question, so that their scores may stand side by side.

use std::collections::BTreeSet;

use lexcat_corpus::label_key;
use lexcat_model::TrainSettings;

use crate::error::{Error, Mismatch, Result};
use crate::label_set::LabelSet;
use crate::measure::Measure;
use crate::run::{Decider, Run};

/// Fails, naming the cause, unless a difference in `measure` can only come from the decisions.
pub fn check_comparable(first: &Run, second: &Run, measure: Measure) -> Result<()> {
    if let Some(mismatch) = mismatch(first, second) {
        return Err(Error::Incomparable {
            first: first.name.clone(),
            second: second.name.clone(),
            mismatch,
        });
    }
    if !averages_alike(first, second, measure) {
        return Err(Error::IncomparableOn {
            first: first.name.clone(),
            second: second.name.clone(),
            measure,
        });
    }
    Ok(())
}

fn mismatch(first: &Run, second: &Run) -> Option<Mismatch> {
    let has_same_splits = split_digests(first).eq(split_digests(second));
    if !has_same_splits && first.skipped.trained_on + second.skipped.trained_on > 0 {
        return Some(Mismatch::TrainedOnTestDocuments);
    }
    // Other labels also make other stratified splits, so the labels are named first.
    let of_labels = label_of_one_run(first, second).or_else(|| truth_mismatch(first, second));
    if of_labels.is_some() {
        return of_labels;
    }
    if !has_same_splits {
        let decisions = |run: &Run| run.pooled.decisions.documents as usize;
        return Some(if is_either_outside(first, second) {
            Mismatch::OutsideSplits { first: decisions(first), second: decisions(second) }
        } else {
            Mismatch::Splits
        });
    }
    (first.settings.labels != second.settings.labels).then_some(Mismatch::LabelSets)
}

fn is_either_outside(first: &Run, second: &Run) -> bool {
    first.decider != Decider::Lexcat || second.decider != Decider::Lexcat
}

fn split_digests(run: &Run) -> impl Iterator<Item = &String> {
    run.splits.iter().map(|tally| &tally.split_digest)
}

/// A label that is true of some test document in one run and unknown to the other.
fn label_of_one_run(first: &Run, second: &Run) -> Option<Mismatch> {
    if first.labels == second.labels {
        return None;
    }
    for (run, other) in [(first, second), (second, first)] {
        let known = label_keys(other, LabelSet::All);
        for (label, counts) in run.label_counts() {
            if counts.support() > 0 && !known.contains(&label_key(label)) {
                return Some(Mismatch::LabelOfOneRun {
                    run: run.name.clone(),
                    label: label.clone(),
                });
            }
        }
    }
    None
}

fn truth_mismatch(first: &Run, second: &Run) -> Option<Mismatch> {
    let [one, other] = [first, second].map(|run| run.details.as_ref().map(|it| &it.truth));
    let skips_alike = match (one, other) {
        (Some(one), Some(other)) if one.ids == other.ids => {
            if one.true_labels != other.true_labels {
                let is_outside = is_either_outside(first, second);
                return Some(if is_outside {
                    Mismatch::OutsideTrueLabels
                } else {
                    Mismatch::TrueLabels
                });
            }
            one.skipped_labels == other.skipped_labels
        }
        _ => skips_unrefined(first) == skips_unrefined(second),
    };
    (!skips_alike).then_some(Mismatch::SkippedLabels)
}

fn skips_unrefined(run: &Run) -> bool {
    let settings = run.provenance.settings_of::<TrainSettings>("train");
    settings.is_some_and(|settings| settings.skip_unrefined)
}

/// Some averages also depend on which labels a model learned.
fn averages_alike(first: &Run, second: &Run, measure: Measure) -> bool {
    match measure.depends_on(first.settings.labels) {
        None => true,
        Some(LabelSet::All) if first.labels == second.labels => true,
        Some(set) => label_keys(first, set) == label_keys(second, set),
    }
}

fn label_keys(run: &Run, set: LabelSet) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for ((label, counts), &training_size) in run.label_counts().zip(&run.pooled.training_sizes) {
        if set.includes(counts, training_size) {
            keys.insert(label_key(label));
        }
    }
    keys
}
