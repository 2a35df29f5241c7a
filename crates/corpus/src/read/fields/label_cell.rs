//! The ways in which a list of labels is written in one field.

use std::str::Chars;

use serde_json::Value;

use crate::record::Record;
use crate::refusal::Refusal;

/// Unless the recipe says otherwise, a comma is part of a label.
const SEPARATORS: [char; 3] = [';', '|', '\n'];
const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// Adds a field's labels to a record. An empty list makes it a negative example.
pub(crate) fn read(
    value: Value,
    separator: Option<&str>,
    record: &mut Record,
) -> Result<(), Refusal> {
    match value {
        Value::Null => {}
        Value::Array(items) => add_list(items, record)?,
        Value::String(cell) => match printed_list(cell.trim()) {
            Some(items) => add_list(items, record)?,
            None => add_separated(&cell, separator, record),
        },
        Value::Number(_) | Value::Bool(_) => record.add_label_path(&value.to_string()),
        Value::Object(_) => {
            return Err(Refusal::corrupt("its labels are an object, not a list of names"));
        }
    }
    Ok(())
}

/// The labels in a cell such as `a; b` or `['a', 'b']`.
pub fn labels_in_cell(cell: &str) -> Result<Vec<String>, Refusal> {
    let mut record = Record::default();
    read(cell.into(), None, &mut record)?;
    Ok(record.labels.unwrap_or_default())
}

fn add_list(items: Vec<Value>, record: &mut Record) -> Result<(), Refusal> {
    record.labels.get_or_insert_default();
    for item in items {
        match item {
            Value::String(path) => record.add_label_path(&path),
            Value::Number(_) | Value::Bool(_) => record.add_label_path(&item.to_string()),
            other => match subject_in(&other) {
                Some(subject) => record.labels.get_or_insert_default().push(subject.into()),
                None => return Err(Refusal::corrupt("its labels are not a list of names")),
            },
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
            Some(separator) => part.split(separator).for_each(|label| record.add_label_path(label)),
            None => record.add_label_path(part),
        }
    }
}

/// Annif's JSON gives a subject as an object with its URI or its term.
fn subject_in(item: &Value) -> Option<&str> {
    item.get("uri").or_else(|| item.get("label"))?.as_str()
}

/// Annif parts URIs by spaces, and may put each between `<` and `>`. `None` for any other cell.
pub(crate) fn addresses_in(cell: &str) -> Option<Vec<String>> {
    if !cell.contains("://") && !cell.contains("<urn:") {
        return None;
    }
    let address = |word: &str| {
        let bracketed = word.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let is_bare = word.matches("://").count() == 1 && !word.contains([';', '|', ',']);
        let address = bracketed.or(is_bare.then_some(word))?;
        (!address.contains(['<', '>'])).then(|| address.to_owned())
    };
    cell.split_whitespace().map(address).collect()
}

/// A JSON list, or a list, tuple or set as Python or NumPy prints it.
fn printed_list(cell: &str) -> Option<Vec<Value>> {
    let between = |(open, close): (char, char)| cell.strip_prefix(open)?.strip_suffix(close);
    let inside = BRACKETS.into_iter().find_map(between)?;
    if let Ok(Value::Array(items)) = serde_json::from_str(cell) {
        return Some(items);
    }
    let mut items = Vec::new();
    let mut characters = inside.chars();
    while let Some(opening) = characters.find(|&c| c != ',' && !c.is_whitespace()) {
        items.push(quoted(opening, &mut characters)?.into());
    }
    Some(items)
}

/// Reads up to the quote that closes `opening`.
fn quoted(opening: char, characters: &mut Chars) -> Option<String> {
    let closing = match opening {
        '\'' | '"' => opening,
        '‘' => '’',
        '“' => '”',
        _ => return None,
    };
    let mut item = String::new();
    loop {
        match characters.next()? {
            '\\' => item.push(escaped(characters)?),
            character if character == closing => return Some(item),
            character => item.push(character),
        }
    }
}

/// Reads what follows a backslash.
fn escaped(characters: &mut Chars) -> Option<char> {
    let length = match characters.next()? {
        'x' => 2,
        'u' => 4,
        'n' | 'r' | 't' => return Some(' '),
        other => return Some(other),
    };
    let digits: String = characters.take(length).collect();
    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
}
