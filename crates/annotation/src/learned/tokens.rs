//! Cutting a text into words as the teacher did.

use unicode_normalization::char::is_combining_mark;

use super::lexicon::{KnownForm, Lexicon};
use crate::tagged::Word;

/// More punctuation than this around one word is a drawing, and stays in one piece.
const MOST_CUTS: usize = 12;
/// A little under the usual number, so that the list of tokens seldom grows.
const BYTES_A_TOKEN: usize = 5;

/// A word of a text, with what the lexicon knows of it.
pub(super) struct Token<'a> {
    pub word: Word<'a>,
    pub known: Option<&'a KnownForm>,
}

impl<'a> Token<'a> {
    pub fn new(word: Word<'a>, lexicon: &'a Lexicon) -> Self {
        Self { known: lexicon.get(word.form), word }
    }
}

pub(super) fn split<'a>(text: &'a str, lexicon: &'a Lexicon) -> Vec<Token<'a>> {
    let tokens = Vec::with_capacity(text.len() / BYTES_A_TOKEN);
    let mut splitter = Splitter { text, lexicon, tokens };
    for piece in text.split_ascii_whitespace() {
        splitter.add_piece(piece, MOST_CUTS);
    }
    splitter.tokens
}

struct Splitter<'a> {
    text: &'a str,
    lexicon: &'a Lexicon,
    tokens: Vec<Token<'a>>,
}

impl<'a> Splitter<'a> {
    /// A piece that the teacher kept whole stays so; any other loses its outer punctuation.
    fn add_piece(&mut self, piece: &'a str, cuts_left: usize) {
        let known = self.lexicon.get(piece);
        // Spaces beyond ASCII are rare, so only unknown pieces are searched for them.
        if cuts_left == MOST_CUTS && known.is_none() && piece.contains(char::is_whitespace) {
            for part in piece.split_whitespace() {
                self.add_piece(part, cuts_left - 1);
            }
            return;
        }
        let stays_whole = cuts_left == 0 || known.is_some_and(|known| known.stays_whole);
        let cut = if stays_whole { None } else { place_to_cut(piece) };
        match cut {
            Some(at) => {
                self.add_piece(&piece[..at], cuts_left - 1);
                self.add_piece(&piece[at..], cuts_left - 1);
            }
            None => self.add_word(piece, known),
        }
    }

    /// `form` is a slice of the text.
    #[inline]
    fn add_word(&mut self, form: &'a str, known: Option<&'a KnownForm>) {
        let start = (form.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        let end = start + form.len() as u32;
        let starts_sentence =
            self.tokens.last().is_none_or(|last| matches!(last.word.form, "." | "!" | "?"));
        let word = Word { form, span: start..end, starts_sentence, ..Word::default() };
        match known.and_then(|known| known.parts.split_first()) {
            Some((first, later)) => self.add_contraction(word, first, later),
            None => self.tokens.push(Token { word, known }),
        }
    }

    fn add_contraction(&mut self, whole: Word<'a>, first: &'a str, later: &'a [String]) {
        let end = whole.span.end;
        let word = Word { form: first, contraction: whole.form, ..whole };
        self.tokens.push(Token::new(word, self.lexicon));
        for form in later {
            let word = Word { form, is_joined: true, span: end..end, ..Word::default() };
            self.tokens.push(Token::new(word, self.lexicon));
        }
    }
}

/// Where an unknown piece comes apart, if anywhere. A run of one sign stays together.
fn place_to_cut(piece: &str) -> Option<usize> {
    let is_sign = |c: char| !c.is_alphanumeric() && !is_combining_mark(c);
    let first = piece.chars().next()?;
    let last = piece.chars().next_back()?;
    let at = if is_sign(first) && first != '.' {
        piece.len() - piece.trim_start_matches(first).len()
    } else if is_sign(last) {
        piece.trim_end_matches(last).len()
    } else {
        separator_between_letters(piece)?
    };
    (1..piece.len()).contains(&at).then_some(at)
}

/// Hyphens, stops, slashes and apostrophes belong to words and numbers; these do not.
fn separator_between_letters(piece: &str) -> Option<usize> {
    let mut separators = piece.match_indices([',', ';', ':']).map(|(at, _)| at);
    separators.find(|&at| {
        piece[..at].ends_with(char::is_alphabetic)
            && piece[at + 1..].starts_with(char::is_alphabetic)
    })
}
