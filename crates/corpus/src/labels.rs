//! Which spellings are one label.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

const COMBINING_ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// Removes the marks that Latin, Greek and Cyrillic letters carry. Other scripts keep theirs,
/// which are vowels.
pub fn fold_accents(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.nfd().filter(|c| !COMBINING_ACCENTS.contains(c)).nfc().collect()
}

/// Equal for spellings that differ only in case, accents, spacing or a final stop.
pub fn label_key(label: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let folded = fold_accents(&label.nfkc().collect::<String>().to_lowercase());
    let without_stop = folded.trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    let mut key = String::with_capacity(folded.len());
    for word in without_stop.split_whitespace() {
        // "Article 1 2" is not "Article 12".
        if key.ends_with(is_digit) && word.starts_with(is_digit) {
            key.push(' ');
        }
        key.push_str(word);
    }
    key
}
