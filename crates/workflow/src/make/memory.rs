//! What a run's folder remembers, so that a forgotten setting undoes nobody's work.

use std::collections::BTreeSet;
use std::path::Path;

use lexcat_corpus::documents_in;
use lexcat_output::digest_of_file;

use crate::error::{CorrectionsError, Result};
use crate::make::settings::{MakeSettings, Values, as_path};
use crate::make::targets::Target;
use crate::manifest::contents::Manifest;
use crate::run::folder::RunFolder;
use crate::run::step_name::StepName;

/// As the value of `CORRECTIONS`: train without those that the folder remembers.
pub const NO_CORRECTIONS: &str = "none";

const OF_DOCUMENTS: &[&str] = &["CORPUS", "CORRECTIONS"];
const OF_RECIPE: &[&str] = &["RECIPE", "SET", "TAGGER", "TAGGED", "LEARN_FROM", "CACHE", "TEST"];

/// The settings that a step's record keeps.
pub fn remembered_by(step: &StepName, settings: &MakeSettings) -> Values {
    match step {
        StepName::Ingest => settings.values_of(OF_DOCUMENTS),
        StepName::Train | StepName::Evaluate => settings.values_of(OF_RECIPE),
        _ => Values::new(),
    }
}

/// Fills in what the user left out from the last run in the folder.
pub fn recall(run: &RunFolder, targets: &[Target], settings: &mut MakeSettings) -> Result<()> {
    let documents = last_documents(run);
    let last_corpus = documents.get("CORPUS").map(String::as_str);
    if let Some(corpus) = last_corpus {
        fill_in(run, settings, "CORPUS", corpus);
    }
    let is_same_corpus = settings.peek("CORPUS").map(as_path) == last_corpus.map(as_path);
    if let Some(learned) = documents.get("CORRECTIONS")
        && learned != NO_CORRECTIONS
    {
        ensure_corrections_are_kept(run, learned, is_same_corpus, settings)?;
        fill_in(run, settings, "CORRECTIONS", learned);
    }
    if is_same_corpus {
        for (name, value) in last_recipe(run, targets) {
            fill_in(run, settings, &name, &value);
        }
    }
    Ok(())
}

/// A setting that has a value keeps it.
fn fill_in(run: &RunFolder, settings: &mut MakeSettings, name: &str, value: &str) {
    if !settings.is_set(name) {
        log::info!("using {name}={value}, as the last run in {} did", run.path.display());
        settings.assume(name, value);
    }
}

fn last_documents(run: &RunFolder) -> Values {
    if let Some(record) = run.record(&StepName::Ingest)
        && !record.made_from.is_empty()
    {
        return record.settings;
    }
    // A folder that release 0.1.0 made has no records, but its manifest names the same paths.
    let mut documents = Values::new();
    if let Ok(manifest) = Manifest::open(&run.output_of(&StepName::Manifest)) {
        for (&name, path) in OF_DOCUMENTS.iter().zip(manifest.document_paths()) {
            documents.insert(name.to_owned(), path.to_string_lossy().into_owned());
        }
    }
    documents
}

/// Only the targets that use an earlier result take over its recipe.
fn last_recipe(run: &RunFolder, targets: &[Target]) -> Values {
    let step = if targets.iter().all(Target::only_applies_model) {
        StepName::Train
    } else if targets == [Target::Report] {
        StepName::Evaluate
    } else {
        return Values::new();
    };
    run.record(&step).unwrap_or_default().settings
}

fn ensure_corrections_are_kept(
    run: &RunFolder,
    learned: &str,
    is_same_corpus: bool,
    settings: &MakeSettings,
) -> Result<()> {
    let folder = run.path.display().to_string();
    let path = as_path(learned);
    let learned = learned.to_owned();
    let fault = match settings.peek("CORRECTIONS") {
        Some(NO_CORRECTIONS) => return Ok(()),
        Some(given) if is_among(&path, &as_path(given))? => return Ok(()),
        Some(given) => CorrectionsError::LeftOut { folder, learned, given: given.to_owned() },
        None if !is_same_corpus => CorrectionsError::OtherCorpus { folder, learned },
        None if !path.exists() => CorrectionsError::Gone { folder, learned },
        None => return Ok(()),
    };
    Err(fault.into())
}

/// Whether the learned corrections are among those given: in place, moved or copied.
fn is_among(learned: &Path, given: &Path) -> Result<bool> {
    // What is gone from its place is taken to have been moved.
    let Ok(place) = learned.canonicalize() else { return Ok(true) };
    if given.canonicalize().is_ok_and(|given| place.starts_with(given)) {
        return Ok(true);
    }
    Ok(digests_in(learned)?.is_subset(&digests_in(given)?))
}

fn digests_in(path: &Path) -> Result<BTreeSet<String>> {
    let mut digests = BTreeSet::new();
    for file in documents_in(path) {
        digests.insert(digest_of_file(&file?)?);
    }
    Ok(digests)
}
