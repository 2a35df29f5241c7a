//! The exports of annotation tools, each known by the keys that its documentation fixes and
//! rewritten as a plain record.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::gathered::Object;
use super::label_cell;
use super::names::{Fields, Role};
use crate::digest::{queue_digest, text_digest};
use crate::record::Record;
use crate::refusal::Refusal;

/// The keys that are looked at here, besides the usual names.
pub(super) const NAMES: [&str; 6] =
    ["options", "annotations", "completions", "answer", "accept", "row"];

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

/// Moves an inner object's fields up, where their names are free.
fn lift(object: &mut Object, name: &str) {
    if object.get(name).is_some_and(Value::is_object)
        && let Some(Value::Object(inner)) = object.remove(name)
    {
        for (name, value) in inner {
            object.entry(name).or_insert(value);
        }
    }
}

/// A task has what was imported in `data`, and what each person chose in `annotations`.
fn label_studio(task: &mut Object, fields: &Fields) -> Result<(), Refusal> {
    let Some(Value::Object(data)) = task.get("data") else { return Ok(()) };
    let mut texts = data.values().filter(|value| value.is_string());
    let only_text = texts.next().filter(|_| texts.next().is_none()).cloned();
    lift(task, "data");
    let annotations = task.get("annotations").or(task.get("completions")).cloned();
    let Some(Value::Array(annotations)) = annotations else { return Ok(()) };
    if let Some(text) = only_text.filter(|_| !has_text(task, fields)) {
        task.insert("text".into(), text);
    }

    let results = annotations.iter().filter_map(|it| it["result"].as_array()).flatten();
    let questions: BTreeSet<&str> = results.filter(|it| is_choice(it)).map(question_of).collect();
    // Labels that were imported with a task are often a model's guesses.
    task.insert("labels".into(), agreed_choices(&annotations, "")?.into());
    for &question in &questions {
        let choices = Value::from(agreed_choices(&annotations, question)?);
        task.insert("labels".into(), choices.clone());
        task.insert(question.into(), choices);
    }
    match Vec::from_iter(questions)[..] {
        [first, second, ..] if fields.names_no_labels => Err(Refusal::ambiguous(format!(
            "it has answers to '{first}' and to '{second}'; name what to learn, as in --label-field {first}"
        ))),
        _ => Ok(()),
    }
}

fn is_choice(result: &Value) -> bool {
    let is_of_passage = result["value"].get("start").is_some();
    (result["type"] == "choices" || result["type"] == "taxonomy") && !is_of_passage
}

fn question_of(result: &Value) -> &str {
    result["from_name"].as_str().unwrap_or("labels")
}

/// The choices of at least half of the annotations, or of those marked as ground truth.
fn agreed_choices(annotations: &[Value], question: &str) -> Result<Option<Vec<String>>, Refusal> {
    let has_truth = annotations.iter().any(|it| it["ground_truth"] == true);
    let counts =
        |it: &&Value| it["was_cancelled"] != true && (!has_truth || it["ground_truth"] == true);
    let mut voters = 0;
    let mut votes = BTreeMap::<String, usize>::new();
    for annotation in annotations.iter().filter(counts) {
        let Some(mut choices) = choices_in(annotation, question)? else { continue };
        choices.sort_unstable();
        choices.dedup();
        voters += 1;
        choices.into_iter().for_each(|choice| *votes.entry(choice).or_default() += 1);
    }
    votes.retain(|_, count| 2 * *count >= voters);
    Ok((voters > 0).then(|| votes.into_keys().collect()))
}

/// `None` for an annotation that only marks passages, or answers other questions.
fn choices_in(annotation: &Value, question: &str) -> Result<Option<Vec<String>>, Refusal> {
    let Some(results) = annotation["result"].as_array() else { return Ok(None) };
    let mut record = Record { labels: results.is_empty().then(Vec::new), ..Record::default() };
    for result in results.iter().filter(|it| is_choice(it) && question_of(it) == question) {
        if let Some(value) = result["value"].as_object() {
            label_cell::add_object(value, &mut record)?;
        }
    }
    Ok(record.labels)
}

/// The `answer` says whether a task's one `label` applies, or whether its choices in `accept` count.
fn prodigy(task: &mut Object) {
    let Some(answer) = task.get("answer").and_then(Value::as_str) else { return };
    let options = task.get("options").and_then(Value::as_array).map_or(&[][..], |it| it);
    let name_of = |id: &Value| {
        let numbered = options.iter().find(|option| id.is_number() && option["id"] == *id);
        numbered.and_then(|option| option.get("text")).unwrap_or(id).clone()
    };
    let choices = task.get("accept").and_then(Value::as_array);
    let choices: Option<Value> = choices.map(|ids| ids.iter().map(name_of).collect());
    let labels = match (answer, choices.as_ref(), task.get("label")) {
        ("accept", Some(labels), _) | ("accept", None, Some(labels)) => labels.clone(),
        ("reject", None, Some(_)) => Value::Array(Vec::new()),
        ("reject" | "ignore", ..) => Value::Null,
        _ => return,
    };
    // The user may have named either field.
    for name in ["label", "accept"] {
        task.insert(name.into(), labels.clone());
    }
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
