//! Telling the user what a new corpus holds, and what may be wrong with it.

use crate::address::is_address;
use crate::catalogue::Catalogue;
use crate::corpus::{Corpus, CorpusSummary};
use crate::language;
use crate::vocabulary::label_concepts::LabelConcepts;

/// Among fewer labels, most may have a comma by chance.
const FEWEST_LABELS_TO_JUDGE: usize = 10;
const SHOWN_MERGES: usize = 5;

pub(super) fn describe(corpus: &Corpus) {
    tell_figures(&corpus.summary);
    warn_of_universal_labels(&corpus.catalogue);
    match &corpus.catalogue.concepts {
        Some(concepts) => tell_concepts(concepts),
        None => {
            warn_of_unsplit_lists(&corpus.catalogue.labels);
            tell_merges(&corpus.catalogue);
        }
    }
}

fn tell_concepts(concepts: &LabelConcepts) {
    let used = concepts.by_label.iter().flatten().count();
    let all = concepts.thesaurus.current().count();
    log::info!("the documents use {used} of the vocabulary's {all} concepts");
}

fn tell_figures(summary: &CorpusSummary) {
    let CorpusSummary { documents, unlabelled, labels, texts_from, .. } = summary;
    let fields: Vec<_> =
        texts_from.iter().map(|(field, count)| format!("{}: {count}", field.name())).collect();
    let language = summary.language.as_deref().map_or("unknown", language::name);
    log::info!(
        "kept {documents} documents ({}) with {labels} labels; language: {language}",
        fields.join(", ")
    );
    if *unlabelled == *documents {
        warn_of_no_labels(*documents);
    } else if *unlabelled > 0 {
        log::info!(
            "{unlabelled} documents are unlabelled; if an empty label cell means that no label applies, set ingest.empty_labels=negative; if N/A or - is a label, set ingest.literal_labels=true"
        );
    }
}

fn warn_of_no_labels(documents: usize) {
    if documents == 1 {
        log::warn!(
            "the input is one document without labels; if it is text with a document a line, set ingest.label_prefix to what begins each label, or give it as .tsv or .csv"
        );
    } else {
        log::warn!(
            "all {documents} documents are unlabelled; name the field of their labels with --label-field, put each in its label's folder, or add a table of file names and labels"
        );
    }
}

fn warn_of_universal_labels(catalogue: &Catalogue) {
    let labelled = catalogue.documents.len() - catalogue.unlabelled();
    let counts = catalogue.label_counts();
    if labelled > 1 && !counts.is_empty() && counts.iter().all(|&count| count == labelled) {
        let advice = if catalogue.labels == ["0", "1"] {
            "if [0, 1] has a 0 or 1 for each label, set ingest.label_vectors=true"
        } else {
            "if that is not meant, name their field with --label-field"
        };
        log::warn!(
            "every document has the same labels, such as '{}'; {advice}",
            catalogue.labels[0]
        );
    }
}

fn warn_of_unsplit_lists(labels: &[String]) {
    let may_be_list = |label: &&String| label.contains([',', '/']) && !is_address(label);
    let lists: Vec<&String> = labels.iter().filter(may_be_list).collect();
    if labels.len() >= FEWEST_LABELS_TO_JUDGE && 2 * lists.len() > labels.len() {
        log::warn!(
            "most labels look like lists, such as '{}'; if they are, set ingest.label_separator to ',' or '/'",
            lists[0]
        );
    }
}

fn tell_merges(catalogue: &Catalogue) {
    if catalogue.merges.is_empty() {
        return;
    }
    let mut examples = Vec::new();
    for (spelling, label) in catalogue.merges.iter().take(SHOWN_MERGES) {
        examples.push(format!("'{spelling}' into '{}'", catalogue.label_name(*label)));
    }
    log::info!(
        "merged {} label spellings (lexcat inspect lists all): {}",
        catalogue.merges.len(),
        examples.join(", ")
    );
}
