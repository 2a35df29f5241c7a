//! The invented sample documents, where `lexcat init --sample` puts them.

use std::path::{Path, PathBuf};

use crate::make::places::is_same_place;

pub const SAMPLE_CORPUS: &str = "data/rechtspraak";
pub const SAMPLE_NEW: &str = "data/new";

struct Sample {
    corpus: &'static str,
    tags: &'static str,
}

const SAMPLES: [Sample; 2] = [
    Sample { corpus: SAMPLE_CORPUS, tags: "data/tagged/rechtspraak.conllu.gz" },
    Sample { corpus: "data/pagod", tags: "data/tagged/pagod.conllu.gz" },
];

pub fn is_sample(corpus: &Path) -> bool {
    tags_of_sample(corpus).is_some()
}

/// The tagged output that comes with a corpus, if that is a sample.
pub fn tags_of_sample(corpus: &Path) -> Option<PathBuf> {
    let sample = SAMPLES.iter().find(|sample| is_same_place(corpus, Path::new(sample.corpus)))?;
    Some(sample.tags.into())
}
