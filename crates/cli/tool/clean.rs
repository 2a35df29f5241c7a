//! Removing a run. Only files that lexcat is known to have made go, and only folders left empty.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use lexcat_artifact::{Artifact, AtomicFile};
use lexcat_evaluation::report::Report;

use crate::study::{COUNTS_FOLDER, RESULTS_FOLDER};

/// Make's stamps and Slurm's shards. A folder without it is no run.
pub const STATE_FOLDER: &str = ".lexcat";
pub const LOGS_FOLDER: &str = "slurm-logs";

/// Each stage's stamp, and what the Makefile writes once that exists.
const MADE: [(&str, &str); 9] = [
    ("ingest", "corpus.bin corpus.set-aside.tsv"),
    ("test", "test.bin test.set-aside.tsv"),
    ("annotate", "annotations.bin sample.bin tagger.bin"),
    ("vectorize", "counts.bin"),
    ("train", "model.bin"),
    ("validate", "heldout.bin"),
    ("evaluate", REPORTS),
    ("predict", "predictions.jsonl"),
    ("manifest", "manifest.json"),
];
const REPORTS: &str = "report.txt report.json report.html";

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect()
}

pub fn clean(folder: &Path) -> Result<()> {
    let state = folder.join(STATE_FOLDER);
    let stamps = names_in(&state);
    let stages =
        stamps.iter().filter_map(|stamp| Some(stamp.strip_suffix(".stamp")?.split_once('.')?.0));
    for stage in stages {
        if stage.starts_with("study-") {
            let study = folder.join(stage);
            for saved in [COUNTS_FOLDER, RESULTS_FOLDER].map(|name| study.join(name)) {
                remove(
                    &saved,
                    names_in(&saved)
                        .iter()
                        .map(String::as_str)
                        .filter(|name| Artifact::is_one(&saved.join(name))),
                )?;
            }
            remove(&study, REPORTS.split(' ').chain(["manifest.json"]))?;
        }
        remove(
            folder,
            MADE.iter()
                .filter(|(known, _)| *known == stage)
                .flat_map(|(_, files)| files.split(' ')),
        )?;
    }
    if state.exists() {
        // A queue that someone has corrected is theirs.
        remove(
            folder,
            super::manifest::verify(&state.join("review.json"), None)
                .map(|_| "review.csv")
                .into_iter(),
        )?;
        let logs = folder.join(LOGS_FOLDER);
        remove(
            &logs,
            names_in(&logs)
                .iter()
                .map(String::as_str)
                .filter(|name| name.starts_with("lexcat-") && name.ends_with(".log")),
        )?;
        fs::remove_dir_all(&state).with_context(|| format!("cannot remove {}", state.display()))?;
        remove(folder, [].into_iter())?;
    }
    Ok(())
}

/// Removes some files and a report's tables, and then the folder if that empties it.
fn remove<'a>(folder: &Path, names: impl Iterator<Item = &'a str>) -> Result<()> {
    for path in names.map(|name| folder.join(name)).filter(|path| path.is_file()) {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    let tables = folder.join("tables");
    Report::remove_files(&tables);
    for folder in [&tables, folder] {
        AtomicFile::sweep(folder);
        let _ = fs::remove_dir(folder);
    }
    Ok(())
}
