//! Which spellings are one label.

use std::collections::BTreeMap;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

/// Removes the marks that Latin, Greek and Cyrillic letters carry. Other scripts keep theirs,
/// which are vowels.
pub fn fold_accents(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).nfc().collect()
}

/// Equal for spellings that differ only in case, accents, spacing or a final stop.
pub fn label_key(label: &str) -> String {
    let folded = fold_accents(&label.nfkc().collect::<String>().to_lowercase());
    let mut key = String::with_capacity(folded.len());
    for word in folded.trim_end_matches(|c: char| c == '.' || c.is_whitespace()).split_whitespace()
    {
        // "Article 1 2" is not "Article 12".
        if key.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            key.push(' ');
        }
        key.push_str(word);
    }
    key
}

/// Numbers every spelling that was met, and in the end groups them into labels.
#[derive(Default)]
pub(crate) struct Spellings(HashMap<String, u32>);

pub(crate) struct Labels {
    /// In the order of their keys.
    pub names: Vec<String>,
    /// For each spelling, its label, unless no document has that label.
    pub of_spelling: Vec<Option<u32>>,
    /// A spelling in use, and the label that it was merged into.
    pub merges: Vec<(String, u32)>,
}

impl Spellings {
    pub fn number(&mut self, spelling: String) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(spelling).or_insert(next)
    }

    pub fn keys(&self) -> foldhash::HashSet<String> {
        self.0.keys().map(|spelling| label_key(spelling)).collect()
    }

    /// `uses` has a spelling's number once for each document that carries it.
    pub fn into_labels(self, uses: impl Iterator<Item = u32>) -> Labels {
        let mut counts = vec![0usize; self.0.len()];
        uses.for_each(|spelling| counts[spelling as usize] += 1);
        let mut groups = BTreeMap::<String, Vec<(String, usize)>>::new();
        for (spelling, number) in self.0 {
            let tidy = spelling.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
            groups.entry(label_key(&spelling)).or_default().push((tidy, number as usize));
        }
        let mut labels =
            Labels { names: Vec::new(), of_spelling: vec![None; counts.len()], merges: Vec::new() };
        for (_, group) in groups.into_iter().filter(|(key, _)| !key.is_empty()) {
            let mut used = BTreeMap::<&str, usize>::new();
            for (spelling, number) in group.iter().filter(|(_, number)| counts[*number] > 0) {
                *used.entry(spelling).or_default() += counts[*number];
            }
            let Some((&name, _)) = used.iter().rev().max_by_key(|(_, count)| **count) else {
                continue;
            };
            let label = labels.names.len() as u32;
            labels.names.push(name.to_owned());
            labels.merges.extend(
                used.keys().filter(|&&other| other != name).map(|&other| (other.to_owned(), label)),
            );
            group.iter().for_each(|&(_, number)| labels.of_spelling[number] = Some(label));
        }
        labels
    }
}
