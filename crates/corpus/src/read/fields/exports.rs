//! The exports of annotation tools, each known by the keys that its documentation fixes and
//! rewritten as a plain record.

use std::collections::BTreeMap;

use serde_json::Value;

use super::gathered::Object;
use super::label_cell;
use super::names::{Fields, Role};
use crate::digest::{queue_digest, text_digest};
use crate::record::Record;
use crate::refusal::Refusal;

/// The keys that are looked at here, besides the usual names.
pub(super) const NAMES: [&str; 5] = ["annotations", "completions", "answer", "accept", "row"];

/// Leaves any other record as it is.
pub(super) fn flatten(object: &mut Object, fields: &Fields) -> Result<(), Refusal> {
    if object.contains_key("row_idx") {
        // Hugging Face's service for rows.
        lift(object, "row");
    }
    label_studio(object, fields)?;
    prodigy(object);
    doccano(object, fields);
    Ok(())
}

pub(in crate::read) fn has_text(object: &Object, fields: &Fields) -> bool {
    object
        .keys()
        .any(|name| fields.has_role(name, Role::Text) || fields.has_role(name, Role::Summary))
}

/// Moves an inner object's fields up.
fn lift(object: &mut Object, name: &str) {
    if object.get(name).is_some_and(Value::is_object)
        && let Some(Value::Object(inner)) = object.remove(name)
    {
        object.extend(inner);
    }
}

/// A task has what was imported in `data`, and what each person chose in `annotations`.
fn label_studio(task: &mut Object, fields: &Fields) -> Result<(), Refusal> {
    let Some(Value::Object(data)) = task.get("data") else { return Ok(()) };
    let annotations = task.get("annotations").or(task.get("completions"));
    let annotations = annotations.and_then(Value::as_array);
    let labels = annotations.map(|all| agreed_choices(all)).transpose()?;
    let mut texts = data.values().filter(|value| value.is_string());
    let only_text = texts.next().filter(|_| texts.next().is_none() && labels.is_some()).cloned();

    lift(task, "data");
    if let Some(text) = only_text.filter(|_| !has_text(task, fields)) {
        task.insert("text".into(), text);
    }
    // Where nobody has annotated it, labels that were imported with it stay.
    if let Some(labels) = labels.flatten() {
        task.insert("labels".into(), labels.into());
    }
    Ok(())
}

/// The choices of at least half of the annotations, or of those marked as ground truth.
fn agreed_choices(annotations: &[Value]) -> Result<Option<Vec<String>>, Refusal> {
    let has_truth = annotations.iter().any(|it| it["ground_truth"] == true);
    let counts =
        |it: &&Value| it["was_cancelled"] != true && (!has_truth || it["ground_truth"] == true);
    let mut voters = 0;
    let mut votes = BTreeMap::<String, usize>::new();
    for annotation in annotations.iter().filter(counts) {
        let Some(mut choices) = choices_in(annotation)? else { continue };
        choices.sort_unstable();
        choices.dedup();
        voters += 1;
        choices.into_iter().for_each(|choice| *votes.entry(choice).or_default() += 1);
    }
    votes.retain(|_, count| 2 * *count >= voters);
    Ok((voters > 0).then(|| votes.into_keys().collect()))
}

/// `None` for an annotation that only marks passages.
fn choices_in(annotation: &Value) -> Result<Option<Vec<String>>, Refusal> {
    let Some(results) = annotation["result"].as_array() else { return Ok(None) };
    let mut record = Record { labels: results.is_empty().then(Vec::new), ..Record::default() };
    for result in results.iter().filter(|it| it["type"] == "choices" || it["type"] == "taxonomy") {
        if let Some(value) = result["value"].as_object().filter(|it| !it.contains_key("start")) {
            label_cell::add_object(value, &mut record)?;
        }
    }
    Ok(record.labels)
}

/// The `answer` says whether a task's one `label` applies, or whether its choices in `accept` count.
fn prodigy(task: &mut Object) {
    let Some(answer) = task.get("answer").and_then(Value::as_str) else { return };
    let choices = task.get("accept").filter(|choices| choices.is_array());
    let labels = match (answer, choices, task.get("label")) {
        ("accept", Some(labels), _) | ("accept", None, Some(labels)) => labels.clone(),
        ("reject", None, Some(_)) => Value::Array(Vec::new()),
        ("reject" | "ignore", ..) => Value::Null,
        _ => return,
    };
    task.insert("labels".into(), labels);
    // A text comes again for each label that was asked about, and is one document.
    if let Some(text) = task.get("text").and_then(Value::as_str) {
        let id = format!("{:016x}", queue_digest(text_digest(text)));
        task.entry("id").or_insert(id.into());
    }
}

/// Its older releases call the text `data`.
fn doccano(object: &mut Object, fields: &Fields) {
    let is_export =
        object.get("data").is_some_and(Value::is_string) && object.contains_key("label");
    if is_export
        && !has_text(object, fields)
        && let Some(text) = object.remove("data")
    {
        object.insert("text".into(), text);
    }
}
