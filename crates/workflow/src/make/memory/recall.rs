//! Filling in what a make leaves out, from the last run.

use super::assignments::Assignments;
use super::corrections::ensure_corrections_are_kept;
use super::last_run::LastRun;
use super::own_corrections::pick_up_own_corrections;
use super::recipe_settings::{RECIPE_SETTINGS, continue_recipe, is_replaced};
use crate::error::Result;
use crate::make::defaults::corpus_path;
use crate::make::settings::{MakeSettings, NONE};
use crate::make::targets::Target;
use crate::run::folder::RunFolder;
use crate::run::remembered::Remembered;
use crate::run::step_name::StepName;

/// What a make has from the last run, besides the settings that were filled in.
pub struct Recalled {
    pub assignments: Assignments,
    /// For the record of ingest. Its queues are still those that were learned before.
    pub to_remember: Remembered,
    /// The folder that learned those queues.
    pub corrected_in: RunFolder,
}

pub fn recall(
    run: &RunFolder,
    targets: &[Target],
    settings: &mut MakeSettings,
) -> Result<Recalled> {
    let mut last = LastRun::in_folder(run.clone());
    fill_in(&last, "CORPUS", settings);
    let corpus = corpus_path(settings)?;
    let is_same_corpus = last.has_corpus(&corpus);
    let names_corpus = settings.is_typed("CORPUS") || !is_same_corpus;

    let has_word_on_corrections =
        settings.is_set("CORRECTIONS") || last.remembered.get("CORRECTIONS").is_some();
    let other = if settings.is_set("OUT") || has_word_on_corrections {
        None
    } else {
        LastRun::latest_corrected(&corpus, run)
    };
    let corrected = other.as_ref().unwrap_or(&last);
    ensure_corrections_are_kept(corrected, &corpus, settings)?;
    fill_in(corrected, "CORRECTIONS", settings);
    pick_up_own_corrections(&corpus, settings);
    let gives_corrections = settings.peek("CORRECTIONS").is_some_and(|path| path != NONE);
    let has_corrections = gives_corrections || corrected.corrections().is_some();
    let queues = corrected.remembered.queues.clone();
    let corrected_in = corrected.folder.clone();
    if let Some(other) = other
        && last.remembered.settings.is_empty()
    {
        last = only_reading_of(other);
    }

    let continues = !names_corpus || has_corrections || targets.iter().any(Target::uses_last_run);
    let mut assignments = Assignments::new(&last, continues, targets, settings);
    if continues {
        continue_recipe(&last, targets, settings);
        assignments.tell_carried(&last);
    } else {
        tell_dropped(&last, &assignments, targets, settings);
    }
    assignments.add_vocabulary(settings);
    if targets == [Target::Report] && is_same_corpus {
        // It shows the last report, which may have been on a test corpus.
        fill_in_from_step(run, &StepName::Evaluate, "TEST", settings);
    }
    if targets.contains(&Target::Review) {
        fill_in_from_step(run, &StepName::Review, "PRECISION", settings);
    }
    let to_remember = Remembered { queues, ..to_remember(&last, &assignments, targets, settings) };
    Ok(Recalled { assignments, to_remember, corrected_in })
}

/// A setting that has a value keeps it.
fn fill_in(last: &LastRun, name: &str, settings: &mut MakeSettings) {
    if let Some(value) = last.remembered.get(name)
        && !settings.is_set(name)
    {
        last.tell_use_of(name, value);
        settings.assume(name, value);
    }
}

fn fill_in_from_step(run: &RunFolder, step: &StepName, name: &str, settings: &mut MakeSettings) {
    let remembered = run.record(step).unwrap_or_default().remembered;
    fill_in(&LastRun { folder: run.clone(), remembered }, name, settings);
}

/// A new folder that takes another's corrections reads the documents as that did.
fn only_reading_of(other: LastRun) -> LastRun {
    let mut remembered = Remembered::default();
    let reading = Assignments::of_ingest_in(&other.remembered);
    if !reading.is_empty() {
        remembered.keep("SET", &reading.join(" "), other.remembered.typed.contains("SET"));
    }
    if let Some(vocabulary) = other.remembered.get("VOCABULARY") {
        remembered.keep("VOCABULARY", vocabulary, other.remembered.typed.contains("VOCABULARY"));
    }
    LastRun { remembered, ..other }
}

fn tell_dropped(
    last: &LastRun,
    assignments: &Assignments,
    targets: &[Target],
    settings: &MakeSettings,
) {
    let mut dropped = Vec::new();
    for name in RECIPE_SETTINGS {
        if let Some(value) = last.remembered.get(name)
            && !is_replaced(name, targets, settings)
            && (!settings.is_set(name) || last.remembered.typed.contains(name))
            && settings.peek(name) != Some(value)
        {
            dropped.push(format!("{name}={value}"));
        }
    }
    if !assignments.dropped.is_empty() {
        dropped.push(format!("SET='{}'", assignments.dropped.join(" ")));
    }
    if !dropped.is_empty() {
        log::warn!(
            "a make that names CORPUS starts afresh, so this one drops {} of the last run in {}",
            dropped.join(" "),
            last.folder.path.display()
        );
    }
}

/// A study leaves the model as it was, and so also the settings that the model was made with.
fn to_remember(
    last: &LastRun,
    assignments: &Assignments,
    targets: &[Target],
    settings: &MakeSettings,
) -> Remembered {
    let only_studies = targets.iter().all(Target::is_study);
    let mut remembered = Remembered::default();
    for name in ["CORPUS", "CORRECTIONS"] {
        if let Some(value) = settings.peek(name) {
            remembered.keep(name, value, false);
        }
    }
    for name in RECIPE_SETTINGS {
        let earlier = last.remembered.get(name);
        let stays = only_studies && !is_replaced(name, targets, settings);
        let Some(value) = earlier.filter(|_| stays).or(settings.peek(name)) else { continue };
        let was_typed = earlier == Some(value) && last.remembered.typed.contains(name);
        remembered.keep(name, value, was_typed || settings.is_typed(name));
    }
    if !assignments.to_remember.is_empty() {
        let was_typed = !assignments.carried.is_empty() && last.remembered.typed.contains("SET");
        let is_typed = was_typed || settings.is_typed("SET");
        remembered.keep("SET", &assignments.to_remember.join(" "), is_typed);
    }
    remembered
}
