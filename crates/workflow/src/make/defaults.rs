//! The corpus, the recipe and the folder of a run: as the settings name them, or else by default.

use std::path::{Path, PathBuf};

use lexcat_artifact::Digest;
use lexcat_corpus::fold_accents;

use crate::error::{RequestError, Result};
use crate::make::places::{place_of, without_dots};
use crate::make::sample::SAMPLE_CORPUS;
use crate::make::settings::{MakeSettings, as_path};
use crate::run::folder::RunFolder;

/// Holds the folders of runs without `OUT`.
pub const DEFAULT_FOLDERS: &str = "out";

const OWN_RECIPE: &str = "recipe.toml";
/// Keeps a folder's name readable, and far below the limits of file systems.
const LONGEST_NAME: usize = 40;
/// Enough to tell apart the few corpora of one working folder.
const PLACE_DIGITS: usize = 4;

/// `OUT`, or else a folder for this corpus and recipe.
pub fn run_folder(settings: &MakeSettings) -> Result<RunFolder> {
    if let Some(out) = settings.path("OUT") {
        // The components of a path leave out a final slash.
        return Ok(RunFolder { path: out.components().collect() });
    }
    let corpus = name_for_corpus(&place_of(&corpus_path(settings)?));
    let recipe = plain_name(Path::new(&recipe_name(settings)));
    Ok(RunFolder { path: format!("{DEFAULT_FOLDERS}/{corpus}{recipe}").into() })
}

/// Whether [`run_folder`] gives this name to a run on `corpus`. Release 0.1.0 went by its spelling.
pub fn is_default_folder_of(name: &str, corpus: &Path) -> bool {
    let spellings = [place_of(corpus), without_dots(corpus)];
    spellings.iter().any(|corpus| name.starts_with(&name_for_corpus(corpus)))
}

/// What the names of a corpus's default folders begin with.
pub fn name_for_corpus(corpus: &Path) -> String {
    // Many corpora are called "train", so a digest of the path tells them apart.
    let digest = Digest::of(corpus.as_os_str().as_encoded_bytes()).short();
    format!("{}-{}-", plain_name(corpus), &digest[..PLACE_DIGITS])
}

pub fn corpus_path(settings: &MakeSettings) -> Result<PathBuf> {
    match settings.path("CORPUS") {
        Some(corpus) => Ok(corpus),
        None if Path::new(SAMPLE_CORPUS).exists() => Ok(SAMPLE_CORPUS.into()),
        None => Err(RequestError::NoCorpus.into()),
    }
}

pub fn recipe_name(settings: &MakeSettings) -> String {
    match settings.peek("RECIPE") {
        Some(name) => as_path(name).to_string_lossy().into_owned(),
        None if Path::new(OWN_RECIPE).exists() => OWN_RECIPE.into(),
        None => "default".into(),
    }
}

/// A path's name without endings, in plain characters.
pub fn plain_name(path: &Path) -> String {
    let name = fold_accents(&path.file_name().unwrap_or_default().to_string_lossy());
    let stem = name.split('.').next().unwrap_or_default();
    let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
    stem.chars().take(LONGEST_NAME).map(plain).collect()
}
