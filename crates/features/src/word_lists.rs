//! Loading stop lists and lexicons.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use lexcat_corpus::{language, read_text};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

fn tidy(word: &str) -> String {
    word.trim().nfc().collect::<String>().to_lowercase()
}

/// `choice` is `none`, `auto`, a language or a file.
pub fn load_stop_words(choice: &str, language_of_texts: Option<&str>) -> Result<HashSet<String>> {
    if choice == "none" {
        return Ok(HashSet::default());
    }
    if choice == "auto" {
        return built_in_stop_words(language_of_texts.ok_or(Error::UnknownLanguage)?);
    }
    if let Ok(code) = language::code(choice) {
        return built_in_stop_words(code);
    }
    let path = Path::new(choice);
    if !path.exists() {
        return Err(Error::UnknownStopList { choice: choice.to_owned() });
    }
    Ok(parse_stop_words(&read_text(path)?))
}

fn built_in_stop_words(code: &str) -> Result<HashSet<String>> {
    let Some(words) = stop_words::lookup(code) else {
        return Err(Error::NoStopList { language: language::name(code).to_owned() });
    };
    Ok(words.iter().map(|word| tidy(word)).collect())
}

fn parse_stop_words(text: &str) -> HashSet<String> {
    let mut stop_words = HashSet::default();
    for line in text.lines() {
        // Snowball's lists have comments after a bar.
        let before_comment = line.split(['#', '|']).next().unwrap_or_default();
        let words = before_comment.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        stop_words.extend(words.map(tidy));
    }
    stop_words
}

/// Lines of a form and its lemma. A form's first line counts.
pub(crate) fn load_lexicon(path: &str) -> Result<HashMap<String, String>> {
    let text = read_text(Path::new(path))?;
    let mut lexicon = HashMap::default();
    for (number, line) in (1..).zip(text.lines()) {
        let mut cells = cells_of(line);
        let Some(form) = cells.next() else { continue };
        if form.starts_with('#') {
            continue;
        }
        let Some(lemma) = cells.next() else {
            return Err(Error::FormWithoutLemma { lexicon: path.to_owned(), line: number });
        };
        lexicon.entry(form).or_insert(lemma);
    }
    if lexicon.is_empty() {
        return Err(Error::EmptyLexicon { lexicon: path.to_owned() });
    }
    Ok(lexicon)
}

/// The cells that are not empty.
fn cells_of(line: &str) -> impl Iterator<Item = String> {
    let separator = ['\t', ';', ','].into_iter().find(|&separator| line.contains(separator));
    let cells = line.split(separator.unwrap_or(' '));
    cells.map(|cell| tidy(cell.trim().trim_matches('"'))).filter(|cell| !cell.is_empty())
}
