//! Whether two runs answered the same question, so that their scores may stand side by side.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use lexcat_artifact::{Block, Digest};
use lexcat_corpus::{Hierarchy, label_key};
use lexcat_model::{TrainSettings, Truth};

use crate::{LabelSet, Measure, Run};

/// What a run was scored against, whatever the order of documents and the spelling of labels.
#[derive(Clone)]
pub struct TruthDigests {
    ids: Digest,
    true_labels: Digest,
    /// The labels that each document is not scored on.
    skipped_labels: Digest,
}

impl TruthDigests {
    /// `scored` has the test documents of all splits, by their place in `truth`.
    pub fn new(truth: &Truth, mut scored: Vec<u32>) -> Self {
        scored.sort_unstable();
        scored.dedup();
        scored.sort_by_key(|&document| &truth.ids[document as usize]);
        let keys: Vec<String> = truth.labels.iter().map(|label| label_key(label)).collect();
        let key = |label: u32| &keys[label as usize];
        let hierarchy = Hierarchy::new(keys.len(), &truth.unrefined_parents);
        let mut ids = Vec::new();
        let mut true_labels = Vec::<BTreeSet<_>>::new();
        let mut skipped_labels = Vec::<BTreeSet<_>>::new();
        for document in scored {
            let labels = &truth.given[document as usize];
            ids.push(&truth.ids[document as usize]);
            true_labels.push(labels.iter().copied().map(key).collect());
            skipped_labels.push(hierarchy.undecided(labels).map(key).collect());
        }
        Self {
            ids: Digest::of(Block::encode(&ids).bytes()),
            true_labels: Digest::of(Block::encode(&true_labels).bytes()),
            skipped_labels: Digest::of(Block::encode(&skipped_labels).bytes()),
        }
    }
}

/// Fails, naming the cause, unless a difference in `measure` can only come from the decisions.
pub fn check_comparable(first: &Run, second: &Run, measure: Measure) -> Result<()> {
    let has_same_splits = split_digests(first).eq(split_digests(second));
    let refusal = format!("{} and {} cannot be compared", first.name, second.name);
    ensure!(
        has_same_splits || first.skipped.trained_on + second.skipped.trained_on == 0,
        "{refusal}, because they were trained on different ones of the test documents, which are left out of their scores; test on documents that neither was trained on"
    );
    // Other labels also make other stratified splits, so the labels are named first.
    if let Some(difference) = different_true_labels(first, second) {
        bail!(
            "{refusal}, because they are scored on different labels: {difference}; make both from the same corpus with the same train.top_labels, train.min_label_documents and train.labels, or evaluate them one by one"
        );
    }
    let skips_alike = match first.truth.as_ref().zip(second.truth.as_ref()) {
        Some((one, other)) if one.ids == other.ids => {
            ensure!(
                one.true_labels == other.true_labels,
                "{refusal}, because the same documents have other true labels in each, as after a correction; validate both on the same corpus, or test both models on one corpus with --model"
            );
            one.skipped_labels == other.skipped_labels
        }
        _ => skips_unrefined(first) == skips_unrefined(second),
    };
    ensure!(
        skips_alike,
        "{refusal}, because train.skip_unrefined leaves other documents out of the scores of each; give both the same train.skip_unrefined and ingest.hierarchy, or evaluate them one by one"
    );
    ensure!(
        has_same_splits,
        "{refusal}, because their splits differ; validate both on the same corpus with the same train.documents and [validate] table, or evaluate them one by one"
    );
    ensure!(
        first.settings.labels == second.settings.labels,
        "{refusal}, because they average over different labels; give both the same evaluate.labels"
    );
    ensure!(
        averages_alike(first, second, measure),
        "{refusal} on {}, because they learned different labels and would average over different ones; set evaluate.labels=present and evaluate.measure=weighted-f1",
        measure.name()
    );
    Ok(())
}

fn split_digests(run: &Run) -> impl Iterator<Item = &String> {
    run.splits.iter().map(|tally| &tally.split)
}

fn skips_unrefined(run: &Run) -> bool {
    let settings = run.provenance.settings_of::<TrainSettings>("train");
    settings.is_some_and(|settings| settings.skip_unrefined)
}

/// Names a label that is true of some test document in one run and unknown to the other.
fn different_true_labels(first: &Run, second: &Run) -> Option<String> {
    if first.labels == second.labels {
        return None;
    }
    for (run, other) in [(first, second), (second, first)] {
        let known = keys(other, |_| true);
        for (label, counts) in run.labels.iter().zip(&run.pooled.labels) {
            if counts.support() > 0 && !known.contains(&label_key(label)) {
                return Some(format!("only {} is scored on '{label}'", run.name));
            }
        }
    }
    None
}

/// Some averages also depend on which labels a model learned.
fn averages_alike(first: &Run, second: &Run, measure: Measure) -> bool {
    use Measure::*;
    match (measure, first.settings.labels) {
        (ExactMatch | LexglueMicroF1, _) => true,
        (HammingLoss | LexglueMacroF1, _)
        | (MacroPrecision | MacroRecall | MacroF1, LabelSet::All) => {
            first.labels == second.labels || keys(first, |_| true) == keys(second, |_| true)
        }
        (_, LabelSet::Shared) => shared_keys(first) == shared_keys(second),
        _ => true,
    }
}

fn shared_keys(run: &Run) -> BTreeSet<String> {
    let pooled = &run.pooled;
    keys(run, |label| pooled.labels[label].support() > 0 && pooled.training_sizes[label] > 0)
}

fn keys(run: &Run, is_wanted: impl Fn(usize) -> bool) -> BTreeSet<String> {
    let wanted = (0..run.labels.len()).filter(|&label| is_wanted(label));
    wanted.map(|label| label_key(&run.labels[label])).collect()
}
