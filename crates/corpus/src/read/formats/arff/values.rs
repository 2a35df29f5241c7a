//! The values on a line of ARFF.

use crate::read::fields::printed_list::quoted;

/// A name or a value. Only without quotes does `?` stand for a missing one.
pub(super) struct Word {
    pub text: String,
    pub is_missing: bool,
}

/// Reads a line word by word. A comma or white space parts them.
pub(super) struct Words<'a>(pub &'a str);

impl Words<'_> {
    fn pass_separators(&mut self) {
        self.0 = self.0.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    }

    /// Passes over a brace, if that comes next.
    pub fn pass(&mut self, brace: char) -> bool {
        self.pass_separators();
        self.0.strip_prefix(brace).map(|rest| self.0 = rest).is_some()
    }
}

impl Iterator for Words<'_> {
    type Item = Word;

    /// Stops at a brace, a comment, or a quote that is never closed.
    fn next(&mut self) -> Option<Word> {
        self.pass_separators();
        let mut characters = self.0.chars();
        match characters.next()? {
            '{' | '}' | '%' => None,
            quote @ ('\'' | '"') => {
                let text = quoted(quote, &mut characters)?;
                self.0 = characters.as_str();
                Some(Word { text, is_missing: false })
            }
            _ => {
                let is_end = |c: char| c.is_whitespace() || ",{}%".contains(c);
                let (word, rest) = self.0.split_at(self.0.find(is_end).unwrap_or(self.0.len()));
                self.0 = rest;
                Some(Word { text: word.to_owned(), is_missing: word == "?" })
            }
        }
    }
}
