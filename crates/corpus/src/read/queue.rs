//! The rows of a review queue, and of a table of just ids and labels.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{Gathered, Role, numbered};
use super::label_cell;
use crate::record::{Origin, Refusal};
use crate::spreadsheet::unguard;
use crate::{IngestSettings, Record, TextChoice, TextField, label_key};

/// What people, and the tick boxes of spreadsheets, write for "not checked", as label keys.
const DENIALS: [&str; 15] = [
    "", "no", "n", "nee", "neen", "nao", "nein", "false", "onwaar", "falso", "falsch", "0", "0.0",
    "0,0", "☐",
];

pub fn record(
    mut row: Gathered,
    number: u64,
    settings: &IngestSettings,
) -> Result<Record, Refusal> {
    let digest = row.take_text(Role::Digest)?;
    let digest = u64::from_str_radix(digest.trim_start_matches(['x', 'X']), 16).ok();
    let mut record = Record {
        id: unguard(&row.take_text(Role::Id)?).to_owned(),
        text: unguard(&row.take_text(Role::Text)?).to_owned(),
        // The queue holds whichever text predict chose.
        field: match settings.text {
            TextChoice::Auto | TextChoice::Full => TextField::FullText,
            TextChoice::Summary => TextField::Summary,
            TextChoice::Both => TextField::Both,
        },
        date: row.written_date(settings)?,
        ..Record::default()
    };
    if settings.for_prediction {
        return Ok(numbered(record.with_text()?, number));
    }
    record.origin = Origin::Correction(digest);
    record = numbered(record, number);

    let cell = row.take_text(Role::Labels)?;
    let cell = unguard(&cell);
    let has_prediction = row.has(Role::Predicted);
    let predicted = row.take_text(Role::Predicted)?;
    let is_unchanged = has_prediction && label_keys(cell)? == label_keys(unguard(&predicted))?;
    let is_changed = has_prediction && !is_unchanged;
    let is_checked = !row.has(Role::Checked) || is_check(&row.take_text(Role::Checked)?, settings);
    if !is_checked && !is_changed {
        record.origin = Origin::Unchecked(digest);
        // Its text is not needed, but without a digest only that tells which document it is.
        if digest.is_some() {
            record.text = String::new();
        }
    } else if settings.is_placeholder(cell) {
        record.origin = Origin::Placeholder(digest);
        record.labels = Some(vec![cell.to_owned()]);
    } else {
        // The model's own labels may hold the user's separator.
        let separator = settings.label_separator.as_deref().filter(|_| !is_unchanged);
        record.labels = Some(Vec::new());
        for value in [Value::from(cell)].into_iter().chain(row.take_more_labels(settings)) {
            label_cell::read(value, separator, &mut record)?;
        }
        record.add_law_area_parents();
    }
    Ok(record)
}

fn is_check(cell: &str, settings: &IngestSettings) -> bool {
    !DENIALS.contains(&label_key(cell).as_str()) && !settings.is_placeholder(cell)
}

/// A cell's labels, without their order, case and spacing.
fn label_keys(cell: &str) -> Result<BTreeSet<String>, Refusal> {
    let mut record = Record::default();
    label_cell::read(cell.into(), None, &mut record)?;
    let keys = record.labels.iter().flatten().map(|label| label_key(label));
    Ok(keys.filter(|key| !key.is_empty()).collect())
}
