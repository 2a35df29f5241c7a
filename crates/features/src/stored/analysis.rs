//! An analysis as it is stored.

use std::borrow::Cow;

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};

use crate::analysis::Analysis;

const SECTION: &str = "analysis";

/// Both lists are sorted, so that the same analysis has the same bytes.
#[derive(Encode, Decode)]
struct StoredAnalysis<'a> {
    /// The settings and the tagger's name.
    json: String,
    stop_words: Vec<Cow<'a, str>>,
    /// Forms with their lemmas.
    lexicon: Vec<(Cow<'a, str>, Cow<'a, str>)>,
}

impl Analysis {
    pub fn write(&self, writer: &mut Writer) -> Result<()> {
        let mut stored = StoredAnalysis {
            json: serde_json::to_string(self).expect("maps have string keys"),
            stop_words: self.stop_words.iter().map(Cow::from).collect(),
            lexicon: self.lexicon.iter().map(|(form, lemma)| (form.into(), lemma.into())).collect(),
        };
        stored.stop_words.sort();
        stored.lexicon.sort();
        writer.push(SECTION, &Block::encode(&stored))
    }

    pub fn read(artifact: &Artifact) -> Result<Self> {
        let StoredAnalysis { json, stop_words, lexicon } = artifact.get(SECTION, 0)?;
        let without_lists = serde_json::from_str(&json).map_err(|_| artifact.unknown_layout())?;
        Ok(Self {
            stop_words: stop_words.into_iter().map(Cow::into_owned).collect(),
            lexicon: lexicon.into_iter().map(|(form, lemma)| (form.into(), lemma.into())).collect(),
            ..without_lists
        })
    }
}
