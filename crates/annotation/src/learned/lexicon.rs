//! What the teacher made of each form.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::pos::Pos;

/// A form as a word of one class: how often it was that, and its usual lemma and tag then.
pub(crate) struct Reading {
    pub pos: Pos,
    pub count: u32,
    pub lemma: String,
    pub tag: String,
}

pub(crate) struct KnownForm {
    pub form: String,
    /// Commonest first. Empty for a contraction that was always split.
    pub readings: Vec<Reading>,
    /// The words of a contraction that the teacher usually splits.
    pub parts: Vec<String>,
    /// False for a word with a final stop that the teacher more often splits off.
    pub stays_whole: bool,
}

impl KnownForm {
    pub fn reading(&self, pos: Pos) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.pos == pos)
    }

    /// How often it was a word.
    pub fn count(&self) -> u32 {
        self.readings.iter().map(|reading| reading.count).sum()
    }
}

pub(crate) struct Lexicon {
    /// Commonest first, so that those in constant use lie together in memory.
    forms: Vec<KnownForm>,
    /// By the hash of the form, which saves fetching the form to compare it.
    index: HashMap<u64, u32>,
}

impl Lexicon {
    pub fn new(forms: Vec<KnownForm>) -> Self {
        let hashes = forms.iter().map(|known| xxh3_64(known.form.as_bytes()));
        Self { index: hashes.zip(0..).collect(), forms }
    }

    pub fn forms(&self) -> &[KnownForm] {
        &self.forms
    }

    #[inline]
    pub fn get(&self, form: &str) -> Option<&KnownForm> {
        let &number = self.index.get(&xxh3_64(form.as_bytes()))?;
        Some(&self.forms[number as usize])
    }

    /// The place of one of this lexicon's forms.
    #[inline]
    pub fn number_of(&self, known: &KnownForm) -> usize {
        self.forms.element_offset(known).expect("the form is this lexicon's")
    }
}
