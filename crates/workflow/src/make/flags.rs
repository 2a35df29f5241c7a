//! The options of make that lexcat obeys in its place.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flags {
    /// `-n`: print the commands, and run none.
    pub dry_run: bool,
    /// `-q`: only tell whether anything is stale.
    pub question: bool,
    /// `-t`: mark all as up to date.
    pub touch: bool,
    /// `-B`: take every stage for stale.
    pub always: bool,
    /// `-s`: print no commands.
    pub silent: bool,
}

impl Flags {
    pub fn from_environment() -> Self {
        Self::parse(&std::env::var("MAKEFLAGS").unwrap_or_default())
    }

    /// Make joins its one-letter options into one word. That comes first and has no dash, except
    /// that make 3.81 puts it after any long options, with a dash.
    fn parse(makeflags: &str) -> Self {
        let options = makeflags.split_whitespace().take_while(|word| *word != "--");
        let mut words = options.map(|word| word.trim_prefix('-'));
        let letters = words.find(|word| is_joined_letters(word)).unwrap_or_default();
        let has = |letter: char| letters.contains(letter);
        Self {
            dry_run: has('n'),
            question: has('q'),
            touch: has('t'),
            always: has('B'),
            silent: has('s'),
        }
    }

    /// Whether nothing may be written.
    pub fn only_looks(self) -> bool {
        self.dry_run || self.question
    }
}

/// `-I` and `-O` are followed by their argument, and not by more options.
fn is_joined_letters(word: &str) -> bool {
    word.chars().all(|letter| letter.is_ascii_alphabetic()) && !word.starts_with(['I', 'O'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_told_from_long_options_and_arguments() {
        let dry_run = Flags { dry_run: true, ..Flags::default() };
        assert_eq!(Flags::parse("nw -j4 --jobserver-auth=3,4"), dry_run);
        assert_eq!(Flags::parse(" --no-print-directory -n"), dry_run);
        assert_eq!(Flags::parse(" -Iinclude -Onone --no-silent -- questions"), Flags::default());
    }
}
