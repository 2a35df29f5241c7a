//! Laying a make's `SET` over the last run's, key by key.

use lexcat_recipe::{assigned_name, assigned_table};

use super::last_run::LastRun;
use crate::make::settings::{MakeSettings, NONE};
use crate::make::targets::Target;
use crate::run::remembered::Remembered;

pub struct Assignments {
    /// From this make's `SET`, typed or in the Makefile.
    pub given: Vec<String>,
    /// From the last run's, for other keys.
    pub carried: Vec<String>,
    /// Those of the last run that a fresh start leaves out.
    pub dropped: Vec<String>,
    pub to_remember: Vec<String>,
    /// What `VOCABULARY` comes to.
    of_vocabulary: Option<String>,
}

impl Assignments {
    pub(super) fn new(
        last: &LastRun,
        continues: bool,
        targets: &[Target],
        settings: &MakeSettings,
    ) -> Self {
        let mut given = words(settings.get("SET"));
        let mut earlier = words(last.remembered.get("SET"));
        let stands_in_makefile = settings.is_set("SET") && !settings.is_typed("SET");
        let was_typed = last.remembered.typed.contains("SET");
        if given.iter().any(|word| word == NONE) || (stands_in_makefile && !was_typed) {
            earlier.clear();
        }
        given.retain(|word| word != NONE);

        // A study has its own settings, and shares only those of ingest with the model.
        let only_studies = targets.iter().all(Target::is_study);
        let is_shared = |assignment: &String| !only_studies || is_of_ingest(assignment);
        let (mut earlier, of_model): (Vec<_>, Vec<_>) = earlier.into_iter().partition(is_shared);
        if stands_in_makefile && continues {
            given.retain(|assignment| !has_key_of(&earlier, assignment));
        }
        earlier.retain(|assignment| !has_key_of(&given, assignment));

        let (carried, dropped) = if continues { (earlier, vec![]) } else { (vec![], earlier) };
        let mut to_remember = [of_model, carried.clone()].concat();
        to_remember.extend(given.iter().filter(|assignment| is_shared(assignment)).cloned());
        Self { given, carried, dropped, to_remember, of_vocabulary: None }
    }

    pub(super) fn add_vocabulary(&mut self, settings: &MakeSettings) {
        let path = settings.path("VOCABULARY").filter(|path| path != NONE);
        self.of_vocabulary = path.map(|path| format!("ingest.vocabulary={}", path.display()));
    }

    pub(super) fn of_ingest_in(remembered: &Remembered) -> Vec<String> {
        let mut assignments = words(remembered.get("SET"));
        assignments.retain(|assignment| is_of_ingest(assignment));
        assignments
    }

    pub(super) fn tell_carried(&self, last: &LastRun) {
        if !self.carried.is_empty() {
            last.tell_use_of("SET", &format!("'{}'", self.carried.join(" ")));
        }
    }

    pub fn for_recipe(&self) -> Vec<String> {
        [&self.carried[..], &self.given, self.of_vocabulary.as_slice()].concat()
    }

    /// Whether an assignment stands for `VOCABULARY`, and not in `SET`.
    pub fn is_of_vocabulary(&self, assignment: &String) -> bool {
        self.of_vocabulary.as_ref() == Some(assignment)
    }

    pub fn for_study(&self) -> Vec<String> {
        let of_ingest = self.carried.iter().filter(|assignment| is_of_ingest(assignment));
        of_ingest.chain(&self.given).chain(&self.of_vocabulary).cloned().collect()
    }
}

/// A word without `=` goes on with the value before it, as in `ingest.text_field=Full text`.
fn words(set: Option<&str>) -> Vec<String> {
    let mut assignments: Vec<String> = Vec::new();
    for word in set.unwrap_or_default().split_whitespace() {
        match assignments.last_mut() {
            Some(last) if last.contains('=') && !word.contains('=') && word != NONE => {
                *last += &format!(" {word}");
            }
            _ => assignments.push(word.to_owned()),
        }
    }
    assignments
}

fn is_of_ingest(assignment: &str) -> bool {
    assigned_table(assignment) == "ingest"
}

fn has_key_of(assignments: &[String], other: &str) -> bool {
    assignments.iter().any(|assignment| assigned_name(assignment) == assigned_name(other))
}
