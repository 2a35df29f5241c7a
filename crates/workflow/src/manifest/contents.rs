//! What a manifest holds, and writing and reading it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lexcat_artifact::{Artifact, Kind};
use lexcat_corpus::{CorpusSummary, language, read_text};
use lexcat_output::{Guard, Output, Purpose, TextKind};
use lexcat_recipe::Recipe;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::manifest::circumstances::RunCircumstances;
use crate::manifest::digest::digest_of;

pub const MANIFEST_FILE: &str = "manifest.json";

pub static MANIFEST: TextKind = TextKind::new("a manifest", Purpose::Results)
    .known_by(|text| serde_json::from_reader::<_, Manifest>(text).is_ok());

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    /// The release that wrote it.
    pub lexcat: String,
    #[serde(flatten)]
    circumstances: RunCircumstances,
    recipe: Value,
    seeds: BTreeMap<String, u64>,
    /// A study's file as it was, and the assignments given with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    study: Option<(String, Vec<String>)>,
    /// In the order of the stages.
    pub files: Vec<ListedFile>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ListedFile {
    pub stage: String,
    /// An input's path is as it was given; an output's is relative to the manifest.
    path: PathBuf,
    pub is_input: bool,
    pub blake3: String,
}

impl ListedFile {
    pub fn input(stage: &str, path: impl Into<PathBuf>) -> Self {
        Self { is_input: true, ..Self::output(stage, path) }
    }

    pub fn output(stage: &str, path: impl Into<PathBuf>) -> Self {
        Self { stage: stage.into(), path: path.into(), is_input: false, blake3: String::new() }
    }

    /// Where it lies, if the outputs are in `folder`.
    pub fn place(&self, folder: &Path) -> PathBuf {
        if self.is_input { self.path.clone() } else { folder.join(&self.path) }
    }

    fn with_digest(&self, folder: &Path) -> Result<Self> {
        Ok(Self { blake3: digest_of(&self.place(folder))?, ..self.clone() })
    }
}

impl Manifest {
    /// The files get their digests in [`Self::write`].
    pub fn new(recipe: &Recipe, circumstances: RunCircumstances, files: Vec<ListedFile>) -> Self {
        let seeds = BTreeMap::from([
            ("train".into(), recipe.train.seed),
            ("validate".into(), recipe.validate.seed),
            ("evaluate".into(), recipe.evaluate.seed),
        ]);
        let lexcat = env!("CARGO_PKG_VERSION").into();
        Self { lexcat, circumstances, recipe: recipe.to_json(), seeds, study: None, files }
    }

    pub fn with_study(self, text: &str, assignments: &[String]) -> Self {
        Self { study: Some((text.to_owned(), assignments.to_vec())), ..self }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let output = Output::claim(path, &MANIFEST, Guard::default())?;
        let folder = folder_of(path);
        let files = self.files.par_iter().map(|file| file.with_digest(folder));
        let counted_in = self.language("vectorize", folder)?;
        let tagged_in = self.language("annotate", folder)?;
        let complete = Self {
            circumstances: self.circumstances.clone().complete(counted_in, tagged_in)?,
            files: files.collect::<Result<_>>()?,
            ..self.clone()
        };
        Ok(output.write(serde_json::to_string_pretty(&complete)? + "\n")?)
    }

    /// The one that a table of the recipe names, or else the corpus's.
    fn language(&self, table: &str, folder: &Path) -> Result<Option<&'static str>> {
        let mut language = self.recipe[table]["language"].as_str().map(str::to_owned);
        if let Some(corpus) = self.files.iter().find(|file| !file.is_input) {
            let summary: CorpusSummary =
                Artifact::open(&corpus.place(folder), Kind::Corpus)?.summary()?;
            language = language.or(summary.language);
        }
        Ok(language.as_deref().map(language::code).transpose()?)
    }

    pub fn open(path: &Path) -> Result<Self> {
        // An artifact may be huge, and is refused without being read.
        let text = if Artifact::is_one(path) { String::new() } else { read_text(path)? };
        serde_json::from_str(&text)
            .map_err(|fault| Error::NotAManifest { path: path.to_owned(), fault })
    }

    /// The corpus's path, and that of any corrections.
    pub fn document_paths(&self) -> impl Iterator<Item = &Path> {
        let hierarchy = self.recipe["ingest"]["hierarchy"].as_str().map(Path::new);
        let inputs = self.files.iter().take_while(|file| file.is_input);
        inputs.map(|file| file.path.as_path()).filter(move |path| Some(*path) != hierarchy)
    }
}

/// Where the outputs lie that a manifest lists.
pub fn folder_of(manifest: &Path) -> &Path {
    manifest.parent().unwrap_or(Path::new(""))
}
