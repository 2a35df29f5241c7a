//! What training and validation say about a model's limits.

use lexcat_annotation::Tagger;
use lexcat_features::Auto;

use crate::{Aim, PrecisionCurve, Task, TrainSettings};

/// With fewer documents than this, most words that tell labels apart are in only one of them.
const FEW_DOCUMENTS: usize = 20;

/// Says which rules follow from the training documents without the user having asked for them.
pub fn describe_rules(task: &Task, settings: &TrainSettings) {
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

pub fn warn_unconverged(count: usize, of: usize, settings: &TrainSettings) {
    if count > 0 {
        log::warn!(
            "{count} of {of} SVMs did not converge in {} passes; raise train.max_passes, or lower train.c",
            settings.max_passes
        );
    }
}

/// The best held-out precision, if the recipe aims at a higher one.
pub fn missed_precision(curve: Option<&PrecisionCurve>, settings: &TrainSettings) -> Option<f64> {
    let best = curve?.best();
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
