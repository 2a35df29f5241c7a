//! Reading the lines of a file of decisions.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use lexcat_artifact::{Artifact, Digest};
use lexcat_corpus::{labels_in_cell, open_text, read_text};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::error::{Error, Result};

const KEYS: &str = r#"a line is like {"id": "a", "true_labels": ["x"], "labels": ["x", "y"]}, where "labels" are the predicted ones, with "split" and "scores" if you have them"#;

#[derive(Deserialize)]
pub struct DecisionLine {
    #[serde(skip)]
    pub line: usize,
    #[serde(default)]
    pub split: Names,
    pub id: Names,
    pub true_labels: LabelList,
    pub labels: LabelList,
    pub scores: Option<NamedScores>,
}

/// A text or a number, or a list of those.
#[derive(Default)]
pub struct Names(pub Vec<String>);

/// As ingest reads labels: a list, or one text that may hold several.
#[derive(Deserialize)]
#[serde(untagged, expecting = "labels must be a list of names")]
pub enum LabelList {
    Cell(String),
    List(Names),
}

impl LabelList {
    pub fn into_labels(self) -> std::result::Result<Vec<String>, String> {
        match self {
            Self::Cell(cell) => labels_in_cell(&cell).map_err(|refusal| refusal.detail),
            Self::List(Names(names)) => Ok(names),
        }
    }

    fn as_written(&self) -> &[String] {
        match self {
            Self::Cell(cell) => std::slice::from_ref(cell),
            Self::List(Names(names)) => names,
        }
    }

    /// Its length, if it may be a row of an indicator matrix.
    fn flags(&self) -> Option<usize> {
        let Self::List(Names(names)) = self else { return None };
        let are_flags = names.len() > 1 && names.iter().all(|name| name == "0" || name == "1");
        are_flags.then_some(names.len())
    }
}

/// In the order of the file, which breaks ties.
pub struct NamedScores(pub Vec<(String, f32)>);

/// Whether a file is meant to be such lines. Any other is taken for an artifact, to say what it lacks.
pub fn are_in(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let begins_like_one = || {
        let text = open_text(path).ok().and_then(|text| {
            text.bytes().map_while(io::Result::ok).find(|it| !it.is_ascii_whitespace())
        });
        text == Some(b'{')
    };
    let is_pipe = path.exists() && !path.is_file() && !path.is_dir();
    let is_named_so = [".json", ".csv", ".tsv", ".parquet"].iter().any(|it| name.contains(it));
    is_pipe || (!Artifact::is_one(path) && (is_named_so || begins_like_one()))
}

/// Also returns a digest of the text.
pub fn read(path: &Path) -> Result<(Vec<DecisionLine>, Digest)> {
    let file = path.display().to_string();
    if path.extension().is_some_and(|ending| ending == "parquet") {
        return Err(Error::NotJsonLines { file });
    }
    let whole = read_text(path)?;
    if whole.trim_start().starts_with(|first| first != '{') {
        return Err(Error::NotJsonLines { file });
    }
    let mut decisions = Vec::new();
    for (line, text) in (1..).zip(whole.lines()) {
        let bad = |fault: String| Error::BadDecision { file: file.clone(), line, fault };
        if text.trim().is_empty() {
            continue;
        }
        let decision: DecisionLine = serde_json::from_str(text).map_err(|error| {
            let fault = error.to_string();
            let (cause, _place) = fault.split_once(" at line ").unwrap_or((&fault, ""));
            bad(format!("{cause}; {KEYS}"))
        })?;
        if decision.id.0.len() != 1 || decision.split.0.len() > 1 {
            return Err(bad("its id and its split must each be one text or number".into()));
        }
        decisions.push(DecisionLine { line, ..decision });
    }
    let Some(first) = decisions.first() else { return Err(Error::NoDecisions { file }) };
    let flags = |line: &DecisionLine| [line.true_labels.flags(), line.labels.flags()];
    let is_matrix = |side: usize| {
        flags(first)[side].is_some()
            && decisions.iter().all(|it| flags(it)[side] == flags(first)[side])
    };
    if (0..2).any(is_matrix) {
        let fault =
            "its labels are a vector of 0s and 1s; write the names of those that apply".into();
        return Err(Error::BadDecision { file, line: first.line, fault });
    }
    if let Some((line, number)) = number_in_place_of_name(&decisions) {
        let fault = format!(
            "it gives or scores '{number}', but the true labels are names; write names there too"
        );
        return Err(Error::BadDecision { file, line, fault });
    }
    Ok((decisions, Digest::of(whole.as_bytes())))
}

/// The first line with a label such as `3` or `LABEL_3`, unless some true label is like that too.
fn number_in_place_of_name(decisions: &[DecisionLine]) -> Option<(usize, &str)> {
    let is_number = |name: &&String| name.trim_start_matches("LABEL_").parse::<u32>().is_ok();
    let true_labels = || decisions.iter().flat_map(|line| line.true_labels.as_written());
    let has_digit = |name: &String| name.contains(|it: char| it.is_ascii_digit());
    if true_labels().next().is_none() || true_labels().any(has_digit) {
        return None;
    }
    decisions.iter().find_map(|line| {
        let scored = line.scores.iter().flat_map(|scores| &scores.0).map(|(name, _)| name);
        let number = line.labels.as_written().iter().chain(scored).find(is_number)?;
        Some((line.line, number.as_str()))
    })
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(NamesVisitor)
    }
}

struct NamesVisitor;

impl<'de> Visitor<'de> for NamesVisitor {
    type Value = Names;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a text, a whole number or a list of those")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> std::result::Result<Names, E> {
        Ok(Names(vec![name.to_owned()]))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> std::result::Result<Names, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> std::result::Result<Names, E> {
        self.visit_str(&number.to_string())
    }

    /// pandas writes a whole number so, if its column ever had a gap.
    fn visit_f64<E: de::Error>(self, number: f64) -> std::result::Result<Names, E> {
        if number.fract() != 0.0 {
            return Err(E::invalid_type(de::Unexpected::Float(number), &self));
        }
        self.visit_i64(number as i64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Names, A::Error> {
        let mut names = Vec::new();
        while let Some(Names(more)) = list.next_element()? {
            names.extend(more);
        }
        Ok(Names(names))
    }
}

impl<'de> Deserialize<'de> for NamedScores {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(ScoresVisitor)
    }
}

struct ScoresVisitor;

impl<'de> Visitor<'de> for ScoresVisitor {
    type Value = NamedScores;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with a number for each label")
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        mut map: A,
    ) -> std::result::Result<NamedScores, A::Error> {
        let mut scores = Vec::new();
        while let Some(label) = map.next_key::<String>()? {
            let no_number = |_| de::Error::custom(format!("the score of '{label}' is no number"));
            let score = map.next_value().map_err(no_number)?;
            scores.push((label, score));
        }
        Ok(NamedScores(scores))
    }
}
