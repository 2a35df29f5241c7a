//! The names of the months.

use crate::labels::fold_accents;

/// In English, Dutch, Portuguese and German, without accents.
const MONTHS: [&str; 12] = [
    "january januari janeiro",
    "february februari fevereiro",
    "march maart mrt marco marz maerz mrz",
    "april abril",
    "may mei maio",
    "june juni junho",
    "july juli julho",
    "august augustus agosto",
    "september setembro",
    "october oktober outubro",
    "november novembro",
    "december dezember dezembro",
];
const SHORTEST_ABBREVIATION: usize = 3;

/// The month, from 1, whose name or abbreviation a word is.
pub(crate) fn month_named(word: &str) -> Option<u32> {
    if word.len() < SHORTEST_ABBREVIATION {
        return None;
    }
    let word = fold_accents(&word.to_lowercase());
    let is_meant = |names: &&str| names.split(' ').any(|name| name.starts_with(&word));
    MONTHS.iter().position(is_meant).map(|at| at as u32 + 1)
}
