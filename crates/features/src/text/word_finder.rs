//! The words of a passage, as terms are made of them.

use std::iter::repeat_n;
use std::ops::Range;

use lexcat_annotation::Word;

use super::locator::Locator;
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
    locator: Locator,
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
            locator: Locator::default(),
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
        let words_are_tokens = self.rules.is_none() && !single_spaces;
        if words_are_tokens {
            self.tokenizer.split(passage, &mut self.words);
        } else {
            self.tokenizer.split(passage, &mut self.tokens);
            self.words_from_tokens();
        }
        if LOCATES {
            let tokens = if words_are_tokens { &self.words } else { &self.tokens };
            self.locator.locate(text, passage, &tokens.spans, &mut self.tokenizer);
            self.sources_from_tokens();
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

    fn sources_from_tokens(&mut self) {
        if let Some(rules) = &self.rules {
            self.sources.clear();
            for (source, words) in self.locator.sources.drain(..).zip(rules.words_per_token()) {
                self.sources.extend(repeat_n(source, words));
            }
        } else {
            std::mem::swap(&mut self.sources, &mut self.locator.sources);
        }
        // Should normalising ever make a word across a separator, every word still has a source.
        self.sources.resize(self.words.spans.len(), 0..0);
    }
}
