//! A record that is an object with fields inside fields, as in JSON and Parquet.

use serde_json::Value;

use super::gathered::{Gathered, Object};
use super::names::{Field, Fields, Role, key};
use super::to_record::to_record;
use super::{exports, label_cell};
use crate::read::rules::Rules;
use crate::record::Record;
use crate::refusal::Refusal;

/// `number` counts the records of a file.
pub(in crate::read) fn parse(
    mut object: Object,
    number: u64,
    rules: &Rules,
) -> Result<Record, Refusal> {
    for path in &rules.fields.paths {
        let steps: Vec<&str> = path.split('.').collect();
        if let Some(value) = member(&object, steps[0]).and_then(|it| follow(it, &steps[1..])) {
            object.insert(path.clone(), value);
        }
    }
    exports::flatten(&mut object, &rules.fields)?;
    rules.census.note(object.keys());

    let mut fields = Gathered::default();
    let mut nested = Vec::new();
    for (name, value) in object {
        let Some(field) = rules.fields.find(&name) else { continue };
        nested.extend(advice_on_nested(&name, field, &value).map(|refusal| (field, refusal)));
        fields.offer(field, value);
    }
    let is_needed = |field: Field| {
        let is_idle = field.role == Role::Labels && rules.settings.for_prediction;
        !is_idle && fields.field(field.role) == Some(field)
    };
    match nested.into_iter().find(|(field, _)| is_needed(*field)) {
        Some((_, refusal)) => Err(refusal),
        None => to_record(fields, number, rules.settings),
    }
}

/// Whether a field of that name may matter, so that a reader of columns must read it.
pub(in crate::read) fn is_wanted(name: &str, fields: &Fields) -> bool {
    fields.find(name).is_some() || fields.begins_a_path(name) || exports::NAMES.contains(&name)
}

fn member<'a>(object: &'a Object, name: &str) -> Option<&'a Value> {
    let is_called = |(own, _): &(&String, &Value)| key(own) == key(name);
    object.get(name).or_else(|| object.iter().find(is_called).map(|(_, value)| value))
}

/// In a list, a number picks an item, and a name is followed in every item.
fn follow(value: &Value, steps: &[&str]) -> Option<Value> {
    let Some((step, rest)) = steps.split_first() else { return Some(value.clone()) };
    match (value, step.parse::<usize>()) {
        (Value::Object(object), _) => follow(member(object, step)?, rest),
        (Value::Array(items), Ok(at)) => follow(items.get(at)?, rest),
        (Value::Array(items), Err(_)) => {
            let as_items = |found| match found {
                Value::Array(items) => items,
                other => vec![other],
            };
            Some(items.iter().filter_map(|item| follow(item, steps)).flat_map(as_items).collect())
        }
        _ => None,
    }
}

/// For a text in several languages, or labels at several levels.
fn advice_on_nested(name: &str, field: Field, value: &Value) -> Option<Refusal> {
    let object = value.as_object()?;
    let option = match field.role {
        Role::Text => "--text-field",
        Role::Labels if !label_cell::holds_labels(object) => "--label-field",
        _ => return None,
    };
    let first = object.keys().next()?;
    if object.keys().all(|row| row.parse::<u64>().is_ok()) {
        return Some(Refusal::corrupt(
            "it holds whole columns; from pandas, write orient='records'",
        ));
    }
    Some(Refusal::corrupt(format!(
        "its '{name}' has fields of its own; name one, as in {option} {name}.{first}"
    )))
}
