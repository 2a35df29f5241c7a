//! What an artifact can hold.

use std::fs::File;
use std::path::Path;

use lexcat_output::OutputKind;

use crate::stored::Preamble;

/// The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Corpus = 1,
    Annotations = 2,
    Tagger = 3,
    Counts = 4,
    Model = 5,
    HeldOut = 6,
    Shard = 7,
    StudyResult = 8,
}

impl Kind {
    const ALL: [Self; 8] = [
        Self::Corpus,
        Self::Annotations,
        Self::Tagger,
        Self::Counts,
        Self::Model,
        Self::HeldOut,
        Self::Shard,
        Self::StudyResult,
    ];

    pub(crate) fn from_code(code: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|&kind| kind as u32 == code)
    }

    /// As it is called in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Corpus => "a corpus",
            Self::Annotations => "annotations",
            Self::Tagger => "a learned tagger",
            Self::Counts => "counts",
            Self::Model => "a model",
            Self::HeldOut => "held-out decisions",
            Self::Shard => "a shard",
            Self::StudyResult => "a study result",
        }
    }

    /// The command that makes it.
    pub fn maker(self) -> &'static str {
        match self {
            Self::Corpus => "lexcat-ingest",
            Self::Annotations => "lexcat-annotate",
            Self::Tagger => "lexcat-annotate --learn",
            Self::Counts => "lexcat-vectorize",
            Self::Model => "lexcat-train",
            Self::HeldOut => "lexcat-train --validate",
            Self::Shard => "its stage with --shard",
            Self::StudyResult => "lexcat study",
        }
    }
}

impl OutputKind for Kind {
    fn name(&self) -> &'static str {
        Kind::name(*self)
    }

    /// By its first bytes alone, so that a damaged artifact can be made again.
    fn recognises(&self, path: &Path) -> bool {
        let preamble = File::open(path).ok().and_then(|file| Preamble::read(&file));
        preamble.is_some_and(|preamble| preamble.kind == *self as u32)
    }
}
