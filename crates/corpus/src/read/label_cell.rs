//! The ways in which a list of labels is written in one field.

use serde_json::Value;

use crate::Record;
use crate::record::Refusal;

/// Adds a field's labels to a record. An empty list makes it a negative example.
pub fn read(value: Value, separator: Option<&str>, record: &mut Record) -> Result<(), Refusal> {
    match value {
        Value::Null => {}
        Value::Array(items) => {
            record.labels.get_or_insert_default();
            for item in items {
                match item {
                    Value::String(path) => record.add_label_path(&path),
                    Value::Number(_) | Value::Bool(_) => record.add_label_path(&item.to_string()),
                    _ => return Err(Refusal::corrupt("its labels are not a list of names")),
                }
            }
        }
        Value::String(cell) => match list(cell.trim()) {
            Some(items) => read(items, separator, record)?,
            None => {
                // Unless the recipe says otherwise, a comma is part of a label.
                let parts = cell
                    .split([';', '|', '\n'])
                    .flat_map(|part| part.split(separator.unwrap_or(";")));
                parts.for_each(|label| record.add_label_path(label));
            }
        },
        Value::Number(_) | Value::Bool(_) => record.add_label_path(&value.to_string()),
        Value::Object(_) => {
            return Err(Refusal::corrupt("its labels are an object, not a list of names"));
        }
    }
    Ok(())
}

/// A JSON list, or a list, tuple or set as Python or NumPy prints it.
fn list(cell: &str) -> Option<Value> {
    let mut brackets = [('[', ']'), ('(', ')'), ('{', '}')].into_iter();
    let inside = brackets.find_map(|(open, close)| cell.strip_prefix(open)?.strip_suffix(close))?;
    if let Ok(items @ Value::Array(_)) = serde_json::from_str(cell) {
        return Some(items);
    }
    let (mut items, mut characters) = (Vec::<String>::new(), inside.chars());
    while let Some(quote) = characters.find(|&c| c != ',' && !c.is_whitespace()) {
        let closing = match quote {
            '\'' | '"' => quote,
            '‘' => '’',
            '“' => '”',
            _ => return None,
        };
        let mut item = String::new();
        loop {
            match characters.next()? {
                '\\' => item.push(escaped(&mut characters)?),
                character if character == closing => break,
                character => item.push(character),
            }
        }
        items.push(item);
    }
    Some(items.into())
}

fn escaped(characters: &mut std::str::Chars) -> Option<char> {
    let digits = match characters.next()? {
        'x' => 2,
        'u' => 4,
        'n' | 'r' | 't' => return Some(' '),
        other => return Some(other),
    };
    char::from_u32(u32::from_str_radix(&characters.take(digits).collect::<String>(), 16).ok()?)
}
