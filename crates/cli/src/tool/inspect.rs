//! Describing any artifact.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_artifact::{Artifact, FORMAT_VERSION, Kind};
use lexcat_corpus::{Corpus, Profile};
use lexcat_evaluation::report::{Cell, Report, Section, Table};
use lexcat_model::Model;
use serde_json::{Value, json};

use crate::output;

const TOP_TERMS: usize = 8;

#[derive(clap::Args)]
pub struct Inspect {
    /// Any file that a lexcat stage wrote
    file: PathBuf,
    /// Print JSON, with every row of every table
    #[arg(long)]
    json: bool,
    /// The most rows to show of each table
    #[arg(long, value_name = "N", default_value_t = 40)]
    rows: usize,
}

impl Inspect {
    pub fn run(&self) -> Result<()> {
        let artifact = Artifact::open_any(&self.file)?;
        artifact.verify()?;
        let tables = match artifact.kind {
            Kind::Corpus => corpus_tables(&Corpus::open(&self.file)?),
            Kind::Model => model_tables(&Model::open(&self.file)?),
            _ => Vec::new(),
        };
        let mut facts = json!({ "holds": artifact.kind.name(), "format_version": FORMAT_VERSION, "bytes": artifact.bytes, "digest": artifact.digest.to_string() });
        for (key, value) in artifact.summary::<serde_json::Map<_, _>>()? {
            facts[key] = value;
        }
        if self.json {
            facts["settings"] = json!(artifact.provenance.settings);
            facts["inputs"] = json!(artifact.provenance.inputs);
            for (title, table) in tables {
                facts[title.to_lowercase().replace(' ', "_")] = table.to_json();
            }
            return output::print(&output::pretty(&facts)?);
        }
        let listed = |title: &str, value: &Value| Section {
            notes: entries(value).collect(),
            ..Section::new(title)
        };
        let mut sections = vec![listed(&self.file.to_string_lossy(), &facts)];
        sections.extend(
            tables
                .into_iter()
                .filter(|(_, table)| !table.is_empty())
                .map(|(title, table)| Section::new(title).table(table)),
        );
        sections.extend(
            (!artifact.provenance.inputs.is_empty())
                .then(|| listed("Made from", &json!(artifact.provenance.inputs))),
        );
        sections.push(listed("Settings", &json!(artifact.provenance.settings)));
        output::print(
            &Report { title: String::new(), sections, provenance: Vec::new() }.to_text(self.rows),
        )
    }
}

fn entries(object: &Value) -> impl Iterator<Item = String> {
    let set = object.as_object().into_iter().flatten().filter(|(_, value)| {
        !value.is_null() && value.as_object().is_none_or(|inner| !inner.is_empty())
    });
    set.map(|(key, value)| match value {
        Value::String(text) => format!("{key}: {text}"),
        Value::Object(_) => format!("{key}: ({})", entries(value).collect::<Vec<_>>().join(", ")),
        _ => format!("{key}: {value}"),
    })
}

fn corpus_tables(corpus: &Corpus) -> Vec<(&'static str, Table)> {
    let (catalogue, profile) = (&corpus.catalogue, Profile::of(&corpus.catalogue));
    let (documents, name) =
        (&catalogue.documents, |label: u32| Cell::from(&catalogue.labels[label as usize]));
    let mut lengths: Vec<u64> =
        documents.iter().map(|document| document.text_bytes.into()).collect();
    lengths.sort_unstable();
    let dates = || documents.iter().filter_map(|document| document.date);
    let mut sizes = vec![
        vec!["bytes in the shortest text".into(), lengths[0].into()],
        vec!["bytes in the median text".into(), lengths[lengths.len() / 2].into()],
        vec!["bytes in the longest text".into(), lengths[lengths.len() - 1].into()],
        vec![
            "documents with marked sections".into(),
            documents.iter().filter(|document| document.has_sections).count().into(),
        ],
        vec![
            "documents with a parent label but none of its children".into(),
            profile.parent_only.into(),
        ],
        vec![
            "documents with a duplicate text".into(),
            profile.duplicates.iter().map(|group| group.len() - 1).sum::<usize>().into(),
        ],
    ];
    sizes.extend(dates().min().zip(dates().max()).map(|(first, last)| {
        vec![Cell::Text(format!("documents dated, from {first} to {last}")), dates().count().into()]
    }));
    let most = profile.histogram.first().map_or(1, |&(_, count)| count);
    let bar = |&(label, count): &(u32, usize)| {
        vec![name(label), count.into(), Cell::Text("#".repeat((30 * count).div_ceil(most)))]
    };
    let ids = |group: &Vec<usize>| {
        vec![
            group.len().into(),
            Cell::Text(
                group.iter().map(|&at| documents[at].id.as_str()).collect::<Vec<_>>().join(", "),
            ),
        ]
    };
    let pairs = |pairs: &[(u32, u32)]| {
        pairs.iter().map(|&(first, second)| vec![name(first), name(second)]).collect::<Vec<_>>()
    };
    vec![
        ("Sizes", Table::new(["what", "count"], sizes)),
        (
            "Label histogram",
            Table::new(["label", "documents", "bar"], profile.histogram.iter().map(bar)),
        ),
        (
            "Labels per document",
            Table::new(
                ["labels", "documents"],
                profile
                    .labels_per_document
                    .iter()
                    .map(|(&labels, &count)| vec![labels.into(), count.into()]),
            ),
        ),
        ("Duplicate texts", Table::new(["documents", "ids"], profile.duplicates.iter().map(ids))),
        (
            "Labels that imply another",
            Table::new(["label", "always with"], pairs(&profile.implications)),
        ),
        ("Hierarchy", Table::new(["child", "parent"], pairs(&catalogue.parents))),
        (
            "Merged spellings",
            Table::new(
                ["spelling", "label"],
                catalogue
                    .merges
                    .iter()
                    .map(|(spelling, label)| vec![spelling.into(), name(*label)]),
            ),
        ),
    ]
}

fn model_tables(model: &Model) -> Vec<(&'static str, Table)> {
    let mut labels: Vec<_> =
        model.labels.iter().zip(&model.label_sizes).zip(model.top_terms(TOP_TERMS)).collect();
    labels.sort_by_key(|((_, size), _)| std::cmp::Reverse(**size));
    let rows = labels.into_iter().map(|((name, &size), terms)| {
        vec![
            name.into(),
            u64::from(size).into(),
            Cell::Text(terms.iter().map(|term| term.0).collect::<Vec<_>>().join(", ")),
        ]
    });
    vec![("Top terms", Table::new(["label", "documents", "terms"], rows))]
}
