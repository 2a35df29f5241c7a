//! What becomes of a word: dropped, or turned into its lemma or stem. Each distinct word is
//! worked out once.

use lexcat_annotation::Word;
use lexcat_corpus::fold_accents;
use rust_stemmers::Stemmer;

use crate::tokenizer::{PADDING, Span, Tokenizer, Words};
use crate::{Analysis, Form, Suffix, Vocabulary};

/// The memory of words is emptied at this size, so that prediction stays flat in memory.
const MOST_REMEMBERED: usize = 1 << 20;
/// No language has a longer word, and a stemmer's time can grow with the square of the length.
const LONGEST_STEMMED_BYTES: usize = 1024;

pub struct WordRules<'a> {
    analysis: &'a Analysis,
    stemmer: Option<Stemmer>,
    tokenizer: Tokenizer,
    seen: Vocabulary,
    /// Word `i` of `seen` becomes `results.spans[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    results: Words,
    numbers: Vec<u32>,
    key: Words,
}

impl<'a> WordRules<'a> {
    /// `None` if the tokenizer can do all that the analysis asks.
    pub fn new(analysis: &'a Analysis) -> Option<Self> {
        let settings = &analysis.settings;
        let is_plain =
            settings.form == Form::Surface && settings.min_length <= 2 && !settings.drop_digits;
        (!is_plain || !analysis.stop_words.is_empty() || settings.needs_annotations()).then(|| {
            Self {
                analysis,
                stemmer: analysis.stemmer().ok().flatten().map(Stemmer::create),
                tokenizer: Tokenizer::new(settings.unicode, false),
                seen: Vocabulary::default(),
                starts: Vec::new(),
                results: Words::default(),
                numbers: Vec::new(),
                key: Words::default(),
            }
        })
    }

    fn make_room(&mut self) {
        if self.starts.is_empty() || self.seen.len() > MOST_REMEMBERED {
            (self.seen, self.starts) = (Vocabulary::default(), vec![0]);
            self.results.clear();
            self.results.pad();
        }
    }

    /// Appends what becomes of plain words.
    pub fn apply(&mut self, words: &Words, out: &mut Words) {
        self.make_room();
        let mut numbers = std::mem::take(&mut self.numbers);
        self.seen.add_all(&words.bytes, &words.spans, &mut numbers);
        for (&number, &span) in numbers.iter().zip(&words.spans) {
            if number as usize + 1 == self.starts.len() {
                self.remember(self.term(words.text(span)).as_slice());
            }
            self.copy(number, out);
        }
        self.numbers = numbers;
    }

    /// Appends what becomes of a tagged word: several terms for a name or a hyphenated word.
    pub fn apply_tagged(&mut self, word: &Word, out: &mut Words) {
        let settings = &self.analysis.settings;
        if !settings.pos.is_empty() && !settings.pos.contains(&word.pos) {
            return;
        }
        let base = if settings.form == Form::Lemma && settings.lexicon.is_none() {
            word.lemma
        } else {
            word.form
        };
        let suffix = match settings.suffix {
            Suffix::None => "",
            Suffix::Pos => word.pos.name(),
            Suffix::Tag => word.tag,
            Suffix::Chunk => word.chunk,
        };
        self.make_room();
        self.key.clear();
        [word.form, base, suffix]
            .iter()
            .for_each(|part| self.key.bytes.extend(part.bytes().chain([b'\t'])));
        let span: Span = [0, self.key.bytes.len() as u32];
        self.key.pad();
        let number = self.seen.add(&self.key.bytes, span);
        if number as usize + 1 == self.starts.len() {
            let mut pieces = Words::default();
            self.tokenizer.split(base, false, &mut pieces);
            // The stop list is of forms, so it applies before lemmas.
            let is_stop = self.is_stop_word(&word.form.to_lowercase());
            let terms = pieces
                .spans
                .iter()
                .filter(|_| !is_stop)
                .filter_map(|&span| self.term(pieces.text(span)));
            let tagged = |term: String| {
                if suffix.is_empty() {
                    term
                } else {
                    format!("{term}_{}", suffix.replace(' ', "_"))
                }
            };
            self.remember(&terms.map(tagged).collect::<Vec<_>>());
        }
        self.copy(number, out);
    }

    fn is_stop_word(&self, word: &str) -> bool {
        let stop_words = &self.analysis.stop_words;
        if self.analysis.settings.fold_accents {
            stop_words.contains(&fold_accents(word))
        } else {
            stop_words.contains(word)
        }
    }

    fn term(&self, word: &str) -> Option<String> {
        let settings = &self.analysis.settings;
        if word.chars().count() < settings.min_length
            || (settings.drop_digits && word.contains(char::is_numeric))
            || self.is_stop_word(word)
        {
            return None;
        }
        let lemma = self.analysis.lexicon.get(word).map_or(word, String::as_str);
        // Stemmers need the accents, so those go last.
        let stemmer = self.stemmer.as_ref().filter(|_| lemma.len() <= LONGEST_STEMMED_BYTES);
        let stem = stemmer.map_or(lemma.into(), |stemmer| stemmer.stem(lemma));
        Some(if settings.fold_accents { fold_accents(&stem) } else { stem.into_owned() })
            .filter(|term| !term.is_empty())
    }

    fn remember(&mut self, terms: &[String]) {
        self.results.bytes.truncate(self.results.bytes.len() - PADDING);
        terms.iter().for_each(|term| self.results.push(term.as_bytes()));
        self.results.pad();
        self.starts.push(self.results.spans.len() as u32);
    }

    #[inline]
    fn copy(&self, number: u32, out: &mut Words) {
        let [first, end] = [number, number + 1].map(|at| self.starts[at as usize] as usize);
        self.results.spans[first..end]
            .iter()
            .for_each(|&span| out.push_from(&self.results.bytes, span));
    }
}
