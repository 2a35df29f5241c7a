//! Telling a label's folder from one that merely holds documents with labels of their own.

use foldhash::HashMap;

use super::labelling::Labelling;

/// Where rulings have their own labels, a stray page or PDF beside them is not labelled by their
/// folder. Nor is a text file where others have files of subjects.
pub(super) fn unlabel_mixed_folders(labellings: &mut Vec<Labelling>) {
    if labellings.iter().all(|labelling| labelling.folders == 0) {
        return;
    }
    // Each with whether any of those documents is a text file.
    let mut with_own_labels = HashMap::<String, bool>::default();
    for labelling in labellings.iter().filter(|it| it.folders == 0 && it.is_whole_file()) {
        let has_texts = with_own_labels.entry(labelling.folder().to_owned()).or_default();
        *has_texts |= labelling.is_text_file();
    }
    let is_stray = |labelling: &mut Labelling| {
        let has_texts = with_own_labels.get(labelling.folder());
        labelling.folders > 0 && has_texts.is_some_and(|&it| it || !labelling.is_text_file())
    };
    let strays: Vec<Labelling> = labellings.extract_if(.., is_stray).collect();
    if let Some(first) = strays.first() {
        log::warn!(
            "{} files are unlabelled, since the documents beside them have labels of their own and so their folder is no label, first {}",
            strays.len(),
            first.file
        );
    }
}
