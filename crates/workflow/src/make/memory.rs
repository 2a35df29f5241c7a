//! What a run's folder remembers, so that a forgotten setting undoes nobody's work.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use lexcat_corpus::documents_in;
use lexcat_output::digest_of_file;

use super::folder::RunFolder;
use super::manifest::Manifest;
use super::settings::{Settings, Values, as_path};
use super::targets::Target;

/// As the value of `CORRECTIONS`: train without those that the folder remembers.
pub const NO_CORRECTIONS: &str = "none";
/// What the corpus's record keeps.
pub const OF_DOCUMENTS: [&str; 2] = ["CORPUS", "CORRECTIONS"];
/// What the records of the model and the report keep.
pub const OF_RECIPE: [&str; 7] =
    ["RECIPE", "SET", "TAGGER", "TAGGED", "LEARN_FROM", "CACHE", "TEST"];

/// Fills in what the user left out from the last run in the folder.
pub fn recall(run: &RunFolder, targets: &[Target], settings: &mut Settings) -> Result<()> {
    let documents = documents_of(run);
    let corpus = documents.get("CORPUS").map(String::as_str);
    if settings.peek("CORPUS").is_none() {
        fill_in(run, settings, "CORPUS", corpus);
    }
    let is_same_corpus = settings.peek("CORPUS").map(as_path) == corpus.map(as_path);
    if let Some(before) = documents.get("CORRECTIONS").filter(|before| *before != NO_CORRECTIONS) {
        keep_corrections(run, before, is_same_corpus, settings)?;
    }
    let source = match targets {
        _ if !is_same_corpus => None,
        _ if targets.iter().all(Target::only_applies_model) => run.record("train"),
        [Target::Report] => run.record("evaluate"),
        _ => None,
    };
    for (name, value) in source.unwrap_or_default().settings {
        if settings.peek(&name).is_none() {
            fill_in(run, settings, &name, Some(&value));
        }
    }
    Ok(())
}

fn fill_in(run: &RunFolder, settings: &mut Settings, name: &str, value: Option<&str>) {
    if let Some(value) = value {
        log::info!("using {name}={value}, as the last run in {} did", run.0.display());
        settings.assume(name, value);
    }
}

/// A folder that release 0.1.0 made has no records, but its manifest names the same paths.
fn documents_of(run: &RunFolder) -> Values {
    if let Some(record) = run.record("ingest").filter(|record| !record.made_from.is_empty()) {
        return record.settings;
    }
    let manifest = Manifest::open(&run.join("manifest.json")).ok();
    let paths = manifest.iter().flat_map(Manifest::document_paths);
    let named = OF_DOCUMENTS.into_iter().zip(paths);
    named.map(|(name, path)| (name.to_owned(), path.to_string_lossy().into_owned())).collect()
}

fn keep_corrections(
    run: &RunFolder,
    before: &str,
    is_same_corpus: bool,
    settings: &mut Settings,
) -> Result<()> {
    let folder = run.0.display();
    let without = format!("make ingest CORRECTIONS={NO_CORRECTIONS}");
    match settings.peek("CORRECTIONS") {
        Some(NO_CORRECTIONS) => {}
        Some(now) => ensure!(
            is_among(&as_path(before), &as_path(now))?,
            "{folder} has learned the corrections in {before}, and CORRECTIONS={now} leaves those out; put both in one folder and give that, or drop the old ones first with {without}"
        ),
        None if !is_same_corpus => bail!(
            "{folder} has learned the corrections in {before}, but with another corpus; give CORRECTIONS={before} to keep them, or CORRECTIONS={NO_CORRECTIONS}"
        ),
        None if !as_path(before).exists() => bail!(
            "{folder} has learned the corrections in {before}, which is gone; say where they are now with CORRECTIONS=PATH, or give CORRECTIONS={NO_CORRECTIONS}"
        ),
        None => fill_in(run, settings, "CORRECTIONS", Some(before)),
    }
    Ok(())
}

/// Whether the earlier corrections are among the present ones: in place, moved or copied.
fn is_among(before: &Path, now: &Path) -> Result<bool> {
    let Ok(place) = before.canonicalize() else { return Ok(true) };
    if now.canonicalize().is_ok_and(|now| place.starts_with(now)) {
        return Ok(true);
    }
    let digests = |path: &Path| -> Result<BTreeSet<String>> {
        documents_in(path).map(|file| Ok(digest_of_file(&file?)?)).collect()
    };
    Ok(digests(before)?.is_subset(&digests(now)?))
}
