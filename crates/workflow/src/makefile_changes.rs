//! What a user has written in a Makefile that lexcat gave them.

use std::collections::BTreeSet;

use crate::make::settings::is_setting;

/// The Makefile of each earlier release.
const RELEASED: [&str; 1] = [include_str!("makefile-0.1.0.txt")];

const OPENING_WORDS: [&str; 5] = ["ifeq", "ifneq", "ifdef", "ifndef", "define"];
const CLOSING_WORDS: [&str; 2] = ["endif", "endef"];

#[derive(Default)]
pub struct MakefileChanges<'a> {
    /// Lines such as `CORPUS = rulings`, which mean the same in a new Makefile.
    pub settings: Vec<&'a str>,
    /// All other new or changed lines, with their numbers.
    pub others: Vec<(usize, &'a str)>,
}

impl<'a> MakefileChanges<'a> {
    /// `current` is this release's Makefile.
    pub fn of(makefile: &'a str, current: &str) -> Self {
        let ours = RELEASED.into_iter().chain([current]).flat_map(str::lines);
        let ours: BTreeSet<&str> = ours.map(str::trim_end).collect();
        let mut changes = Self::default();
        let mut depth = 0_usize;
        let mut is_continued = false;
        for (number, line) in (1..).zip(makefile.lines()) {
            if !ours.contains(line.trim_end()) {
                if depth == 0 && !is_continued && is_plain_setting(line) {
                    changes.settings.push(line);
                } else {
                    changes.others.push((number, line));
                }
            }
            let first_word = line.split_whitespace().next().unwrap_or_default();
            if OPENING_WORDS.contains(&first_word) {
                depth += 1;
            } else if CLOSING_WORDS.contains(&first_word) {
                depth = depth.saturating_sub(1);
            }
            is_continued = line.ends_with('\\');
        }
        changes
    }
}

/// Whether a line gives a setting a value that depends on no other line.
fn is_plain_setting(line: &str) -> bool {
    let Some((before, value)) = line.split_once('=') else { return false };
    let name = before.trim_end_matches([':', '?']).trim_matches(' ');
    let stands_alone = !value.contains('$') && !value.ends_with('\\');
    (is_setting(name) || name == "BIN") && stands_alone
}
