//! From a document to its terms. Training, prediction and explanation all come through here.

use std::iter::Peekable;
use std::ops::Range;

use lexcat_annotation::Word;

use super::input::Input;
use super::kept::{Abridged, Kept};
use super::ngrams::{needs_single_spaces, term_spans};
use super::passages::{Passage, find_passages};
use super::sources::SourceFinder;
use super::word_finder::WordFinder;
use super::words::Span;
use crate::analysis::Analysis;
use crate::family::Family;
use crate::settings::VectorizeSettings;

/// The gaps in so many bytes fit a byte.
const COUNTED_AT_ONCE: usize = 256;

/// The terms of one family in one passage.
pub(crate) struct PassageTerms<'a> {
    /// Its place among the families asked for.
    pub family: usize,
    /// The padded buffer that `spans` point into.
    pub bytes: &'a [u8],
    pub spans: &'a [Span],
    /// What each term adds to its count.
    pub weight: u32,
    /// Only of use if the terms were located.
    pub sources: SourceFinder<'a>,
}

/// Applies an analysis on one thread, reusing its buffers.
pub struct Analyzer<'a> {
    settings: &'a VectorizeSettings,
    finder: WordFinder<'a>,
    ngrams: Vec<Span>,
    passages: Vec<Passage>,
}

impl<'a> Analyzer<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        Self {
            settings: &analysis.settings,
            finder: WordFinder::new(analysis),
            ngrams: Vec::new(),
            passages: Vec::new(),
        }
    }

    /// The terms of an untagged text, in order.
    pub fn terms_of(&mut self, text: &str, family: Family) -> Vec<String> {
        self.finder.find_plain::<false>(text, 0..text.len(), needs_single_spaces(family));
        let words = &self.finder.words;
        let spans = term_spans(self.settings, family, words, 0, &mut self.ngrams);
        spans.iter().map(|&span| words.text(span).to_owned()).collect()
    }

    /// The words of a label's name, in which `_` may stand for a space.
    pub fn words_of_name(&mut self, name: &str) -> Vec<String> {
        self.terms_of(&name.replace('_', " "), Family::Words)
    }

    /// Visits the terms of each of `families`, passage by passage. If it `LOCATES` them, the
    /// visitor can also ask where in the document each stood.
    pub(crate) fn visit_terms<const LOCATES: bool>(
        &mut self,
        document: Input,
        families: &[Family],
        mut visit: impl FnMut(PassageTerms),
    ) {
        let abridged = Abridged::of(document, self.settings);
        let abridged = abridged.as_ref();
        let input = abridged.map_or(document, Abridged::input);
        find_passages(input, self.settings, &mut self.passages);
        let single_spaces = families.iter().copied().any(needs_single_spaces);
        let tagged = input.tagged.filter(|_| self.finder.has_rules());
        let from_start = || tagged.map(|tagged| tagged.words().peekable());
        let mut tagged_words = from_start();
        let mut words_before = 0;

        for (number, passage) in self.passages.iter().enumerate() {
            if passage.bytes.start == 0 {
                tagged_words = from_start();
                words_before = 0;
            }
            let bytes = passage.bytes.clone();
            match &mut tagged_words {
                Some(words) => {
                    self.finder.find_tagged::<LOCATES>(take_within(words, bytes, input.text))
                }
                None => self.finder.find_plain::<LOCATES>(input.text, bytes, single_spaces),
            }
            if LOCATES && let Some(abridged) = abridged {
                abridged.move_back(&mut self.finder.sources);
            }
            let WordFinder { words, sources, .. } = &self.finder;
            for (at, &family) in families.iter().enumerate() {
                if family == Family::Lead && number > 0 {
                    continue;
                }
                visit(PassageTerms {
                    family: at,
                    bytes: &words.bytes,
                    spans: term_spans(self.settings, family, words, words_before, &mut self.ngrams),
                    weight: passage.weight,
                    sources: SourceFinder::new(document.text, abridged, &words.spans, sources),
                });
            }
            words_before += words.spans.len();
        }
    }
}

/// Takes the words that start in a passage. The last passage gets all that are left.
fn take_within<'w>(
    words: &mut Peekable<impl Iterator<Item = Word<'w>>>,
    passage: Range<usize>,
    text: &str,
) -> impl Iterator<Item = Word<'w>> {
    let end = if passage.end == text.len() { usize::MAX } else { passage.end };
    let before_end = std::iter::from_fn(move || words.next_if(|word| start_of(word) < end));
    before_end.filter(move |word| start_of(word) >= passage.start)
}

fn start_of(word: &Word) -> usize {
    word.span.start as usize
}

/// A document's length in words, told by the gaps between them.
pub fn length_in_words(input: Input, settings: &VectorizeSettings) -> u32 {
    let mut words = 0;
    for stretch in Kept::of(input, settings).stretches() {
        let bytes = input.text[stretch.clone()].as_bytes();
        // Counted in bytes, a few at a time, this takes whole SIMD registers.
        for (some, next) in bytes.chunks(COUNTED_AT_ONCE).zip(bytes[1..].chunks(COUNTED_AT_ONCE)) {
            let gaps: u8 = some.iter().zip(next).map(|(&a, &b)| u8::from(opens_gap(a, b))).sum();
            words += u32::from(gaps);
        }
        words += 1;
    }
    words
}

/// Whether white space begins at `byte`.
#[inline(always)]
pub(super) fn opens_gap(before: u8, byte: u8) -> bool {
    (before > b' ') & (byte <= b' ')
}
