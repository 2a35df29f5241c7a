//! Gathering the words that a format reads into documents.

use std::collections::{BTreeMap, VecDeque};

use crate::end_mark::END_MARK;
use crate::pos::Pos;
use crate::tagged::{Tagged, Word};

/// One document of a tagger's output. Its words do not know their place in the text.
#[derive(Default)]
pub struct TaggedDocument {
    pub id: Option<String>,
    /// The line at which it starts.
    pub line: u64,
    pub tagged: Tagged,
    /// It ended with [`END_MARK`].
    pub is_marked: bool,
    words_with_unknown_tags: usize,
}

impl TaggedDocument {
    /// Whether clearly more than half of its words have unknown tags.
    pub(super) fn has_unknown_tag_set(&self) -> bool {
        2 * self.words_with_unknown_tags > self.tagged.len() + 1
    }
}

/// A contraction that a format names on a line before its words.
#[derive(Default)]
pub(super) struct Contraction {
    /// Empty once its first word has come.
    pub form: String,
    pub words_to_come: usize,
}

/// Where a format puts what it reads.
pub(super) struct Sink<'a> {
    tag_map: &'a BTreeMap<String, Pos>,
    current: TaggedDocument,
    starts_sentence: bool,
    pub finished: VecDeque<TaggedDocument>,
    /// The number of the line that is being read.
    pub line: u64,
    pub contraction: Contraction,
    /// How many words had each.
    pub unknown_tags: BTreeMap<String, usize>,
}

impl<'a> Sink<'a> {
    pub fn new(tag_map: &'a BTreeMap<String, Pos>) -> Self {
        Self {
            tag_map,
            current: TaggedDocument { line: 1, ..TaggedDocument::default() },
            starts_sentence: true,
            finished: VecDeque::new(),
            line: 0,
            contraction: Contraction::default(),
            unknown_tags: BTreeMap::new(),
        }
    }

    /// `pos` is `None` for a tag that lexcat does not know. An empty lemma stands for the form.
    pub fn add_word(&mut self, word: Word, pos: Option<Pos>) {
        if word.form == END_MARK {
            self.current.is_marked = true;
            self.end_document();
            return;
        }
        let pos = self.tag_map.get(word.tag).copied().or(pos);
        if pos.is_none() {
            *self.unknown_tags.entry(word.tag.to_owned()).or_default() += 1;
            self.current.words_with_unknown_tags += 1;
        }
        self.current.tagged.push(&Word {
            lemma: if word.lemma.is_empty() { word.form } else { word.lemma },
            pos: pos.unwrap_or_default(),
            starts_sentence: self.starts_sentence,
            ..word
        });
        self.starts_sentence = false;
    }

    pub fn end_sentence(&mut self) {
        self.starts_sentence = true;
    }

    pub fn begin_document(&mut self, id: Option<&str>) {
        self.end_document();
        self.current.id = id.map(str::to_owned);
    }

    pub fn end_document(&mut self) {
        let next = TaggedDocument { line: self.line, ..TaggedDocument::default() };
        let document = std::mem::replace(&mut self.current, next);
        if document.is_marked || document.id.is_some() || !document.tagged.is_empty() {
            self.finished.push_back(document);
        }
        self.end_sentence();
    }
}
