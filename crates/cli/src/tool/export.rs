//! Every artifact as text that other programs read. docs/formats.md describes each.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use lexcat_annotation::{Annotations, TEXTS_FOR_TAGGER, Tagger, export_texts, write_conllu};
use lexcat_artifact::{Artifact, Kind, map_in_order};
use lexcat_corpus::{Corpus, Section};
use lexcat_features::{Counts, Family, Space};
use lexcat_model::{HeldOut, Model, Task};
use lexcat_output::OutputFolder;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::kinds::{EXPORT, EXPORTED_CORPUS};
use crate::study::SavedResult;
use crate::{Common, output, usage};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form"))]
pub struct Export {
    /// Any file that a lexcat stage wrote
    file: PathBuf,
    /// Of a corpus: write a text file a document into DIR, or with -, print the texts with end marks
    #[arg(long, group = "form", value_name = "DIR")]
    for_tagger: Option<PathBuf>,
    /// Of counts: print each column's number, family and term
    #[arg(long, group = "form")]
    terms: bool,
    /// Of counts: print each label's number and name
    #[arg(long, group = "form")]
    labels: bool,
    /// Of counts: print the labelled documents as the recipe's [train] table weighs them
    #[arg(long, group = "form")]
    vectors: bool,
    /// Write to a file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn run(&self, common: &Common) -> Result<()> {
        let (artifact, path) = (Artifact::open_any(&self.file)?, self.file.as_path());
        if (self.for_tagger.is_some() && artifact.kind != Kind::Corpus)
            || ((self.terms || self.labels || self.vectors) && artifact.kind != Kind::Counts)
        {
            return Err(usage(format!(
                "{} holds {}; --for-tagger is for a corpus, and --terms, --labels and --vectors are for counts",
                path.display(),
                artifact.kind.name()
            )));
        }
        let guard = common.guard(&[]);
        if let Some(folder) = self.for_tagger.as_ref().filter(|folder| *folder != "-") {
            if self.output.is_some() {
                return Err(usage("--for-tagger DIR writes no other file; leave out -o"));
            }
            let folder = OutputFolder::claim(folder, &TEXTS_FOR_TAGGER, guard)?;
            return export_texts(&Corpus::open(path)?, &folder);
        }
        let is_documents = artifact.kind == Kind::Corpus && self.for_tagger.is_none();
        let kind = if is_documents { &EXPORTED_CORPUS } else { &EXPORT };
        let output = output::claim(self.output.as_deref(), kind, guard)?;
        artifact.verify()?;
        output::to(&output, |out| match artifact.kind {
            Kind::Corpus => match &self.for_tagger {
                Some(_) => Corpus::open(path)?.for_each_text(|_, text| {
                    Ok(out.write_all(lexcat_annotation::with_end_mark(text.text).as_bytes())?)
                }),
                None => corpus(&Corpus::open(path)?, out),
            },
            Kind::Annotations => annotations(&Annotations::open(path)?, out),
            Kind::Tagger => Tagger::open(path)?.readings().try_for_each(|(form, lemma, pos)| {
                Ok(writeln!(out, "{form}\t{lemma}\t{}", pos.name())?)
            }),
            Kind::Counts => self.counts(&Counts::open(path)?, common, out),
            Kind::Model => model(&Model::open(path)?, out),
            Kind::HeldOut => held_out(path, out),
            Kind::StudyResult => Ok(out.write_all(
                output::pretty(&lexcat_evaluation::to_json([&SavedResult::run(&artifact)?], &[]))?
                    .as_bytes(),
            )?),
            Kind::Shard => bail!(
                "{} holds a shard; join the shards with lexcat merge, and export that",
                path.display()
            ),
        })
    }

    fn counts(&self, counts: &Counts, common: &Common, out: &mut dyn Write) -> Result<()> {
        let families: Vec<Family> = counts.summary.families.keys().copied().collect();
        if self.labels {
            return counts
                .catalogue
                .labels
                .iter()
                .enumerate()
                .try_for_each(|(number, name)| Ok(writeln!(out, "{number}\t{name}")?));
        }
        if self.terms {
            let mut column = 1..;
            return families.into_iter().try_for_each(|family| {
                let terms = counts.terms(family)?;
                (0..terms.len()).zip(&mut column).try_for_each(|(term, column)| {
                    Ok(writeln!(out, "{column}\t{}\t{}", family.name(), terms.get(term))?)
                })
            });
        }
        // Families follow each other, so a term has the same column whatever is printed.
        let offset = |family: Family| {
            1 + counts
                .summary
                .families
                .range(..family)
                .map(|(_, size)| size.terms as u32)
                .sum::<u32>()
        };
        if self.vectors {
            let settings = common.recipe()?.train;
            let task = Task::new(counts, &settings)?;
            let space = Space::fit(
                counts,
                &task.documents,
                &lexcat_model::space_settings(&task, &settings),
            )?;
            let columns: Vec<u32> =
                space.term_numbers().map(|(family, term)| offset(family) + term).collect();
            let line = |_: &mut (), document, row: &[lexcat_svm::Entry]| {
                svmlight(
                    counts,
                    document,
                    row.iter().map(|entry| (columns[entry.column as usize], entry.value)).collect(),
                )
            };
            return task.documents.chunks(20_000).try_for_each(|some| {
                Ok(out.write_all(&space.map_vectors(counts, some, || (), line)?.concat())?)
            });
        }
        let block = |block: usize| {
            let (mut rows, mut buffer) =
                (vec![Vec::new(); counts.block_range(block).len()], Vec::new());
            for &family in &families {
                let (stored, offset) = (counts.rows(family, block, &mut buffer)?, offset(family));
                rows.iter_mut().enumerate().for_each(|(at, row)| {
                    row.extend(stored.row(at).map(|(term, count)| (offset + term, count)))
                });
            }
            Ok(counts
                .block_range(block)
                .zip(rows)
                .map(|(document, row)| svmlight(counts, document, row))
                .collect::<Vec<_>>()
                .concat())
        };
        map_in_order(0..counts.blocks(), block, |lines| Ok(out.write_all(&lines)?))
    }
}

fn svmlight(counts: &Counts, document: u32, mut row: Vec<(u32, impl Serialize)>) -> Vec<u8> {
    let document = &counts.catalogue.documents[document as usize];
    let mut line =
        document.label_list().iter().map(u32::to_string).collect::<Vec<_>>().join(",").into_bytes();
    row.sort_unstable_by_key(|entry| entry.0);
    // JSON spells numbers as svmlight does, and several times faster than `write!`.
    for (column, value) in &row {
        line.push(b' ');
        let _ = serde_json::to_writer(&mut line, column);
        line.push(b':');
        let _ = serde_json::to_writer(&mut line, value);
    }
    // Readers skip a blank line, which would shift every later document.
    let filler = if line.is_empty() { " 1:0" } else { "" };
    line.extend(format!("{filler} # {}\n", document.id.replace(char::is_control, " ")).bytes());
    line
}

fn json_line(value: &impl Serialize, lines: &mut Vec<u8>) -> Result<()> {
    serde_json::to_writer(&mut *lines, value)?;
    lines.push(b'\n');
    Ok(())
}

fn corpus(corpus: &Corpus, out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        id: &'a str,
        text: &'a str,
        labels: Option<Vec<&'a str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        date: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        sections: Vec<Section>,
    }
    let block = |block: usize| {
        let (mut buffer, mut lines) = (Vec::new(), Vec::new());
        for (document, text) in corpus.catalogue.documents[corpus.block_range(block)]
            .iter()
            .zip(corpus.texts(block, &mut buffer)?)
        {
            let (labels, date) = (
                corpus.catalogue.label_names(document),
                document.date.map(|date| date.to_string()),
            );
            json_line(
                &Line { id: &document.id, text: text.text, labels, date, sections: text.sections },
                &mut lines,
            )?;
        }
        Ok(lines)
    };
    map_in_order(0..corpus.blocks(), block, |lines| Ok(out.write_all(&lines)?))
}

fn annotations(annotations: &Annotations, out: &mut dyn Write) -> Result<()> {
    let block = |block: usize| {
        let mut lines = Vec::new();
        annotations
            .documents(block)?
            .iter()
            .zip(annotations.block(block)?)
            .try_for_each(|((id, _), tagged)| write_conllu(&mut lines, id, &tagged))?;
        Ok(lines)
    };
    map_in_order(0..annotations.blocks(), block, |lines| Ok(out.write_all(&lines)?))
}

/// Scores by label name, in their own shortest spelling, which `Value` would lengthen.
struct ByLabel<'a>(&'a [String], Vec<(u32, f32)>);

impl Serialize for ByLabel<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.1.iter().map(|(label, value)| (&self.0[*label as usize], value)))
    }
}

fn model(model: &Model, out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        family: Family,
        term: &'a str,
        idf: f32,
        weights: ByLabel<'a>,
    }
    let intercepts: Map<String, Value> = model
        .labels
        .iter()
        .cloned()
        .zip(model.intercepts().iter().map(|&intercept| intercept.into()))
        .collect();
    writeln!(
        out,
        "{}",
        json!({ "intercepts": intercepts, "settings": model.artifact.provenance.settings, "chosen": model.summary.chosen })
    )?;
    let terms: Vec<_> = model.terms().enumerate().collect();
    let some = |terms: &[(usize, (Family, &str))]| {
        let mut lines = Vec::new();
        for &(column, (family, term)) in terms {
            json_line(
                &Line {
                    family,
                    term,
                    idf: model.weigher.idf[column],
                    weights: ByLabel(&model.labels, model.weights(column)),
                },
                &mut lines,
            )?;
        }
        Ok(lines)
    };
    map_in_order(terms.chunks(512), some, |lines| Ok(out.write_all(&lines)?))
}

fn held_out(path: &Path, out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        split: usize,
        id: &'a str,
        true_labels: Vec<&'a String>,
        labels: Vec<&'a String>,
        scores: ByLabel<'a>,
    }
    let held_out = HeldOut::open(path)?;
    let (truth, name) = (&held_out.truth, |label: u32| &held_out.truth.labels[label as usize]);
    let split = |split: usize| {
        let (decided, mut lines) = (held_out.split(split)?, Vec::new());
        for (&document, scores) in decided.documents.iter().zip(&decided.scores) {
            let line = Line {
                split,
                id: &truth.ids[document as usize],
                true_labels: truth.given[document as usize].iter().copied().map(name).collect(),
                labels: scores
                    .iter()
                    .filter(|scored| scored.predicted)
                    .map(|scored| name(scored.label))
                    .collect(),
                scores: ByLabel(
                    &truth.labels,
                    scores.iter().map(|scored| (scored.label, scored.score)).collect(),
                ),
            };
            json_line(&line, &mut lines)?;
        }
        Ok(lines)
    };
    map_in_order(0..held_out.summary.splits, split, |lines| Ok(out.write_all(&lines)?))
}
