//! Words that a line's end breaks in two.
//!
//! The hyphen may be the word's own, as in "aplica-se". The rest of the document tells.

use foldhash::HashSet;

const SOFT_HYPHEN: char = '\u{ad}';
const HYPHENS: [char; 2] = ['-', '\u{2010}'];
/// After these the hyphen stands for the rest of a word, as in "in- en uitvoer".
const CONJUNCTIONS: [&str; 7] = ["en", "of", "and", "or", "und", "oder", "ou"];

struct Break<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> Break<'a> {
    fn between(line: &'a str, next: &'a str) -> Option<Self> {
        let before = line.strip_suffix(HYPHENS)?.rsplit(|c: char| !c.is_alphanumeric()).next()?;
        let after = next.split(|c: char| !c.is_alphanumeric()).next()?;
        (!before.is_empty() && !after.is_empty()).then_some(Self { before, after })
    }

    /// Whether the hyphen was only put in to break the word, if anything shows that.
    fn is_soft(&self, words: &HashSet<String>) -> Option<bool> {
        let Self { before, after } = self;
        let is_one_case =
            before.ends_with(char::is_uppercase) == after.starts_with(char::is_uppercase);
        let are_letters =
            before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
        if !are_letters
            || !is_one_case
            || words.contains(&format!("{before}-{after}").to_lowercase())
        {
            return Some(false);
        }
        words.contains(&format!("{before}{after}").to_lowercase()).then_some(true)
    }

    fn has_word_as_half(&self, words: &HashSet<String>) -> bool {
        [self.before, self.after].iter().any(|half| words.contains(&half.to_lowercase()))
    }
}

pub(super) fn join_broken_words(text: &str) -> String {
    let lines: Vec<&str> = text.trim().lines().collect();
    let breaks: Vec<_> = lines.windows(2).map(|pair| Break::between(pair[0], pair[1])).collect();
    let words = if breaks.iter().any(Option::is_some) {
        whole_words(&lines, &breaks)
    } else {
        HashSet::default()
    };
    // Many programs never break words, and then every hyphen is a word's own.
    let breaks_words = breaks.iter().flatten().any(|it| it.is_soft(&words) == Some(true));
    let is_soft = |it: &Break| {
        it.is_soft(&words).unwrap_or_else(|| breaks_words || !it.has_word_as_half(&words))
    };

    let mut joined = String::with_capacity(text.len());
    for (at, line) in lines.iter().enumerate() {
        joined.push_str(line);
        let next = lines.get(at + 1).copied().unwrap_or_default();
        match breaks.get(at).and_then(Option::as_ref) {
            Some(it) if CONJUNCTIONS.contains(&it.after) && it.is_soft(&words) != Some(true) => {
                joined.push('\n')
            }
            Some(it) if is_soft(it) => _ = joined.pop(),
            Some(_) => {}
            None if line.ends_with(SOFT_HYPHEN) => {}
            // Portuguese writes a word's own hyphen on both lines.
            None if line.ends_with('-') && next.starts_with('-') && !next.starts_with("- ") => {
                _ = joined.pop()
            }
            None => joined.push('\n'),
        }
    }
    joined.replace(SOFT_HYPHEN, "")
}

/// In lower case, and without the halves.
fn whole_words(lines: &[&str], breaks: &[Option<Break>]) -> HashSet<String> {
    let mut words = HashSet::default();
    for (at, line) in lines.iter().enumerate() {
        let begins_with_half = at > 0 && breaks[at - 1].is_some();
        let parts = line.split(|c: char| !c.is_alphanumeric() && c != '-');
        words.extend(parts.skip(begins_with_half.into()).map(str::to_lowercase));
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hyphen_stays_only_where_it_belongs_to_the_word() {
        for (drawn, read) in [
            (
                "de huur-\novereenkomst, een huurovereenkomst",
                "de huurovereenkomst, een huurovereenkomst",
            ),
            ("arrenda-\nmento", "arrendamento"),
            ("aplica-\nse, e aplica-se", "aplica-se, e aplica-se"),
            ("se aplica-\nse", "se aplica-se"),
            ("aplica-\n-se", "aplica-se"),
            ("in-\nen uitvoer", "in-\nen uitvoer"),
            ("Noord-\nHolland, 12-\n03", "Noord-Holland, 12-03"),
            ("ver\u{ad}\nhuur -\nja", "verhuur -\nja"),
        ] {
            assert_eq!(join_broken_words(drawn).trim_end(), read);
        }
    }
}
