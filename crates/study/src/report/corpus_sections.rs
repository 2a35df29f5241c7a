//! The sections that describe a study's corpus, with all its labels.

use std::cmp::Reverse;

use lexcat_corpus::{Catalogue, Corpus};
use lexcat_evaluation::Run;
use lexcat_evaluation::report::sections::histogram;
use lexcat_evaluation::report::{Cell, ReportSection, Table};

/// As many as Gonçalves and Quaresma (2005) draw.
const HISTOGRAM_BARS: usize = 100;

/// The labels that have any document, commonest first.
fn by_size(catalogue: &Catalogue, sizes: Vec<usize>) -> Vec<(&String, u64)> {
    let all = catalogue.labels.iter().zip(sizes.into_iter().map(|size| size as u64));
    let mut labels: Vec<_> = all.filter(|&(_, size)| size > 0).collect();
    labels.sort_by_key(|&(_, size)| Reverse(size));
    labels
}

/// Its terms are those of the `baseline`.
pub fn corpus(corpus: &Corpus, baseline: &Run) -> ReportSection {
    let sizes = by_size(&corpus.catalogue, corpus.catalogue.label_counts());
    let labelled = corpus.summary.documents - corpus.summary.unlabelled;
    let uses: u64 = sizes.iter().map(|&(_, size)| size).sum();
    let figures = [
        ("labelled documents", labelled.into()),
        ("labels", sizes.len().into()),
        ("labels a document", Cell::Number(uses as f64 / labelled as f64, 2)),
        ("distinct terms", Cell::Number(baseline.features(), 0)),
        ("terms a document", Cell::Number(baseline.mean_of(|it| it.terms_per_document), 1)),
        (
            "distinct terms a document",
            Cell::Number(baseline.mean_of(|it| it.distinct_terms_per_document), 1),
        ),
    ];
    ReportSection::new("The corpus")
        .table(Table::new(["", "count"], figures.map(|(name, cell)| vec![name.into(), cell])))
        .note(format!("Terms are those of {}, as means over the training sets.", baseline.name))
        .plot(histogram(&sizes, HISTOGRAM_BARS, "documents"))
}

/// The labels of the documents that have the commonest label. One that never comes without it is
/// probably its child.
pub fn companions(catalogue: &Catalogue) -> Option<ReportSection> {
    let all = catalogue.label_counts();
    let commonest = (0..all.len()).min_by_key(|&label| Reverse(all[label]))?;
    let mut together = vec![0usize; all.len()];
    for labels in catalogue.documents.iter().map(|document| document.label_list()) {
        if labels.contains(&(commonest as u32)) {
            labels.iter().for_each(|&label| together[label as usize] += 1);
        }
    }
    let mut labels: Vec<usize> = (0..all.len()).filter(|&label| together[label] > 0).collect();
    labels.sort_by_key(|&label| Reverse(together[label]));
    let row = |label: usize| {
        vec![(&catalogue.labels[label]).into(), together[label].into(), all[label].into()]
    };
    let name = &catalogue.labels[commonest];
    let section = ReportSection::new("Labels that come with the commonest")
        .table(Table::new(["label", "documents with both", "all its documents"], labels.into_iter().map(row)))
        .note(format!("The commonest label is {name}. A label that never comes without it is probably its child."));
    Some(section)
}
