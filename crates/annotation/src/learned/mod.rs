//! A small, fast tagger that imitates a slow one: a lexicon, and a perceptron for the words that
//! the lexicon cannot settle.

mod context;
mod lemmas;
mod lexicon;
mod teach;
mod tokens;

use std::path::Path;

use anyhow::Result;
use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Kind, Writer, decode};

use self::context::{Perceptron, Traits};
use self::lemmas::Endings;
use self::lexicon::{Entry, Lexicon};
pub use self::teach::{Agreement, learn};
use crate::store::unpack;
use crate::{Pos, Tagged, Word};

#[derive(Encode, Decode)]
pub struct Tagger {
    pub language: Option<String>,
    lexicon: Lexicon,
    endings: Endings,
    perceptron: Perceptron,
}

/// A word of a text, with what the lexicon knows of it.
struct Token<'a> {
    word: Word<'a>,
    entry: Option<&'a Entry>,
}

impl Tagger {
    /// The section that holds a tagger, in its own file and in every artifact that embeds it.
    pub const SECTION: &str = "tagger";

    pub fn open(path: &Path) -> Result<Self> {
        let artifact = Artifact::open(path, Kind::Tagger)?;
        Self::embedded_in(&artifact)?.ok_or_else(|| artifact.unknown_layout())
    }

    pub fn embedded_in(artifact: &Artifact) -> Result<Option<Self>> {
        let read =
            |block| decode(&unpack(artifact.read(Self::SECTION, block, &mut Vec::new())?)?);
        (0..artifact.blocks(Self::SECTION)).next().map(read).transpose()
    }

    /// Passes an embedded tagger on, if there is one.
    pub fn copy(from: &Artifact, to: &mut Writer) -> Result<()> {
        from.copy_to(to, |section| section == Self::SECTION)
    }

    pub(crate) fn to_block(&self) -> Result<Block> {
        Ok(Block::new(zstd::bulk::compress(Block::encode(self).bytes(), 1)?))
    }

    /// Each known form's lemma and class, once for every class that it was seen with.
    pub fn readings(&self) -> impl Iterator<Item = (&str, &str, Pos)> {
        let entries = self.lexicon.entries().iter();
        entries.flat_map(|entry| {
            entry.readings.iter().map(|reading| (&*entry.form, &*reading.lemma, reading.pos))
        })
    }

    pub fn tag(&self, text: &str) -> Tagged {
        self.tag_tokens(tokens::split(text, &self.lexicon))
    }

    fn tag_tokens(&self, tokens: Vec<Token>) -> Tagged {
        let traits = Traits::of_all(
            tokens.iter().map(|token| (token.word.form, token.entry)),
            &self.lexicon,
        );
        let (mut tagged, mut guessed) = (Tagged::default(), String::new());
        for (Token { word, entry }, pos) in tokens.into_iter().zip(self.perceptron.classes(&traits))
        {
            let (lemma, tag) = match entry.and_then(|entry| entry.reading(pos)) {
                Some(reading) => (&*reading.lemma, &*reading.tag),
                None => {
                    self.endings.lemma(word.form, pos, &self.lexicon, &mut guessed);
                    (&*guessed, "")
                }
            };
            tagged.push(&Word { lemma, tag, pos, chunk: "", ..word });
        }
        tagged
    }
}
