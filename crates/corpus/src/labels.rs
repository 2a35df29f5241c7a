//! Which spellings are one label.

use std::ops::RangeInclusive;

use foldhash::HashSet;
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

/// Equal for spellings that differ only in case, accents, spacing or a final stop, and for `1` and `1.0`.
pub fn label_key(label: &str) -> String {
    without_spacing(&fold_accents(&in_lower_case(label)))
}

/// As [`label_key`], but with the accents: in a vocabulary, `PAÍS` is not `PAIS`.
pub(crate) fn accented_key(label: &str) -> String {
    without_spacing(&in_lower_case(label))
}

fn in_lower_case(label: &str) -> String {
    if label.is_ascii() {
        return label.to_ascii_lowercase();
    }
    label.nfkc().collect::<String>().to_lowercase()
}

fn without_spacing(label: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let without_stop = label.trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    let mut key = String::with_capacity(label.len());
    for word in without_stop.split_whitespace() {
        // "Article 1 2" is not "Article 12".
        if key.ends_with(is_digit) && word.starts_with(is_digit) {
            key.push(' ');
        }
        key.push_str(word);
    }
    // pandas writes 1 as 1.0 once its column has an empty cell.
    if let Some(whole) = key.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()) {
        key.truncate(whole.len());
    }
    key
}

/// Keys that keep some labels apart, of which a vocabulary may give two the same [`label_key`].
#[derive(Default)]
pub struct LabelKeys {
    shared: HashSet<String>,
}

impl LabelKeys {
    pub fn among(labels: &[String]) -> Self {
        let mut seen = HashSet::default();
        let keys = labels.iter().map(|label| label_key(label));
        Self { shared: keys.filter(|key| !seen.insert(key.clone())).collect() }
    }

    pub fn of(&self, spelling: &str) -> String {
        let key = label_key(spelling);
        if self.shared.contains(&key) { accented_key(spelling) } else { key }
    }
}
