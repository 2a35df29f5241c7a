//! Several fields for one role: a title and a body, or a column for each label.

use serde_json::Value;

use super::gathered::{Gathered, is_placeholder, join_paragraphs};
use super::label_cell::{self, LabelSyntax};
use super::names::{Field, Role, names_in};
use crate::read::table::check_mark::{is_no, is_yes};
use crate::record::Record;
use crate::refusal::Refusal;
use crate::settings::IngestSettings;
use crate::text::is_blank;

/// Offers the parts of the text, and those of the labels, as one field each.
pub(crate) fn join_parts(fields: &mut Gathered, settings: &IngestSettings) -> Result<(), Refusal> {
    let mut parts = std::mem::take(&mut fields.parts);
    parts.sort_by_key(|(field, _)| field.part);
    let (texts, labels): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|(field, _)| field.role == Role::Text);
    if !texts.is_empty() {
        fields.offer(Field::named(Role::Text), joined_text(texts)?.into());
    }
    if !labels.is_empty() && !settings.for_prediction {
        fields.offer(Field::named(Role::Labels), joined_labels(labels, settings)?);
    }
    Ok(())
}

fn joined_text(parts: Vec<(Field, Value)>) -> Result<String, Refusal> {
    let mut texts = Vec::new();
    for (_, value) in parts {
        texts.push(match value {
            Value::Null => continue,
            Value::String(text) => text,
            Value::Number(number) => number.to_string(),
            other => {
                join_paragraphs(&other).ok_or_else(|| Refusal::corrupt("its text is not text"))?
            }
        });
    }
    texts.retain(|text| !is_blank(text));
    Ok(texts.join("\n"))
}

/// A cell says yes or no to the label that its column is named for, or else it holds names.
fn joined_labels(parts: Vec<(Field, Value)>, settings: &IngestSettings) -> Result<Value, Refusal> {
    let columns: Vec<&str> =
        names_in(settings.label_field.as_deref().unwrap_or_default()).collect();
    let mut record = Record::default();
    for (field, value) in parts {
        let column = columns[field.part.unwrap_or_default()];
        let cell = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let number = label_cell::number_in(&value);
        if number == Some(1.0) || is_yes(&cell) {
            record.labels.get_or_insert_default().push(column.to_owned());
        } else if number == Some(0.0) || is_no(&cell) {
            record.labels.get_or_insert_default();
        } else if number.is_some() {
            return Err(Refusal::ambiguous(format!(
                "'{column}' holds {cell}, but a column for one label has 0 or 1; for labels that are numbers, name one column in ingest.label_field"
            )));
        } else if !is_placeholder(&value, settings) {
            label_cell::read(value, LabelSyntax::of(settings), &mut record)?;
        }
    }
    // As one cell, which is what a table of file names has.
    Ok(record.labels.map_or_default(|labels| Value::from(labels).to_string()).into())
}
