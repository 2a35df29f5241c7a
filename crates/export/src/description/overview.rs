//! The facts that any artifact has, as text or as JSON.

use std::path::Path;

use lexcat_artifact::{Artifact, Kind, Provenance};
use lexcat_corpus::Corpus;
use lexcat_evaluation::report::{Report, ReportSection};
use lexcat_model::Model;
use serde_json::{Map, Value, json};

use super::titled::TitledTable;
use super::{corpus, model};
use crate::error::Result;

/// What an artifact holds, and how it came to be.
pub struct Description {
    name: String,
    /// An object: the file's own facts, and then its summary.
    facts: Value,
    tables: Vec<TitledTable>,
    provenance: Provenance,
}

impl Description {
    /// Reads every block, so that a file that has a description is whole.
    pub fn of_file(path: &Path) -> Result<Self> {
        let artifact = Artifact::open_any(path)?;
        artifact.verify()?;
        let tables = match artifact.kind {
            Kind::Corpus => corpus::tables(&Corpus::open(path)?.catalogue),
            Kind::Model => model::tables(&Model::open(path)?),
            _ => Vec::new(),
        };
        let facts = facts(&artifact)?;
        Ok(Self { name: artifact.name, facts, tables, provenance: artifact.provenance })
    }

    /// With every row of every table.
    pub fn to_json(&self) -> Value {
        let mut all = self.facts.clone();
        all["settings"] = json!(self.provenance.settings);
        all["inputs"] = json!(self.provenance.inputs);
        for titled in &self.tables {
            all[titled.key()] = titled.table.to_json();
        }
        all
    }

    /// Tables are cut at `most_rows`.
    pub fn into_text(self, most_rows: usize) -> String {
        let mut sections = vec![listed(&self.name, &self.facts)];
        for TitledTable { title, table } in self.tables {
            if !table.is_empty() {
                sections.push(ReportSection::new(title).table(table));
            }
        }
        if !self.provenance.inputs.is_empty() {
            sections.push(listed("Made from", &json!(self.provenance.inputs)));
        }
        sections.push(listed("Settings", &json!(self.provenance.settings)));
        Report { title: String::new(), overview: Vec::new(), sections, provenance: Vec::new() }
            .to_text(most_rows)
    }
}

fn facts(artifact: &Artifact) -> Result<Value> {
    let mut facts = json!({
        "holds": artifact.kind.name(),
        "format_version": artifact.version,
        "bytes": artifact.bytes,
        "digest": artifact.digest.to_string(),
    });
    for (key, value) in artifact.summary::<Map<String, Value>>()? {
        facts[key] = value;
    }
    Ok(facts)
}

fn listed(title: &str, object: &Value) -> ReportSection {
    ReportSection { notes: key_value_lines(object), ..ReportSection::new(title) }
}

/// `key: value` for each key that has a value.
fn key_value_lines(object: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for (key, value) in object.as_object().into_iter().flatten() {
        let text = match value {
            Value::Null => continue,
            Value::Object(inner) if inner.is_empty() => continue,
            Value::Object(_) => format!("({})", key_value_lines(value).join(", ")),
            Value::String(text) => text.clone(),
            _ => value.to_string(),
        };
        lines.push(format!("{key}: {text}"));
    }
    lines
}
