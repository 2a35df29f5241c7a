//! The ways in which a list of labels is written in one field.

use serde_json::{Map, Value};

use super::printed_list;
use crate::address::without_brackets;
use crate::record::Record;
use crate::refusal::Refusal;
use crate::settings::IngestSettings;

/// Unless the recipe says otherwise, a comma is part of a label.
const SEPARATORS: [char; 3] = [';', '|', '\n'];
/// From this score on, spaCy counts a category as true.
const EVEN_CHANCE: f64 = 0.5;

/// What the user has said about label cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct LabelSyntax<'a> {
    pub separator: Option<&'a str>,
    pub has_vectors: bool,
}

impl<'a> LabelSyntax<'a> {
    pub fn of(settings: &'a IngestSettings) -> Self {
        Self { separator: settings.label_separator.as_deref(), has_vectors: settings.label_vectors }
    }
}

/// Adds a field's labels to a record. An empty list makes it a negative example.
pub(crate) fn read(value: Value, syntax: LabelSyntax, record: &mut Record) -> Result<(), Refusal> {
    match value {
        Value::Null => {}
        Value::Array(items) => add_list(items, syntax, record)?,
        Value::String(cell) => match printed_list::parse(cell.trim()) {
            Some(Value::Object(empty)) if empty.is_empty() => add_list(Vec::new(), syntax, record)?,
            Some(list) => read(list, syntax, record)?,
            None => add_separated(&cell, syntax.separator, record),
        },
        Value::Number(_) | Value::Bool(_) => record.add_label_path(&value.to_string()),
        Value::Object(object) => add_object(&object, record)?,
    }
    Ok(())
}

/// The labels in a cell such as `a; b` or `['a', 'b']`.
pub fn labels_in_cell(cell: &str) -> Result<Vec<String>, Refusal> {
    let mut record = Record::default();
    read(cell.into(), LabelSyntax::default(), &mut record)?;
    Ok(record.labels.unwrap_or_default())
}

fn add_list(items: Vec<Value>, syntax: LabelSyntax, record: &mut Record) -> Result<(), Refusal> {
    let labels = record.labels.get_or_insert_default();
    if let Some(flags) = as_vector(&items, syntax)? {
        let places = flags.iter().enumerate().filter(|(_, flag)| **flag);
        labels.extend(places.map(|(place, _)| place.to_string()));
        return Ok(());
    }
    for item in items {
        match item {
            Value::String(path) => record.add_label_path(&path),
            Value::Number(_) | Value::Bool(_) => record.add_label_path(&item.to_string()),
            Value::Object(object) => add_object(&object, record)?,
            _ => return Err(not_names()),
        }
    }
    Ok(())
}

/// Some programs write numbers as text.
pub(super) fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok().filter(|it: &f64| it.is_finite()))
}

fn not_names() -> Refusal {
    Refusal::corrupt("its labels are not a list of names")
}

/// No list of label numbers has one twice, so three zeros and ones are a vector. Two may be either.
fn as_vector(items: &[Value], syntax: LabelSyntax) -> Result<Option<Vec<bool>>, Refusal> {
    let flag = |item: &Value| {
        let number = number_in(item).filter(|&it| it == 0.0 || it == 1.0);
        item.as_bool().or(number.map(|it| it == 1.0))
    };
    let Some(flags) = items.iter().map(flag).collect::<Option<Vec<bool>>>() else {
        return Ok(None);
    };
    let are_whole_numbers = items.iter().all(|item| item.is_u64() || item.is_string());
    match flags[..] {
        _ if syntax.has_vectors => Ok(Some(flags)),
        [] | [_] => Ok(None),
        [first, second] if are_whole_numbers && first == second => Err(Refusal::ambiguous(
            "its labels are the same number twice; if such lists have a 0 or 1 for each label, set ingest.label_vectors=true",
        )),
        [_, _] if are_whole_numbers => Ok(None),
        _ => Ok(Some(flags)),
    }
}

/// Whether an object is one of those that [`read`] knows.
pub(super) fn holds_labels(object: &Map<String, Value>) -> bool {
    add_object(object, &mut Record::default()).is_ok()
}

/// Annif's subjects, Label Studio's choices and taxonomies, and spaCy's scores by name.
pub(super) fn add_object(object: &Map<String, Value>, record: &mut Record) -> Result<(), Refusal> {
    let text = |name: &str| object.get(name).and_then(Value::as_str);
    let list = |name: &str| object.get(name).and_then(Value::as_array);
    let is_span = object.contains_key("start") || object.contains_key("start_offset");
    if is_span {
        return Err(Refusal::corrupt("its labels mark passages, and not the whole text"));
    }
    if let Some(subject) = text("uri").or(text("label")) {
        record.labels.get_or_insert_default().push(subject.into());
    } else if let (Some(number), true) = (object.get("label"), object.contains_key("user")) {
        // The first releases of doccano give only a label's number.
        record.add_label_path(&number.to_string());
    } else if let Some(choices) = list("choices") {
        let names = choices.iter().map(|name| name.as_str().map(str::to_owned));
        let names: Vec<String> = names.collect::<Option<_>>().ok_or_else(not_names)?;
        record.labels.get_or_insert_default().extend(names);
    } else if let Some(paths) = list("taxonomy") {
        for path in paths {
            let steps = path.as_array().ok_or_else(not_names)?.iter().filter_map(Value::as_str);
            record.add_label_path(&Vec::from_iter(steps).join(";"));
        }
    } else {
        for (name, score) in object {
            let is_true = score.as_bool().or(number_in(score).map(|it| it >= EVEN_CHANCE));
            let is_true = is_true.ok_or_else(not_names)?;
            record.labels.get_or_insert_default().extend(is_true.then(|| name.clone()));
        }
    }
    Ok(())
}

fn add_separated(cell: &str, separator: Option<&str>, record: &mut Record) {
    if let Some(addresses) = addresses_in(cell) {
        record.labels.get_or_insert_default().extend(addresses);
        return;
    }
    for part in cell.split(SEPARATORS) {
        match separator {
            Some("#") => between_hashes(part).for_each(|label| record.add_label_path(label)),
            Some(separator) => part.split(separator).for_each(|label| record.add_label_path(label)),
            None => record.add_label_path(part),
        }
    }
}

/// Parts `C##tax` into `C#` and `tax`: only a `#` before another label parts anything.
pub(crate) fn between_hashes(cell: &str) -> impl Iterator<Item = &str> {
    let parts = |&at: &usize| at > 0 && cell[at + 1..].starts_with(|next| next != '#');
    let ends = cell.match_indices('#').map(|(at, _)| at).filter(parts).chain([cell.len()]);
    let mut start = 0;
    ends.map(move |end| &cell[std::mem::replace(&mut start, end + 1)..end])
}

/// Annif parts URIs by spaces, and may put each between `<` and `>`. `None` for any other cell.
pub(crate) fn addresses_in(cell: &str) -> Option<Vec<String>> {
    if !cell.contains("://") && !cell.contains("<urn:") {
        return None;
    }
    let address = |word: &str| {
        let bracketed = Some(without_brackets(word)).filter(|&inner| inner != word);
        let is_bare = word.matches("://").count() == 1 && !word.contains([';', '|', ',']);
        let address = bracketed.or(is_bare.then_some(word))?;
        (!address.contains(['<', '>'])).then(|| address.to_owned())
    };
    cell.split_whitespace().map(address).collect()
}
