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

const NOT_REVIEWED: &str = "not reviewed";
const UNKNOWN_LABEL: &str = "unknown label";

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
    let not_a_queue = || Error::NotAQueue { file: queue.display().to_string() };
    let mut reader = csv::ReaderBuilder::new().delimiter(separator).from_reader(text.as_bytes());
    // What the page saves has no scores, and only some of the rows.
    if !reader.headers().is_ok_and(|names| names.iter().any(|name| name.starts_with("score"))) {
        return Err(not_a_queue());
    }
    let mut statuses = Vec::new();
    for row in reader.deserialize() {
        let row: QueueRow = row.map_err(|_| not_a_queue())?;
        let learned = learned.get(&row.text_digest).copied();
        let [labels, ids] = match learned {
            Some(labels) => cells_of(labels, catalogue),
            None => [&row.predicted, &row.label_ids].map(|cell| unguard(cell).to_owned()),
        };
        let status = status_of(&row, learned, catalogue);
        statuses.push(status);
        push_row(&mut table, separator, [unguard(&row.id), &labels, &ids, status].iter());
    }
    warn_of_unfinished(&statuses);
    Ok(table)
}

fn status_of(row: &QueueRow, learned: Option<&[u32]>, catalogue: &Catalogue) -> &'static str {
    let concepts = catalogue.concepts.as_ref();
    let is_unknown = |&label: &u32| concepts.is_some_and(|it| it.id_of(label).is_none());
    match learned {
        Some(labels) if labels.iter().any(is_unknown) => UNKNOWN_LABEL,
        Some(_) => "reviewed",
        None if row.status == "accepted" => "accepted",
        None => NOT_REVIEWED,
    }
}

fn warn_of_unfinished(statuses: &[&str]) {
    for (status, advice) in [
        (
            NOT_REVIEWED,
            "still wait for review; if you reviewed them, put the saved file among the corrections and run make",
        ),
        (
            UNKNOWN_LABEL,
            "have a label that the vocabulary lacks; mend it in the saved file and run make",
        ),
    ] {
        let documents = statuses.iter().filter(|&&it| it == status).count();
        if documents > 0 {
            log::warn!("{documents} documents {advice}; their status is '{status}'");
        }
    }
}

/// Their names, and their ids if there is a vocabulary.
fn cells_of(labels: &[u32], catalogue: &Catalogue) -> [String; 2] {
    let names = labels.iter().map(|&label| catalogue.labels[label as usize].as_str());
    let ids = labels.iter().filter_map(|&label| catalogue.concepts.as_ref()?.id_of(label));
    [label_cell(&Vec::from_iter(names)), label_cell(&Vec::from_iter(ids))]
}
