//! A learned tagger, as one block in its own file and in every artifact that embeds it.
//!
//! Its keys and weights are found by hashes, so the hashes in `learned` are part of the format.

use std::borrow::Cow;
use std::path::Path;

use bincode::{BorrowDecode, Encode};
use lexcat_artifact::{Artifact, Block, Kind, Result, Writer, decode};

use super::compression::{USUAL_LEVEL, pack, unpack};
use crate::learned::lemmas::{Edit, Endings};
use crate::learned::lexicon::{KnownForm, Lexicon, Reading};
use crate::learned::perceptron::Perceptron;
use crate::learned::tagger::Tagger;
use crate::pos::Pos;

/// A class's place in [`Pos::ALL`].
type StoredPos = u32;

#[derive(Encode, BorrowDecode)]
struct StoredTagger<'a> {
    language: Option<&'a str>,
    forms: Vec<StoredForm<'a>>,
    ending_keys: Vec<u64>,
    edits: Vec<StoredEdit<'a>>,
    classes: Vec<StoredPos>,
    weights: &'a [u8],
}

// A `Cow` is as large as a `String`, so the lists of these three types are converted in place.
#[derive(Encode, BorrowDecode)]
struct StoredForm<'a> {
    form: Cow<'a, str>,
    readings: Vec<StoredReading<'a>>,
    parts: Vec<Cow<'a, str>>,
    stays_whole: bool,
}

#[derive(Encode, BorrowDecode)]
struct StoredReading<'a> {
    pos: StoredPos,
    count: u32,
    lemma: Cow<'a, str>,
    tag: Cow<'a, str>,
}

#[derive(Encode, BorrowDecode)]
struct StoredEdit<'a> {
    keeps_case: bool,
    strip: Cow<'a, str>,
    append: Cow<'a, str>,
}

impl Tagger {
    /// The section that holds a tagger, in its own file and in every artifact that embeds it.
    pub const SECTION: &str = "tagger";

    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let artifact = Artifact::open(path.as_ref(), Kind::Tagger)?;
        let block = artifact.block(Self::SECTION, 0)?;
        Self::from_block(&block).ok_or_else(|| artifact.unknown_layout())
    }

    /// Passes an embedded tagger on, if there is one.
    pub fn copy(from: &Artifact, to: &mut Writer) -> Result<()> {
        to.copy_from(from, |section| section == Self::SECTION)
    }

    /// The tagger in a block of [`Self::SECTION`], or `None` if the block holds something else.
    pub fn from_block(block: &Block) -> Option<Self> {
        let bytes = unpack(block.bytes())?;
        decode::<StoredTagger>(&bytes)?.into_tagger()
    }

    pub(crate) fn to_block(&self) -> Block {
        Block::new(pack(&StoredTagger::of(self), USUAL_LEVEL))
    }
}

impl<'a> StoredTagger<'a> {
    fn of(tagger: &'a Tagger) -> Self {
        Self {
            language: tagger.language.as_deref(),
            forms: tagger.lexicon.forms().iter().map(StoredForm::of).collect(),
            ending_keys: tagger.endings.keys.clone(),
            edits: tagger.endings.edits.iter().map(StoredEdit::of).collect(),
            classes: tagger.perceptron.classes.iter().map(|&pos| pos as StoredPos).collect(),
            weights: &tagger.perceptron.weights,
        }
    }

    fn into_tagger(self) -> Option<Tagger> {
        let forms = self.forms.into_iter().map(StoredForm::into_form).collect::<Option<_>>()?;
        let edits = self.edits.into_iter().map(StoredEdit::into_edit).collect();
        let classes = self.classes.into_iter().map(to_pos).collect::<Option<_>>()?;
        Some(Tagger::new(
            self.language.map(str::to_owned),
            Lexicon::new(forms),
            Endings { keys: self.ending_keys, edits },
            Perceptron { classes, weights: self.weights.to_owned() },
        ))
    }
}

impl<'a> StoredForm<'a> {
    fn of(known: &'a KnownForm) -> Self {
        Self {
            form: Cow::from(&known.form),
            readings: known.readings.iter().map(StoredReading::of).collect(),
            parts: known.parts.iter().map(Cow::from).collect(),
            stays_whole: known.stays_whole,
        }
    }

    fn into_form(self) -> Option<KnownForm> {
        let readings = self.readings.into_iter().map(StoredReading::into_reading);
        Some(KnownForm {
            form: self.form.into_owned(),
            readings: readings.collect::<Option<_>>()?,
            parts: self.parts.into_iter().map(Cow::into_owned).collect(),
            stays_whole: self.stays_whole,
        })
    }
}

impl<'a> StoredReading<'a> {
    fn of(reading: &'a Reading) -> Self {
        Self {
            pos: reading.pos as StoredPos,
            count: reading.count,
            lemma: Cow::from(&reading.lemma),
            tag: Cow::from(&reading.tag),
        }
    }

    fn into_reading(self) -> Option<Reading> {
        Some(Reading {
            pos: to_pos(self.pos)?,
            count: self.count,
            lemma: self.lemma.into_owned(),
            tag: self.tag.into_owned(),
        })
    }
}

impl<'a> StoredEdit<'a> {
    fn of(edit: &'a Edit) -> Self {
        Self {
            keeps_case: edit.keeps_case,
            strip: Cow::from(&edit.strip),
            append: Cow::from(&edit.append),
        }
    }

    fn into_edit(self) -> Edit {
        Edit {
            keeps_case: self.keeps_case,
            strip: self.strip.into_owned(),
            append: self.append.into_owned(),
        }
    }
}

fn to_pos(stored: StoredPos) -> Option<Pos> {
    Pos::ALL.get(stored as usize).copied()
}
