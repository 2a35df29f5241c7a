//! The tables that describe a corpus.

use lexcat_corpus::{Catalogue, OutsideLabel, Profile};
use lexcat_evaluation::report::{Cell, Table};

use super::titled::TitledTable;

/// The bar of the commonest label, which leaves room on a line for long names.
const LONGEST_BAR: usize = 30;

pub(crate) fn tables(catalogue: &Catalogue) -> Vec<TitledTable> {
    let profile = Profile::of(catalogue);
    let implications = label_pairs(catalogue, ["label", "always with"], &profile.implications);
    let hierarchy = label_pairs(catalogue, ["child", "parent"], &catalogue.parents);
    let mut tables = vec![
        TitledTable::new("Sizes", sizes(catalogue, &profile)),
        TitledTable::new("Label histogram", histogram(catalogue, &profile)),
        TitledTable::new("Labels per document", labels_per_document(&profile)),
        TitledTable::new("Duplicate texts", duplicates(catalogue, &profile)),
        TitledTable::new("Labels that imply another", implications),
        TitledTable::new("Hierarchy", hierarchy),
        TitledTable::new("Merged spellings", merged_spellings(catalogue)),
    ];
    if catalogue.concepts.is_some() {
        tables.push(TitledTable::new("Labels outside the vocabulary", outside_labels(catalogue)));
    }
    tables
}

fn outside_labels(catalogue: &Catalogue) -> Table {
    let mut rows = Vec::new();
    for OutsideLabel { label, documents, reason, nearest, .. } in catalogue.outside_labels() {
        let (term, _id) = nearest.unwrap_or_default();
        rows.push(vec![label.into(), documents.into(), Cell::Text(reason), term.into()]);
    }
    Table::new(["label", "documents", "reason", "nearest"], rows)
}

fn name(catalogue: &Catalogue, label: u32) -> Cell {
    Cell::from(&catalogue.labels[label as usize])
}

fn sizes(catalogue: &Catalogue, profile: &Profile) -> Table {
    let documents = &catalogue.documents;
    let mut lengths: Vec<_> =
        documents.iter().map(|document| document.text_bytes as usize).collect();
    lengths.sort_unstable();
    let with_sections = documents.iter().filter(|document| document.has_sections).count();
    let copies = profile.duplicates.iter().map(|group| group.len() - 1).sum();
    let dates: Vec<_> = documents.iter().filter_map(|document| document.date).collect();

    let row = |what: &str, count: usize| vec![Cell::Text(what.to_owned()), count.into()];
    let mut rows = vec![
        row("bytes in the shortest text", lengths[0]),
        row("bytes in the median text", lengths[lengths.len() / 2]),
        row("bytes in the longest text", lengths[lengths.len() - 1]),
        row("documents with marked sections", with_sections),
        row("documents with a parent label but none of its children", profile.parent_only),
        row("documents with a duplicate text", copies),
    ];
    if let Some(first) = dates.iter().min()
        && let Some(last) = dates.iter().max()
    {
        rows.push(row(&format!("documents dated, from {first} to {last}"), dates.len()));
    }
    Table::new(["what", "count"], rows)
}

fn histogram(catalogue: &Catalogue, profile: &Profile) -> Table {
    let most = profile.histogram.first().map_or(1, |&(_, documents)| documents);
    let mut rows = Vec::new();
    for &(label, documents) in &profile.histogram {
        let bar = "#".repeat((LONGEST_BAR * documents).div_ceil(most));
        rows.push(vec![name(catalogue, label), documents.into(), Cell::Text(bar)]);
    }
    Table::new(["label", "documents", "bar"], rows)
}

fn labels_per_document(profile: &Profile) -> Table {
    let counts = profile.labels_per_document.iter();
    let rows = counts.map(|(&labels, &documents)| vec![labels.into(), documents.into()]);
    Table::new(["labels", "documents"], rows)
}

fn duplicates(catalogue: &Catalogue, profile: &Profile) -> Table {
    let mut rows = Vec::new();
    for group in &profile.duplicates {
        let ids: Vec<&str> = group.iter().map(|&at| catalogue.documents[at].id.as_str()).collect();
        rows.push(vec![group.len().into(), Cell::Text(ids.join(", "))]);
    }
    Table::new(["documents", "ids"], rows)
}

fn label_pairs(catalogue: &Catalogue, headings: [&str; 2], pairs: &[(u32, u32)]) -> Table {
    let row = |&(left, right): &(u32, u32)| vec![name(catalogue, left), name(catalogue, right)];
    Table::new(headings, pairs.iter().map(row))
}

fn merged_spellings(catalogue: &Catalogue) -> Table {
    let merges = catalogue.merges.iter();
    let rows = merges.map(|(spelling, label)| vec![spelling.into(), name(catalogue, *label)]);
    Table::new(["spelling", "label"], rows)
}
