//! The words of a passage, as terms are made of them.

use std::iter::repeat_n;
use std::ops::Range;

use lexcat_annotation::Word;
use unicode_normalization::char::is_combining_mark;

use super::passages::offset_in;
use super::tokenizer::Tokenizer;
use super::word_rules::WordRules;
use super::words::Words;
use crate::analysis::Analysis;

/// Where `LOCATES` is true, a method also fills `sources`. The words are the same either way.
pub(super) struct WordFinder<'a> {
    tokenizer: Tokenizer,
    rules: Option<WordRules<'a>>,
    /// Words as the tokenizer found them.
    tokens: Words,
    pub words: Words,
    /// By word: the bytes of the text that it came from.
    pub sources: Vec<Range<usize>>,
}

impl<'a> WordFinder<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let settings = &analysis.settings;
        let rules = WordRules::new(analysis);
        // Rules need the accents, and fold them afterwards.
        let folds_accents = settings.fold_accents && rules.is_none();
        let tokenizer = Tokenizer::new(settings.unicode, folds_accents)
            .skipping_single_characters(settings.min_length == 2);
        Self {
            tokenizer,
            rules,
            tokens: Words::default(),
            words: Words::default(),
            sources: Vec::new(),
        }
    }

    pub fn has_rules(&self) -> bool {
        self.rules.is_some()
    }

    /// Takes the words of a tagger, which needs [rules](Self::has_rules).
    pub fn find_tagged<'w, const LOCATES: bool>(&mut self, tagged: impl Iterator<Item = Word<'w>>) {
        let rules = self.rules.as_mut().expect("only rules read tags");
        self.words.clear();
        self.sources.clear();
        for word in tagged {
            rules.apply_tagged(&word, &mut self.words);
            if LOCATES {
                let source = word.span.start as usize..word.span.end as usize;
                self.sources.resize(self.words.spans.len(), source);
            }
        }
        self.words.pad();
    }

    /// Takes the words in some bytes of a text. Without `single_spaces` they may be further apart,
    /// which saves a copy.
    pub fn find_plain<const LOCATES: bool>(
        &mut self,
        text: &str,
        passage: Range<usize>,
        single_spaces: bool,
    ) {
        let passage = &text[passage];
        if self.rules.is_none() && !single_spaces {
            self.tokenizer.split(passage, &mut self.words);
        } else {
            self.tokenizer.split(passage, &mut self.tokens);
            self.words_from_tokens();
        }
        if LOCATES {
            self.locate_words(text, passage);
        }
    }

    fn words_from_tokens(&mut self) {
        self.words.clear();
        if let Some(rules) = &mut self.rules {
            rules.apply(&self.tokens, &mut self.words);
        } else {
            for &token in &self.tokens.spans {
                self.words.push_from(&self.tokens.bytes, token);
            }
        }
        self.words.pad();
    }

    fn locate_words(&mut self, text: &str, passage: &str) {
        let of_tokens = self.locate_tokens(text, passage);
        self.sources.clear();
        if let Some(rules) = &self.rules {
            for (source, words) in of_tokens.into_iter().zip(rules.words_per_token()) {
                self.sources.extend(repeat_n(source, words));
            }
        } else {
            self.sources.extend(of_tokens);
        }
        // Should normalising ever make a word across a separator, every word still has a source.
        self.sources.resize(self.words.spans.len(), 0..0);
    }

    /// The tokenizer rewrites a text, so its spans are no places in it. But no token crosses a
    /// separator, so tokens follow each other as the pieces between separators do.
    fn locate_tokens(&mut self, text: &str, passage: &str) -> Vec<Range<usize>> {
        let pieces = passage.split(|character| self.tokenizer.separates(character));
        let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
        let mut sources = Vec::with_capacity(pieces.len());
        for piece in pieces {
            let word = without_signs(piece);
            let start = offset_in(text, word);
            sources.extend(repeat_n(start..start + word.len(), self.tokens_in(piece)));
        }
        sources
    }

    /// A piece may give no token, or several, as "½" does.
    fn tokens_in(&mut self, piece: &str) -> usize {
        if piece.is_ascii() && piece.len() > 1 {
            return 1;
        }
        self.tokenizer.split(piece, &mut self.tokens);
        self.tokens.spans.len()
    }
}

/// Trims what is neither a letter, a digit nor an accent on one.
fn without_signs(piece: &str) -> &str {
    let is_sign = |c: char| !c.is_alphanumeric() && !is_combining_mark(c);
    piece.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end_matches(is_sign)
}
