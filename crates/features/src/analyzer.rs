//! From a document to its terms. Training and prediction both come through here.

use std::ops::Range;

use lexcat_annotation::Tagged;
use lexcat_corpus::Section;

use crate::kept::{Abridged, Kept};
use crate::passages::passages;
use crate::sources::source_of;
use crate::tokenizer::{Span, Tokenizer, Words};
use crate::word_rules::WordRules;
use crate::{Analysis, Family};

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub text: &'a str,
    pub sections: &'a [Section],
    pub tagged: Option<&'a Tagged>,
}

/// Applies an analysis on one thread, reusing its buffers.
pub struct Analyzer<'a> {
    analysis: &'a Analysis,
    tokenizer: Tokenizer,
    rules: Option<WordRules<'a>>,
    /// Words as the tokenizer found them, and as terms are made of them.
    raw: Words,
    words: Words,
    grams: Vec<Span>,
    passages: Vec<(Range<usize>, u32)>,
}

impl<'a> Analyzer<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let (settings, rules) = (&analysis.settings, WordRules::new(analysis));
        let tokenizer = Tokenizer::new(settings.unicode, settings.fold_accents && rules.is_none());
        Self {
            analysis,
            tokenizer,
            rules,
            raw: Words::default(),
            words: Words::default(),
            grams: Vec::new(),
            passages: Vec::new(),
        }
    }

    /// Gives `sink` the terms of each of `families` (by its place among them) with their weight,
    /// passage by passage.
    pub(crate) fn terms(
        &mut self,
        input: Input,
        families: &[Family],
        mut sink: impl FnMut(usize, &[u8], &[Span], u32),
    ) {
        let abridged = Abridged::of(input, &self.analysis.settings);
        let input = abridged.as_ref().map_or(input, Abridged::input);
        let mut weighted = std::mem::take(&mut self.passages);
        passages(input.text, input.sections, &self.analysis.settings, &mut weighted);
        let needs_neighbours =
            families.iter().any(|family| matches!(family, Family::Phrases | Family::Characters));
        let mut tagged = input.tagged.map(|tagged| tagged.words().peekable());
        for (number, (range, weight)) in weighted.iter().enumerate() {
            self.words.clear();
            match (&mut self.rules, input.tagged.zip(tagged.as_mut())) {
                (Some(rules), Some((all, words))) => {
                    if range.start == 0 {
                        *words = all.words().peekable();
                    }
                    let end = if range.end == input.text.len() { usize::MAX } else { range.end };
                    let within = std::iter::from_fn(|| {
                        words.next_if(|word| (word.span.start as usize) < end)
                    });
                    within
                        .filter(|word| word.span.start as usize >= range.start)
                        .for_each(|word| rules.apply_tagged(&word, &mut self.words));
                }
                (None, _) if !needs_neighbours => {
                    self.tokenizer.split(
                        &input.text[range.clone()],
                        self.analysis.settings.min_length == 2,
                        &mut self.words,
                    );
                }
                _ => self.append_plain(&input.text[range.clone()]),
            }
            self.words.pad();
            for (at, &family) in families
                .iter()
                .enumerate()
                .filter(|(_, family)| number == 0 || **family != Family::Lead)
            {
                sink(
                    at,
                    &self.words.bytes,
                    spans(self.analysis, family, &self.words, &mut self.grams),
                    *weight,
                );
            }
        }
        self.passages = weighted;
    }

    /// A document's length in words, told by its spaces and line breaks.
    pub(crate) fn length_in_words(&self, input: Input) -> u32 {
        let mut words = 0;
        for stretch in Kept::of(input, &self.analysis.settings).stretches() {
            let bytes = input.text[stretch.clone()].as_bytes();
            words += 1 + memchr::memchr_iter(b' ', bytes).count();
            words += memchr::memchr_iter(b'\n', bytes).count();
        }
        words as u32
    }

    fn append_plain(&mut self, text: &str) {
        self.tokenizer.split(text, self.analysis.settings.min_length == 2, &mut self.raw);
        match &mut self.rules {
            Some(rules) => rules.apply(&self.raw, &mut self.words),
            None => {
                self.raw.spans.iter().for_each(|&span| self.words.push_from(&self.raw.bytes, span))
            }
        }
    }

    /// The terms of an untagged text, in order.
    pub fn terms_of(&mut self, text: &str, family: Family) -> Vec<String> {
        let mut terms = Vec::new();
        self.trace(Input { text, sections: &[], tagged: None }, &[family], |_, term, _| {
            terms.push(term.to_owned())
        });
        terms
    }

    /// Visits every term with the bytes of the text that it came from, which are of readable
    /// length. Slower than counting.
    pub fn trace(
        &mut self,
        input: Input,
        families: &[Family],
        mut visit: impl FnMut(usize, &str, Range<usize>),
    ) {
        let kept = Kept::of(input, &self.analysis.settings);
        let sources = self.find_words(input, &kept);
        for (at, &family) in families.iter().enumerate() {
            for &span in spans(self.analysis, family, &self.words, &mut self.grams) {
                let mut source = source_of(span, &self.words.spans, &sources, input.text);
                // A phrase may have a word on each side of a dropped section.
                if let Some(stretch) = kept.stretch_at(source.start) {
                    source.end = source.end.min(stretch.end);
                }
                visit(at, self.words.text(span), source);
            }
        }
    }

    /// Fills `self.words`, and returns the bytes of the text that each came from.
    fn find_words(&mut self, input: Input, kept: &Kept) -> Vec<Range<usize>> {
        let mut sources = Vec::new();
        self.words.clear();
        if let Some((rules, tagged)) = self.rules.as_mut().zip(input.tagged) {
            for word in tagged.words() {
                let source = word.span.start as usize..word.span.end as usize;
                if kept.stretch_at(source.start).is_some() {
                    rules.apply_tagged(&word, &mut self.words);
                    sources.resize(self.words.spans.len(), source);
                }
            }
        } else {
            for stretch in kept.stretches() {
                let pieces = input.text[stretch.clone()].split(|c| self.tokenizer.separates(c));
                let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
                for piece in pieces {
                    self.append_plain(piece);
                    let word = without_signs(piece);
                    let start = word.as_ptr().addr() - input.text.as_ptr().addr();
                    sources.resize(self.words.spans.len(), start..start + word.len());
                }
            }
        }
        self.words.pad();
        sources
    }
}

/// Trims what is neither a letter, a digit nor an accent on one.
fn without_signs(piece: &str) -> &str {
    let is_sign =
        |c: char| !c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(c);
    piece.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end_matches(is_sign)
}

/// Where a family's terms lie among words that are one space apart.
fn spans<'a>(
    analysis: &Analysis,
    family: Family,
    words: &'a Words,
    grams: &'a mut Vec<Span>,
) -> &'a [Span] {
    let settings = &analysis.settings;
    grams.clear();
    match family {
        Family::Words => return &words.spans,
        Family::Lead => return &words.spans[..words.spans.len().min(settings.lead_words)],
        Family::Phrases => {
            for length in 2..=settings.word_ngrams.or(1) {
                grams.extend(
                    words.spans.windows(length).map(|phrase| [phrase[0][0], phrase[length - 1][1]]),
                );
            }
        }
        Family::Characters => {
            let lengths = settings.character_ngrams.set().map_or(&[][..], Vec::as_slice);
            // The spaces around a word count, so that beginnings and endings are terms of their own.
            let mut add = |start: u32, end: u32| {
                character_grams(&words.bytes, start - 1..end + 1, lengths, grams)
            };
            match (words.spans.first(), words.spans.last()) {
                (Some(first), Some(last)) if settings.characters_cross_words => {
                    add(first[0], last[1])
                }
                _ => words.spans.iter().for_each(|word| add(word[0], word[1])),
            }
        }
    }
    grams
}

#[inline]
fn character_grams(bytes: &[u8], within: Range<u32>, lengths: &[usize], grams: &mut Vec<Span>) {
    let is_ascii = bytes[within.start as usize..within.end as usize].is_ascii();
    let boundaries = || (within.start..=within.end).filter(|&at| bytes[at as usize] & 0xc0 != 0x80);
    for &length in lengths {
        if is_ascii {
            grams.extend(
                (within.start + length as u32..within.end + 1)
                    .map(|end| [end - length as u32, end]),
            );
        } else {
            grams.extend(
                boundaries().zip(boundaries().skip(length)).map(|(start, end)| [start, end]),
            );
        }
    }
}
