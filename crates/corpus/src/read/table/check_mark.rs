//! The ways in which a cell says yes or no.

use crate::labels::{fold_accents, label_key};

/// As label keys.
const WORDS_OF_ASSENT: &str = "x ✓ ✔ ☑ 1 ok y yes true j ja waar s sim verdadeiro";

/// What people, and the tick boxes of spreadsheets, write for "not checked", as label keys.
/// In a longer cell these may be an initial or part of a date.
const EMPTY_MARKS: [&str; 5] = ["", "n", "0", "0,0", "☐"];

/// In English, Dutch, Portuguese and German, without accents.
const WORDS_OF_DENIAL: [&str; 19] = [
    "no",
    "not",
    "nope",
    "never",
    "unchecked",
    "false",
    "nee",
    "neen",
    "niet",
    "geen",
    "ongecontroleerd",
    "onwaar",
    "nao",
    "nunca",
    "falso",
    "nein",
    "nicht",
    "kein",
    "falsch",
];

pub(crate) fn is_yes(cell: &str) -> bool {
    let key = label_key(cell);
    WORDS_OF_ASSENT.split(' ').any(|word| word == key)
}

pub(crate) fn is_no(cell: &str) -> bool {
    let key = label_key(cell);
    let is_mark = !key.is_empty() && EMPTY_MARKS.contains(&key.as_str());
    is_mark || WORDS_OF_DENIAL.contains(&key.as_str())
}

/// For a queue's column `checked`. A denial anywhere, as in `nog niet`, makes it none. So does a question mark.
pub(crate) fn is_check(cell: &str) -> bool {
    let plain = fold_accents(&cell.to_lowercase()).replace('’', "'");
    let mut words = plain.split(|c: char| !c.is_alphanumeric() && c != '\'');
    let denies = words.any(|word| WORDS_OF_DENIAL.contains(&word) || word.ends_with("n't"));
    !denies && !cell.contains('?') && !EMPTY_MARKS.contains(&label_key(cell).as_str())
}
