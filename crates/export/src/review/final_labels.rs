//! The labels of a queue's documents after their review, for a catalogue.

use std::collections::HashMap;
use std::path::Path;

use lexcat_corpus::spreadsheet::{BYTE_ORDER_MARK, cell_of_digest, label_cell, push_row, unguard};
use lexcat_corpus::{Catalogue, read_text};
use lexcat_output::{Purpose, TextKind};
use serde::Deserialize;

use crate::error::{Error, Result};

/// What [`final_labels`] writes.
pub static FINAL_LABELS: TextKind = TextKind::new("a list of final labels", Purpose::Results);

#[derive(Deserialize)]
struct QueueRow {
    id: String,
    predicted: String,
    #[serde(default)]
    label_ids: String,
    #[serde(default)]
    status: String,
    text_digest: String,
}

/// A table with a row for each document of a queue. One that the corpus has learned gets the labels
/// that it has there, and any other keeps the predicted ones.
pub fn final_labels(queue: &Path, catalogue: &Catalogue) -> Result<Vec<u8>> {
    let text = read_text(queue)?;
    let separator = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let labelled = catalogue.documents.iter().filter(|document| document.labels.is_some());
    let learned: HashMap<String, &[u32]> =
        labelled.map(|it| (cell_of_digest(it.text_digest), it.label_list())).collect();

    let mut table = Vec::from(BYTE_ORDER_MARK);
    push_row(&mut table, separator, ["id", "labels", "label_ids", "status"].iter());
    let mut unreviewed = 0;
    for row in
        csv::ReaderBuilder::new().delimiter(separator).from_reader(text.as_bytes()).deserialize()
    {
        let row: QueueRow =
            row.map_err(|source| Error::NotAQueue { file: queue.display().to_string(), source })?;
        let [labels, ids] = match learned.get(&row.text_digest) {
            Some(labels) => cells_of(labels, catalogue),
            None => [&row.predicted, &row.label_ids].map(|cell| unguard(cell).to_owned()),
        };
        let status = match row.status.as_str() {
            _ if learned.contains_key(&row.text_digest) => "reviewed",
            "accepted" => "accepted",
            _ => "not reviewed",
        };
        unreviewed += usize::from(status == "not reviewed");
        push_row(&mut table, separator, [unguard(&row.id), &labels, &ids, status].iter());
    }
    if unreviewed > 0 {
        log::warn!(
            "{unreviewed} documents still wait for review, and have only the model's labels; if you reviewed them, put the saved file among the corrections and run make"
        );
    }
    Ok(table)
}

/// Their names, and their ids if there is a vocabulary.
fn cells_of(labels: &[u32], catalogue: &Catalogue) -> [String; 2] {
    let names = labels.iter().map(|&label| catalogue.labels[label as usize].as_str());
    let ids = labels.iter().filter_map(|&label| catalogue.concepts.as_ref()?.id_of(label));
    [label_cell(&Vec::from_iter(names)), label_cell(&Vec::from_iter(ids))]
}
