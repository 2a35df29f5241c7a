//! Checking a run against its manifest.

use std::fmt;
use std::path::Path;

use crate::error::{ManifestMismatch, Result};
use crate::manifest::contents::{MANIFEST_FILE, Manifest, folder_of};
use crate::manifest::digest::digest_of;

/// Everything that a manifest lists is as it records.
#[derive(Debug)]
pub struct Verified {
    /// How many files and folders that is.
    pub count: usize,
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "All {} inputs and outputs are as the manifest records.", self.count)
    }
}

/// Checks the inputs, and the outputs in `run` or else those beside the manifest. `manifest` is
/// the file, or the folder that has it. The first difference is a [`ManifestMismatch`].
pub fn verify(manifest: &Path, run: Option<&Path>) -> Result<Verified> {
    if manifest.is_dir() {
        verify_file(&manifest.join(MANIFEST_FILE), run)
    } else {
        verify_file(manifest, run)
    }
}

pub fn verify_file(path: &Path, run: Option<&Path>) -> Result<Verified> {
    let manifest = Manifest::open(path)?;
    let folder = run.unwrap_or(folder_of(path));
    for file in &manifest.files {
        let place = file.place(folder);
        let is_missing = !place.exists();
        if is_missing || digest_of(&place)? != file.blake3 {
            let mismatch = ManifestMismatch {
                stage: file.stage.clone(),
                path: place,
                is_input: file.is_input,
                is_missing,
                made_by: manifest.lexcat.clone(),
            };
            return Err(mismatch.into());
        }
    }
    Ok(Verified { count: manifest.files.len() })
}
