//! The record of a run for others to repeat, and checking a run against it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use lexcat_artifact::{Artifact, Digest};
use lexcat_corpus::{documents_in, read_text};
use lexcat_output::{Guard, Output, Purpose, TextKind};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Recipe;

pub static MANIFEST: TextKind = TextKind::new("a manifest", Purpose::Results)
    .known_by(|text| serde_json::from_reader::<_, Manifest>(text).is_ok());

const READ_BYTES: usize = 256 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    lexcat: String,
    recipe: Value,
    seeds: BTreeMap<String, u64>,
    /// A study's file as it was, and the settings given with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub study: Option<(String, Vec<String>)>,
    /// In the order of the stages.
    files: Vec<ListedFile>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ListedFile {
    stage: String,
    /// An input's path is as it was given; an output's is relative to the manifest.
    path: PathBuf,
    is_input: bool,
    blake3: String,
}

impl ListedFile {
    pub fn input(stage: &str, path: &Path) -> Self {
        Self { is_input: true, ..Self::output(stage, path) }
    }

    pub fn output(stage: &str, path: &Path) -> Self {
        Self { stage: stage.into(), path: path.into(), is_input: false, blake3: String::new() }
    }

    fn place(&self, folder: &Path) -> PathBuf {
        if self.is_input { self.path.clone() } else { folder.join(&self.path) }
    }
}

impl Manifest {
    /// The files get their digests in [`Self::write`].
    pub fn new(recipe: &Recipe, files: Vec<ListedFile>) -> Result<Self> {
        let seeds = [
            ("train", recipe.train.seed),
            ("validate", recipe.validate.seed),
            ("evaluate", recipe.evaluate.seed),
        ];
        Ok(Self {
            lexcat: env!("CARGO_PKG_VERSION").into(),
            recipe: serde_json::to_value(recipe)?,
            seeds: seeds.into_iter().map(|(stage, seed)| (stage.to_owned(), seed)).collect(),
            study: None,
            files,
        })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let output = Output::claim(path, &MANIFEST, Guard::default())?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let with_digest = |file: &ListedFile| {
            Ok(ListedFile { blake3: digest(&file.place(folder))?, ..file.clone() })
        };
        let files = self.files.par_iter().map(with_digest).collect::<Result<_>>()?;
        Ok(output.write(serde_json::to_string_pretty(&Self { files, ..self.clone() })? + "\n")?)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let text = if Artifact::is_one(path) { String::new() } else { read_text(path)? };
        serde_json::from_str(&text).map_err(|error| {
            let path = path.display();
            anyhow!("{path} is not a manifest ({error}); give the manifest.json that make wrote")
        })
    }

    /// The corpus's path, and that of any corrections.
    pub fn document_paths(&self) -> impl Iterator<Item = &Path> {
        let hierarchy = self.recipe["ingest"]["hierarchy"].as_str().map(Path::new);
        let inputs = self.files.iter().take_while(|file| file.is_input);
        inputs.map(|file| file.path.as_path()).filter(move |path| Some(*path) != hierarchy)
    }

    /// Checks the outputs in `run`, or else those beside the manifest. Returns how many files and
    /// folders were checked.
    pub fn verify(path: &Path, run: Option<&Path>) -> Result<usize> {
        let manifest = Self::open(path)?;
        let folder = run.or(path.parent()).unwrap_or(Path::new(""));
        for file in &manifest.files {
            let place = file.place(folder);
            let fault = match place.exists() {
                false => "is missing",
                true if digest(&place)? != file.blake3 => "is not the one in the manifest",
                true => continue,
            };
            let (role, remedy) = match file.is_input {
                true => ("input", "restore it, and verify from the folder where make ran"),
                false => ("output", "delete it and run make again"),
            };
            bail!(
                "the first stage that differs is {}: its {role} {} {fault} (made by lexcat {}); {remedy}",
                file.stage,
                place.display(),
                manifest.lexcat
            );
        }
        Ok(manifest.files.len())
    }
}

/// Of a file's bytes, or of a folder's names and the digests of its files.
fn digest(path: &Path) -> Result<String> {
    let new_buffer = || vec![0; READ_BYTES];
    if !path.is_dir() {
        return Ok(hash_file(path, &mut new_buffer())?.to_string());
    }
    let line = |buffer: &mut Vec<u8>, file: &PathBuf| {
        let name = file.strip_prefix(path)?.as_os_str().as_encoded_bytes();
        Ok([name, &[0], hash_file(file, buffer)?.as_bytes()].concat())
    };
    let files: Vec<PathBuf> = documents_in(path).collect::<Result<_>>()?;
    let lines = files.par_iter().map_init(new_buffer, line).collect::<Result<Vec<_>>>()?;
    Ok(Digest::of(&lines.concat()).to_string())
}

/// Small files are many, so they share a buffer.
fn hash_file(path: &Path, buffer: &mut [u8]) -> Result<blake3::Hash> {
    let mut hash = || -> io::Result<blake3::Hash> {
        let mut file = File::open(path)?;
        let mut hasher = blake3::Hasher::new();
        loop {
            match file.read(buffer)? {
                0 => return Ok(hasher.finalize()),
                count => hasher.update(&buffer[..count]),
            };
        }
    };
    hash().with_context(|| format!("cannot read {}", path.display()))
}
