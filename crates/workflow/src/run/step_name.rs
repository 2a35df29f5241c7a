//! The steps that a run can have: the stage, the program and the files of each.

use std::fmt;
use std::path::{Path, PathBuf};

use lexcat_artifact::Kind;
use lexcat_corpus::{OUTSIDE_LABELS, SET_ASIDE_LIST};
use lexcat_evaluation::CHANGES_TEXT;
use lexcat_evaluation::report::kinds::{REPORT_JSON, REPORT_PAGE, REPORT_TEXT};
use lexcat_export::{PREDICTIONS, QUEUE, REVIEW_PAGE};
use lexcat_output::OutputKind;
use serde::{Deserialize, Serialize};

use crate::manifest::contents::{MANIFEST, MANIFEST_FILE};

pub const TABLES_FOLDER: &str = "tables";
pub const REPORT_PAGE_FILE: &str = "report.html";
pub const REPORT_JSON_FILE: &str = "report.json";
pub const PREVIOUS_MODEL_FILE: &str = "previous-model.bin";
pub const CHANGES_FILE: &str = "changes.txt";
/// A study's target, step and folder are this and the study's name.
pub const STUDY_PREFIX: &str = "study-";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StepName {
    Ingest,
    IngestTest,
    /// A teacher tags a sample of the corpus.
    TagSample,
    LearnTagger,
    Annotate,
    Vectorize,
    Train,
    Validate,
    Evaluate,
    Predict,
    Review,
    Mistakes,
    Manifest,
    Study(String),
}

/// How each step but a study is spelt in the names of its files in the run's state.
const SPELLINGS: [(StepName, &str); 13] = [
    (StepName::Ingest, "ingest"),
    (StepName::IngestTest, "test"),
    (StepName::TagSample, "sample"),
    (StepName::LearnTagger, "learn"),
    (StepName::Annotate, "annotate"),
    (StepName::Vectorize, "vectorize"),
    (StepName::Train, "train"),
    (StepName::Validate, "validate"),
    (StepName::Evaluate, "evaluate"),
    (StepName::Predict, "predict"),
    (StepName::Review, "review"),
    (StepName::Mistakes, "mistakes"),
    (StepName::Manifest, "manifest"),
];

/// A file that a step writes.
pub struct MadeFile {
    /// Within the run's folder.
    pub path: PathBuf,
    pub kind: &'static dyn OutputKind,
}

fn file(name: &str, kind: &'static dyn OutputKind) -> MadeFile {
    MadeFile { path: name.into(), kind }
}

impl StepName {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(study) = text.strip_prefix(STUDY_PREFIX) {
            return Some(Self::Study(study.to_owned()));
        }
        let (step, _) = SPELLINGS.into_iter().find(|(_, spelling)| *spelling == text)?;
        Some(step)
    }

    /// The Makefile's stage that it is part of.
    pub fn stage(&self) -> &'static str {
        match self {
            Self::Ingest => "ingest",
            Self::IngestTest => "ingest-test",
            Self::TagSample | Self::LearnTagger | Self::Annotate => "annotate",
            Self::Vectorize => "vectorize",
            Self::Train => "train",
            Self::Validate => "validate",
            Self::Evaluate => "evaluate",
            Self::Predict => "predict",
            Self::Review => "review",
            Self::Mistakes => "mistakes",
            Self::Manifest => "manifest",
            Self::Study(_) => "study",
        }
    }

    pub fn program(&self) -> &'static str {
        match self {
            Self::Ingest | Self::IngestTest => "lexcat-ingest",
            Self::TagSample | Self::LearnTagger | Self::Annotate => "lexcat-annotate",
            Self::Vectorize => "lexcat-vectorize",
            Self::Train | Self::Validate => "lexcat-train",
            Self::Evaluate => "lexcat-evaluate",
            Self::Predict | Self::Review => "lexcat-predict",
            Self::Mistakes | Self::Manifest | Self::Study(_) => "lexcat",
        }
    }

    /// The files that it writes, the [main one](Self::output) first.
    pub fn files(&self) -> Vec<MadeFile> {
        match self {
            Self::Ingest => vec![
                file("corpus.bin", &Kind::Corpus),
                file("corpus.set-aside.tsv", &SET_ASIDE_LIST),
                file("corpus.outside-labels.tsv", &OUTSIDE_LABELS),
            ],
            Self::IngestTest => vec![
                file("test.bin", &Kind::Corpus),
                file("test.set-aside.tsv", &SET_ASIDE_LIST),
                file("test.outside-labels.tsv", &OUTSIDE_LABELS),
            ],
            Self::TagSample => vec![file("sample.bin", &Kind::Annotations)],
            Self::LearnTagger => vec![file("tagger.bin", &Kind::Tagger)],
            Self::Annotate => vec![file("annotations.bin", &Kind::Annotations)],
            Self::Vectorize => vec![file("counts.bin", &Kind::Counts)],
            Self::Train => vec![
                file("model.bin", &Kind::Model),
                file(PREVIOUS_MODEL_FILE, &Kind::Model),
                file(CHANGES_FILE, &CHANGES_TEXT),
            ],
            Self::Validate => vec![file("heldout.bin", &Kind::HeldOut)],
            Self::Evaluate => vec![
                file("report.txt", &REPORT_TEXT),
                file(REPORT_PAGE_FILE, &REPORT_PAGE),
                file(REPORT_JSON_FILE, &REPORT_JSON),
            ],
            Self::Predict => vec![file("predictions.jsonl", &PREDICTIONS)],
            Self::Review => vec![file("review.csv", &QUEUE), file("review.html", &REVIEW_PAGE)],
            Self::Mistakes => {
                vec![file("mistakes.csv", &QUEUE), file("mistakes.html", &REVIEW_PAGE)]
            }
            Self::Manifest => vec![file(MANIFEST_FILE, &MANIFEST)],
            Self::Study(_) => self.files_of_study(),
        }
    }

    /// A study has a report and a manifest like a run's, in a folder of its own.
    fn files_of_study(&self) -> Vec<MadeFile> {
        let folder = PathBuf::from(self.to_string());
        let files = Self::Evaluate.files().into_iter().chain(Self::Manifest.files());
        files.map(|file| MadeFile { path: folder.join(&file.path), ..file }).collect()
    }

    /// The file that its program is told to write, and that later steps read.
    pub fn output(&self) -> PathBuf {
        self.files().remove(0).path
    }

    /// The folder of its tables, if it has one.
    pub fn tables(&self) -> Option<PathBuf> {
        match self {
            Self::Evaluate => Some(TABLES_FOLDER.into()),
            Self::Study(_) => Some(Path::new(&self.to_string()).join(TABLES_FOLDER)),
            _ => None,
        }
    }
}

impl fmt::Display for StepName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Study(study) = self {
            return write!(f, "{STUDY_PREFIX}{study}");
        }
        let spelt = SPELLINGS.into_iter().find(|(step, _)| step == self);
        let (_, spelling) = spelt.expect("every step is spelt");
        f.write_str(spelling)
    }
}
