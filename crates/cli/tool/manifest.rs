//! The record of a run, and checking a run against it.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use lexcat_artifact::{Artifact, Digest, write_atomically};
use lexcat_corpus::{files_in, read_text};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::study::Study;
use crate::{Common, output, usage};

#[derive(Serialize, Deserialize)]
struct Manifest {
    lexcat: String,
    recipe: Value,
    seeds: BTreeMap<String, u64>,
    /// A study's file as it was, and the settings given with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    study: Option<(String, Vec<String>)>,
    /// In the order of the stages.
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    stage: String,
    /// An input's path is as it was given; an output's is relative to the manifest.
    path: PathBuf,
    is_input: bool,
    blake3: String,
}

/// Of a file's bytes, or of a folder's names and the digests of its files.
fn digest(path: &Path) -> Result<String> {
    let of_file = |buffer: &mut Vec<u8>, path: &Path| {
        let (mut file, mut hasher) = (File::open(path)?, blake3::Hasher::new());
        buffer.resize(256 << 10, 0);
        loop {
            match std::io::Read::read(&mut file, buffer)? {
                0 => return std::io::Result::Ok(hasher.finalize()),
                count => hasher.update(&buffer[..count]),
            };
        }
    };
    let hash = |buffer: &mut Vec<u8>, path: &Path| {
        of_file(buffer, path).with_context(|| format!("cannot read {}", path.display()))
    };
    if !path.is_dir() {
        return Ok(hash(&mut Vec::new(), path)?.to_string());
    }
    let entry = |buffer: &mut Vec<u8>, file: &PathBuf| {
        Ok([
            file.strip_prefix(path)?.as_os_str().as_encoded_bytes(),
            &[0],
            hash(buffer, file)?.as_bytes(),
        ]
        .concat())
    };
    let files: Vec<PathBuf> = files_in(path).collect::<Result<_>>()?;
    Ok(Digest::of(
        &files.par_iter().map_init(Vec::new, entry).collect::<Result<Vec<_>>>()?.concat(),
    )
    .to_string())
}

#[derive(clap::Args)]
pub struct Record {
    /// In the order of the stages: STAGE=PATH for an output, STAGE<PATH for an input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// The study that was run
    #[arg(long)]
    study: Option<String>,
    /// The manifest to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

impl Record {
    pub fn run(&self, common: &Common) -> Result<()> {
        let study = self
            .study
            .as_deref()
            .map(|name| Study::load(name, None, &common.set, false))
            .transpose()?;
        let recipe = study
            .as_ref()
            .map_or_else(|| common.recipe(), |study| Ok(study.conditions[0].recipe.clone()))?;
        let folder = self.output.parent().unwrap_or(Path::new(""));
        let entry = |file: &String| {
            let (stage, path) = file
                .split_once(['=', '<'])
                .ok_or_else(|| usage("write STAGE=PATH or STAGE<PATH"))?;
            let (is_input, path) = (file[stage.len()..].starts_with('<'), Path::new(path));
            // A study's folder lies within the run's, whose artifacts it shares.
            let above = folder
                .parent()
                .and_then(|above| path.strip_prefix(above).ok())
                .map(|rest| Path::new("..").join(rest));
            let kept =
                path.strip_prefix(folder).map(Path::to_owned).ok().or(above).filter(|_| !is_input);
            Ok(Entry {
                stage: stage.to_owned(),
                path: kept.unwrap_or(path.to_owned()),
                is_input,
                blake3: digest(path)?,
            })
        };
        // The files that the recipe names are inputs too, just before their stage's output.
        let mut files = self.files.clone();
        for (stage, path) in recipe
            .ingest
            .hierarchy
            .iter()
            .map(|path| ("ingest", path.into()))
            .chain(recipe.word_lists().into_iter().map(|path| ("vectorize", path)))
        {
            let at = files.iter().position(|file| {
                file.starts_with(&format!("{stage}=")) || file.starts_with("study=")
            });
            at.into_iter().for_each(|at| files.insert(at, format!("{stage}<{}", path.display())));
        }
        let seeds = [
            ("train", recipe.train.seed),
            ("validate", recipe.validate.seed),
            ("evaluate", recipe.evaluate.seed),
        ];
        let manifest = Manifest {
            lexcat: env!("CARGO_PKG_VERSION").into(),
            seeds: seeds.into_iter().map(|(stage, seed)| (stage.to_owned(), seed)).collect(),
            recipe: serde_json::to_value(recipe)?,
            study: study.map(|study| (study.source.text, common.set.clone())),
            files: files.par_iter().map(entry).collect::<Result<_>>()?,
        };
        write_atomically(&self.output, output::pretty(&manifest)?)
    }
}

#[derive(clap::Args)]
pub struct Verify {
    /// A manifest.json, or the folder that has it
    manifest: PathBuf,
    /// Check another run's outputs, such as a repeat, not those beside the manifest
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
}

impl Verify {
    pub fn run(&self) -> Result<()> {
        let path = if self.manifest.is_dir() {
            self.manifest.join("manifest.json")
        } else {
            self.manifest.clone()
        };
        output::print(&format!(
            "All {} inputs and outputs are as the manifest records.\n",
            verify(&path, self.run.as_deref())?
        ))
    }
}

/// Returns how many files and folders were checked.
pub fn verify(path: &Path, run: Option<&Path>) -> Result<usize> {
    let text = if Artifact::is_one(path) { String::new() } else { read_text(path)? };
    let manifest: Manifest = serde_json::from_str(&text).map_err(|error| {
        anyhow!(
            "{} is not a manifest ({error}); give the manifest.json that make wrote",
            path.display()
        )
    })?;
    let folder = run.or(path.parent()).unwrap_or(Path::new(""));
    for Entry { stage, path, is_input, blake3 } in &manifest.files {
        let path = if *is_input { path.clone() } else { folder.join(path) };
        let (role, remedy) = if *is_input {
            ("input", "restore it, and verify from the folder where make ran")
        } else {
            ("output", "delete it and run make again")
        };
        if !path.exists() || digest(&path)? != *blake3 {
            let how = if path.exists() { "is not the one in the manifest" } else { "is missing" };
            bail!(
                "the first stage that differs is {stage}: its {role} {} {how} (made by lexcat {}); {remedy}",
                path.display(),
                manifest.lexcat
            );
        }
    }
    Ok(manifest.files.len())
}
