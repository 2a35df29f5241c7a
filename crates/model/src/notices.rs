//! What training and validation say about a model's limits.

use lexcat_annotation::Tagger;
use lexcat_features::Auto;

use crate::calibration::review_rule::ReviewRule;
use crate::model::ModelSummary;
use crate::settings::{Aim, TrainSettings};
use crate::task::Task;

/// With fewer documents than this, most words that tell labels apart are in only one of them.
const FEW_DOCUMENTS: usize = 20;

/// Says what a user should know before the work starts.
pub fn describe(task: &Task, settings: &TrainSettings) {
    describe_documents(task);
    describe_unrefined(task);
    let unused = task.labels.len() - task.used;
    if unused > 0 {
        log::info!("{unused} concepts have no example, and are suggested by their names alone");
    }
    describe_rules(task, settings);
}

fn describe_documents(task: &Task) {
    let catalogue = &task.counts.catalogue;
    let unlabelled = catalogue.unlabelled();
    let labelled = catalogue.documents.len() - unlabelled;
    let used = task.documents.len();
    if unlabelled > 0 {
        log::warn!("skipping {unlabelled} unlabelled documents");
    }
    if used < labelled {
        log::info!("using the {used} of {labelled} labelled documents that have marked sections");
    }
    if task.label_sizes(&task.documents)[..task.used].iter().all(|&size| size as usize == used) {
        log::warn!(
            "every document has every label, so there is nothing to learn; add documents with other labels or with none"
        );
    }
}

fn describe_unrefined(task: &Task) {
    let is_unrefined =
        |&&document: &&u32| task.hierarchy.unrefined(task.labels_of(document)).next().is_some();
    let unrefined = task.documents.iter().filter(is_unrefined).count();
    if unrefined == 0 || !(task.skips_unrefined || task.gives_parents_too(&task.documents)) {
        return;
    }
    let fate = if task.skips_unrefined {
        "are left out for those children"
    } else {
        "are taken to have none; if a child was often just left out, set train.skip_unrefined=true"
    };
    log::info!(
        "{:.0}% of the documents carry a parent label without any of its children, and {fate}",
        100.0 * unrefined as f64 / task.documents.len() as f64
    );
}

/// Says which rules follow from the training documents without the user having asked for them.
fn describe_rules(task: &Task, settings: &TrainSettings) {
    let labels_each = task.labels_each(&task.documents);
    if settings.max_labels == Auto::Auto && settings.gives_one_label(&labels_each) {
        log::info!(
            "no training document has two labels, so a prediction has at most one label; set train.max_labels=0 to allow more"
        );
    }
    if settings.always_gives_a_label(&labels_each) {
        log::info!(
            "every training document has a label, so every text with a known word gets one; to allow none, add documents with an empty list of labels, or set train.aim=precision"
        );
    }
    if task.documents.len() < FEW_DOCUMENTS && settings.min_word_documents > 1 {
        log::info!(
            "words in fewer than {} of these {} documents are not learned; set train.min_word_documents=1 to store them in the model",
            settings.min_word_documents,
            task.documents.len()
        );
    }
}

/// A recipe that keeps rare words out of a model cannot keep them out of a learned tagger.
pub fn warn_of_embedded_tagger(task: &Task, settings: &TrainSettings) {
    if settings.min_word_documents > 1 && task.counts.artifact.blocks(Tagger::SECTION) > 0 {
        log::warn!(
            "the model embeds a learned tagger, which stores every word that it was taught on, names too; before you pass the model on, teach the tagger on public texts"
        );
    }
}

/// Says what was learned, and where that falls short.
pub fn describe_model(
    summary: &ModelSummary,
    review: Option<&ReviewRule>,
    settings: &TrainSettings,
) {
    if let Some(best) = missed_precision(review, settings) {
        let consequence = format!("the model gives no label; the best precision was {best}");
        warn_of_missed_precision(best, &consequence, settings);
    }
    let ModelSummary { labels, documents, features, unconverged, .. } = *summary;
    warn_unconverged(unconverged, labels, settings);
    log::info!("trained {labels} labels on {documents} documents with {features} features");
}

pub fn warn_unconverged(count: usize, of: usize, settings: &TrainSettings) {
    if count > 0 {
        log::warn!(
            "{count} of {of} SVMs did not converge in {} passes; raise train.max_passes, or lower train.c",
            settings.max_passes
        );
    }
}

/// The best held-out precision, if the recipe aims at a higher one.
pub fn missed_precision(review: Option<&ReviewRule>, settings: &TrainSettings) -> Option<f64> {
    let best = review?.best_precision();
    // Rounded down, so that a recipe that asks for this figure reaches it.
    let rounded = (best * 1000.0).floor() / 1000.0;
    (settings.aim == Aim::Precision && best < settings.precision).then_some(rounded)
}

/// `consequence` says what gives no label, and what precision it reached.
pub fn warn_of_missed_precision(best: f64, consequence: &str, settings: &TrainSettings) {
    let advice = if best > 0.0 {
        format!("lower train.precision to {best}, or add documents")
    } else {
        "add documents, or choose another train.aim".to_owned()
    };
    log::warn!(
        "held-out data never reached a precision of {}, so {consequence}; {advice}",
        settings.precision
    );
}
