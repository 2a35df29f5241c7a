//! What becomes of a word: dropped, or turned into its lemma or stem. Each distinct word is
//! worked out once.

use std::borrow::Cow;
use std::ops::Range;

use lexcat_annotation::Word;
use lexcat_corpus::fold_accents;
use rust_stemmers::Stemmer;

use super::tokenizer::Tokenizer;
use super::words::{Span, Words};
use crate::analysis::Analysis;
use crate::settings::{Form, Suffix};
use crate::stemmer::stemmer_for;
use crate::vocabulary::Vocabulary;

/// The memory of words is emptied at this size, so that prediction stays flat in memory.
const MOST_REMEMBERED: usize = 1 << 20;
/// No language has a longer word, and a stemmer's time can grow with the square of the length.
const LONGEST_STEMMED_BYTES: usize = 1024;

pub(super) struct WordRules<'a> {
    analysis: &'a Analysis,
    stemmer: Option<Stemmer>,
    tokenizer: Tokenizer,
    seen: Vocabulary,
    /// Word `i` of `seen` becomes `results.spans[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    results: Words,
    /// The numbers in `seen` of the latest tokens.
    numbers: Vec<u32>,
    /// What stands for a tagged word in `seen`.
    key: Words,
}

impl<'a> WordRules<'a> {
    /// `None` if the tokenizer can do all that the analysis asks.
    pub fn new(analysis: &'a Analysis) -> Option<Self> {
        let settings = &analysis.settings;
        let drops_words =
            settings.min_length > 2 || settings.drop_digits || !analysis.stop_words.is_empty();
        let changes_words = settings.form != Form::Surface || settings.needs_annotations();
        if !drops_words && !changes_words {
            return None;
        }
        Some(Self {
            analysis,
            // An analysis whose language has no stemmer is refused when it is made.
            stemmer: stemmer_for(settings).unwrap_or(None),
            tokenizer: Tokenizer::new(settings.unicode, false),
            seen: Vocabulary::default(),
            starts: Vec::new(),
            results: Words::default(),
            numbers: Vec::new(),
            key: Words::default(),
        })
    }

    /// Appends what becomes of the tokenizer's words.
    pub fn apply(&mut self, tokens: &Words, out: &mut Words) {
        self.make_room();
        let mut numbers = std::mem::take(&mut self.numbers);
        self.seen.add_all(&tokens.bytes, &tokens.spans, &mut numbers);
        for (&number, &token) in numbers.iter().zip(&tokens.spans) {
            if self.is_new(number) {
                self.remember(self.term(tokens.text(token)).as_slice());
            }
            self.copy_results(number, out);
        }
        self.numbers = numbers;
    }

    /// How many words the latest [`Self::apply`] made of each token.
    pub fn words_per_token(&self) -> impl Iterator<Item = usize> {
        self.numbers.iter().map(|&number| self.results_of(number).len())
    }

    /// Appends what becomes of a tagged word: several terms for a name or a hyphenated word.
    pub fn apply_tagged(&mut self, word: &Word, out: &mut Words) {
        let settings = &self.analysis.settings;
        if !settings.pos.is_empty() && !settings.pos.contains(&word.pos) {
            return;
        }
        let base = if settings.takes_lemmas_from_tags() { word.lemma } else { word.form };
        let suffix = match settings.suffix {
            Suffix::None => "",
            Suffix::Pos => word.pos.name(),
            Suffix::Tag => word.tag,
            Suffix::Chunk => word.chunk,
        };
        self.make_room();
        let number = self.number_of(&[word.form, base, suffix]);
        if self.is_new(number) {
            let terms = self.tagged_terms(word.form, base, suffix);
            self.remember(&terms);
        }
        self.copy_results(number, out);
    }

    /// The number in `seen` of a word that is told by all these parts.
    #[inline(always)]
    fn number_of(&mut self, parts: &[&str]) -> u32 {
        self.key.clear();
        for part in parts {
            self.key.bytes.extend(part.bytes().chain(*b"\t"));
        }
        let key = Span { start: 0, end: self.key.bytes.len() as u32 };
        self.key.pad();
        self.seen.add(&self.key.bytes, key)
    }

    fn tagged_terms(&mut self, form: &str, base: &str, suffix: &str) -> Vec<String> {
        // The stop list is of forms, so it applies before lemmas.
        if self.is_stop_word(&form.to_lowercase()) {
            return Vec::new();
        }
        let mut tokens = Words::default();
        self.tokenizer.split(base, &mut tokens);
        let mut terms = Vec::new();
        for &token in &tokens.spans {
            let Some(mut term) = self.term(tokens.text(token)) else { continue };
            if !suffix.is_empty() {
                term.push('_');
                term.push_str(&suffix.replace(' ', "_"));
            }
            terms.push(term);
        }
        terms
    }

    /// `None` if the word is dropped.
    fn term(&self, word: &str) -> Option<String> {
        let settings = &self.analysis.settings;
        let is_dropped = word.chars().count() < settings.min_length
            || (settings.drop_digits && word.contains(char::is_numeric))
            || self.is_stop_word(word);
        if is_dropped {
            return None;
        }
        let lemma = self.analysis.lexicon.get(word).map_or(word, String::as_str);
        let stem = match &self.stemmer {
            Some(stemmer) if lemma.len() <= LONGEST_STEMMED_BYTES => stemmer.stem(lemma),
            _ => Cow::Borrowed(lemma),
        };
        // Stemmers need the accents, so those go last.
        let term = if settings.fold_accents { fold_accents(&stem) } else { stem.into_owned() };
        (!term.is_empty()).then_some(term)
    }

    fn is_stop_word(&self, word: &str) -> bool {
        let stop_words = &self.analysis.stop_words;
        if self.analysis.settings.fold_accents {
            stop_words.contains(&fold_accents(word))
        } else {
            stop_words.contains(word)
        }
    }

    /// Starts the memory of words afresh, at first and when it is full.
    fn make_room(&mut self) {
        if self.starts.is_empty() || self.seen.len() > MOST_REMEMBERED {
            self.seen = Vocabulary::default();
            self.starts = vec![0];
            self.results.clear();
            self.results.pad();
        }
    }

    /// Whether a word of `seen` has no results yet.
    #[inline(always)]
    fn is_new(&self, number: u32) -> bool {
        number as usize + 1 == self.starts.len()
    }

    /// Notes the results of the next new word.
    fn remember(&mut self, terms: &[String]) {
        self.results.unpad();
        for term in terms {
            self.results.push(term.as_bytes());
        }
        self.results.pad();
        self.starts.push(self.results.spans.len() as u32);
    }

    #[inline(always)]
    fn results_of(&self, number: u32) -> Range<usize> {
        self.starts[number as usize] as usize..self.starts[number as usize + 1] as usize
    }

    #[inline]
    fn copy_results(&self, number: u32, out: &mut Words) {
        for &span in &self.results.spans[self.results_of(number)] {
            out.push_from(&self.results.bytes, span);
        }
    }
}
