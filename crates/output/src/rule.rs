//! The one rule of what an output may replace.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::error::{Error, Obstacle, Result};
use crate::kind::OutputKind;
use crate::ledger::{Ledger, LedgerUpdate, digest_of_file};
use crate::target::{Target, folder_of, name_of};

/// What the rule needs to know of a command.
#[derive(Clone, Copy, Default)]
pub struct Guard<'a> {
    /// The user gave `--force`.
    pub force: bool,
    pub inputs: &'a [PathBuf],
}

impl Guard<'_> {
    /// `file` is where `path` leads, and `ledger` is that of its folder.
    pub(crate) fn check(
        self,
        path: &Path,
        file: &Path,
        kind: &dyn OutputKind,
        ledger: &Ledger,
    ) -> Result<()> {
        if self.force {
            return Ok(());
        }
        let is_input = self.inputs.iter().any(|input| is_same_file(input, file));
        let obstacle = if is_input { Some(Obstacle::Input) } else { obstacle(file, kind, ledger) };
        match obstacle {
            Some(obstacle) => Err(Error::WouldOverwrite { path: path.to_owned(), obstacle }),
            None => Ok(()),
        }
    }
}

/// Only an empty file may be replaced, or an earlier output of the same kind that nobody edited.
fn obstacle(file: &Path, kind: &dyn OutputKind, ledger: &Ledger) -> Option<Obstacle> {
    let is_empty = fs::metadata(file).map_or(true, |about| about.len() == 0);
    if is_empty {
        return None;
    }
    let receipts = ledger.receipts_of(&name_of(file));
    let is_listed = kind.purpose().is_some() && receipts.iter().any(|receipt| receipt.is_of(kind));
    if !is_listed {
        return (!kind.recognises(file)).then_some(Obstacle::NotOfKind(kind.name()));
    }
    let digest = digest_of_file(file).unwrap_or_default();
    let is_unedited = receipts.iter().any(|receipt| receipt.is_of(kind) && receipt.is_for(&digest));
    (!is_unedited).then_some(Obstacle::Edited)
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    let identity = |path: &Path| fs::metadata(path).ok().map(|about| (about.dev(), about.ino()));
    identity(first).is_some_and(|first| Some(first) == identity(second))
}

/// The ledger that could list a file. Kinds that are not recorded need none.
pub(crate) fn ledger_for(file: &Path, kind: &dyn OutputKind) -> Ledger {
    match kind.purpose() {
        Some(_) => Ledger::of(folder_of(file)),
        None => Ledger::default(),
    }
}

/// Whether a path leads to no file, or to one that an output of this kind may replace.
pub fn is_replaceable(path: &Path, kind: &dyn OutputKind) -> bool {
    match Target::of(path) {
        Ok(Target::File(file)) => obstacle(&file, kind, &ledger_for(&file, kind)).is_none(),
        _ => false,
    }
}

/// Removes an earlier output that nobody edited. Any other file stays, and so does a link.
pub fn remove_own(path: &Path, kind: &dyn OutputKind) -> Result<()> {
    let Ok(Target::File(file)) = Target::of(path) else { return Ok(()) };
    let has_contents = fs::metadata(&file).is_ok_and(|about| about.len() > 0);
    if !has_contents || !is_replaceable(&file, kind) {
        return Ok(());
    }
    fs::remove_file(&file)
        .map_err(|source| Error::CannotRemove { path: path.to_owned(), source })?;
    if kind.purpose().is_some() {
        LedgerUpdate::begin(folder_of(&file)).finish();
    }
    Ok(())
}

/// Refuses outputs of one command that would replace each other.
pub fn ensure_distinct<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let mut seen = Vec::new();
    for path in paths {
        let Ok(Target::File(file)) = Target::of(path) else { continue };
        let folder = folder_of(&file);
        let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder));
        let place = (folder.map_err(Error::writing(path))?, name_of(&file));
        if seen.contains(&place) {
            return Err(Error::NamedTwice { path: path.clone() });
        }
        seen.push(place);
    }
    Ok(())
}
