//! The table that describes a model.

use std::cmp::Reverse;

use lexcat_evaluation::report::{Cell, Table};
use lexcat_model::Model;

use super::titled::TitledTable;

/// About as many as fit on a line.
const TOP_TERMS: usize = 8;

pub(crate) fn tables(model: &Model) -> Vec<TitledTable> {
    vec![TitledTable::new("Top terms", top_terms(model))]
}

/// The commonest label comes first.
fn top_terms(model: &Model) -> Table {
    let top_terms = model.top_terms(TOP_TERMS);
    let mut labels: Vec<usize> = (0..model.summary.labels).collect();
    labels.sort_by_key(|&label| Reverse(model.label_sizes[label]));
    let row = |label: usize| {
        let terms: Vec<&str> = top_terms[label].iter().map(|&(term, _)| term).collect();
        let documents = u64::from(model.label_sizes[label]);
        vec![Cell::from(&model.labels[label]), documents.into(), Cell::Text(terms.join(", "))]
    };
    Table::new(["label", "documents", "terms"], labels.into_iter().map(row))
}
