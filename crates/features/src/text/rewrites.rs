//! What the tokenizer makes of characters beyond ASCII.

use lexcat_corpus::fold_accents;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::settings::Unicode;

/// Enough slots for the alphabets of a few languages not to collide.
const REMEMBERED: usize = 1024;
/// In scripts beyond Latin, whose marks come after this one, marks are part of the spelling.
const LAST_LATIN_MARK: char = '\u{36f}';

/// What one character becomes.
#[derive(Clone, Default)]
pub(super) struct Rewrite {
    character: char,
    /// In lower case, with a space for all that is no part of a word.
    pub text: String,
    /// It depends on its neighbours, as a combining accent or a Greek capital sigma does.
    pub needs_context: bool,
}

pub(super) struct Rewrites {
    unicode: Unicode,
    folds_accents: bool,
    /// The latest character for each remainder of its code.
    remembered: Vec<Rewrite>,
}

impl Rewrites {
    pub fn new(unicode: Unicode, folds_accents: bool) -> Self {
        Self { unicode, folds_accents, remembered: vec![Rewrite::default(); REMEMBERED] }
    }

    #[inline(always)]
    pub fn of(&mut self, character: char) -> &Rewrite {
        let slot = character as usize % REMEMBERED;
        if self.remembered[slot].character != character {
            self.remembered[slot] = self.work_out(character);
        }
        &self.remembered[slot]
    }

    /// The text in normal form and lower case, in which no character needs its context.
    pub fn normalise(&self, text: &str) -> String {
        let normal: String = match self.unicode {
            Unicode::Nfc => text.nfc().collect(),
            Unicode::Nfkc => text.chars().filter(|&c| !is_invisible(c)).nfkc().collect(),
        };
        normal.to_lowercase()
    }

    #[cold]
    fn work_out(&self, character: char) -> Rewrite {
        let mut text = self.normalise(character.encode_utf8(&mut [0; 4]));
        if self.folds_accents {
            text = fold_accents(&text);
        }
        let combines = canonical_combining_class(character) != 0
            || is_nfc_quick([character].into_iter()) == IsNormalized::Maybe;
        Rewrite {
            character,
            text: text.chars().map(|c| if is_in_words(c) { c } else { ' ' }).collect(),
            needs_context: combines || character == 'Σ',
        }
    }
}

/// The soft hyphen and the characters of zero width.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

fn is_in_words(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || (c > LAST_LATIN_MARK && is_combining_mark(c))
}
