//! Cutting a text into words as the teacher did.

use super::Token;
use super::lexicon::{Entry, Lexicon};
use crate::Word;

/// More punctuation than this around one word is a drawing, and stays in one piece.
const MOST_PEELED: usize = 12;

pub fn split<'a>(text: &'a str, lexicon: &'a Lexicon) -> Vec<Token<'a>> {
    let mut splitter = Splitter { text, lexicon, tokens: Vec::with_capacity(text.len() / 5) };
    text.split_ascii_whitespace().for_each(|piece| splitter.piece(piece, MOST_PEELED));
    splitter.tokens
}

struct Splitter<'a> {
    text: &'a str,
    lexicon: &'a Lexicon,
    tokens: Vec<Token<'a>>,
}

impl<'a> Splitter<'a> {
    /// A piece that the teacher kept whole stays so; any other loses its outer punctuation.
    fn piece(&mut self, piece: &'a str, peels: usize) {
        let entry = self.lexicon.get(piece);
        if peels == MOST_PEELED && entry.is_none() && piece.contains(char::is_whitespace) {
            return piece.split_whitespace().for_each(|part| self.piece(part, peels - 1));
        }
        let is_whole = peels == 0 || entry.is_some_and(|entry| entry.stays_whole);
        match if is_whole { None } else { cut(piece) } {
            Some(at) => [&piece[..at], &piece[at..]]
                .into_iter()
                .for_each(|part| self.piece(part, peels - 1)),
            None => self.word(piece, entry),
        }
    }

    #[inline]
    fn word(&mut self, form: &'a str, entry: Option<&'a Entry>) {
        let start = (form.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        let starts_sentence =
            self.tokens.last().is_none_or(|last| matches!(last.word.form, "." | "!" | "?"));
        let word = Word {
            form,
            span: start..start + form.len() as u32,
            starts_sentence,
            ..Word::default()
        };
        match entry.map(|entry| entry.parts.as_slice()) {
            Some([first, later @ ..]) => {
                let end = word.span.end;
                self.tokens.push(Token {
                    word: Word { form: first, contraction: form, ..word },
                    entry: self.lexicon.get(first),
                });
                for part in later {
                    let word =
                        Word { form: part, is_joined: true, span: end..end, ..Word::default() };
                    self.tokens.push(Token { word, entry: self.lexicon.get(part) });
                }
            }
            _ => self.tokens.push(Token { word, entry }),
        }
    }
}

/// Where an unknown piece comes apart, if anywhere.
fn cut(piece: &str) -> Option<usize> {
    let is_sign =
        |c: char| !c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(c);
    let (first, last) = (piece.chars().next()?, piece.chars().next_back()?);
    let at = if is_sign(first) && first != '.' {
        piece.len() - piece.trim_start_matches(first).len()
    } else if is_sign(last) {
        piece.trim_end_matches(last).len()
    } else {
        // Hyphens, stops, slashes and apostrophes belong to words and numbers; these do not.
        let between_letters = |at: usize| {
            piece[..at].ends_with(char::is_alphabetic)
                && piece[at + 1..].starts_with(char::is_alphabetic)
        };
        piece.match_indices([',', ';', ':']).map(|(at, _)| at).find(|&at| between_letters(at))?
    };
    Some(at).filter(|&at| at > 0 && at < piece.len())
}
