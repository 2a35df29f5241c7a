//! The command lines of a run's steps, here or on Slurm.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lexcat_output::digest_of_file;

use super::folder::RunFolder;
use super::settings::Settings;

const DEFAULT_SHARDS: &str = "4";
const DEFAULT_CPUS: &str = "4";

/// A program and its arguments.
#[derive(Clone, Default)]
pub struct Words(pub Vec<String>);

impl Words {
    pub fn arg(mut self, word: impl AsRef<OsStr>) -> Self {
        self.0.push(word.as_ref().to_string_lossy().into_owned());
        self
    }

    pub fn args(self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        words.into_iter().fold(self, Self::arg)
    }

    /// Adds an option if it has a value.
    pub fn option(self, name: &str, value: Option<impl AsRef<OsStr>>) -> Self {
        match value {
            Some(value) => self.arg(name).arg(value),
            None => self,
        }
    }

    pub fn flag(self, name: &str, is_set: bool) -> Self {
        self.args(is_set.then_some(name))
    }

    pub fn with(self, more: &Self) -> Self {
        self.args(&more.0)
    }
}

/// How a command's work is divided on Slurm.
#[derive(Clone, Copy, PartialEq)]
pub enum Division {
    OneTask,
    /// Shards, which are then merged.
    Merged,
    /// Shards that write into one folder.
    Shared,
}

/// Lexcat's programs.
pub struct Programs<'a> {
    /// Stands before their names.
    bin: &'a str,
    digests: RefCell<HashMap<String, String>>,
}

impl<'a> Programs<'a> {
    pub fn new(bin: &'a str) -> Self {
        Self { bin, digests: RefCell::default() }
    }

    pub fn command(&self, program: &str) -> Words {
        Words::default().arg(format!("{}{program}", self.bin))
    }

    /// Two builds may share a version number, so a program is known by its bytes.
    pub fn version(&self, program: &str) -> Result<String> {
        if let Some(digest) = self.digests.borrow().get(program) {
            return Ok(digest.clone());
        }
        let name = format!("{}{program}", self.bin);
        let digest =
            find(&name).and_then(|path| digest_of_file(&path).ok()).with_context(|| {
                format!("{name} is not installed; put it on PATH, or give BIN=FOLDER/")
            })?;
        self.digests.borrow_mut().insert(program.to_owned(), digest.clone());
        Ok(digest)
    }

    /// Wraps a command so that it runs as a Slurm job. `stamp` tells its tasks from older ones.
    pub fn on_slurm(
        &self,
        command: &Words,
        division: Division,
        run: &RunFolder,
        settings: &Settings,
        stamp: &str,
        output: &Path,
    ) -> Words {
        let shards = settings.get("SHARDS").unwrap_or(DEFAULT_SHARDS);
        let mut words = self
            .command("lexcat")
            .arg("slurm")
            .option("--shards", (division != Division::OneTask).then_some(shards))
            .flag("--merge", division == Division::Merged)
            .option("--state", Some(&run.0))
            .option("--stamp", Some(stamp))
            .option("-o", Some(output));
        let resources = [
            ("--cpus-per-task", settings.get("CPUS").or(Some(DEFAULT_CPUS))),
            ("--partition", settings.get("PARTITION")),
            ("--time", settings.get("TIME")),
            ("--mem", settings.get("MEMORY")),
        ];
        for (name, value) in resources {
            words = words.option("--sbatch", value.map(|value| format!("{name}={value}")));
        }
        for option in settings.get("SBATCH").unwrap_or_default().split_whitespace() {
            words = words.option("--sbatch", Some(option));
        }
        words.arg("--").with(command)
    }
}

/// The file that the system would run.
fn find(program: &str) -> Option<PathBuf> {
    if program.contains('/') {
        return Some(program.into());
    }
    let folders = std::env::var_os("PATH")?;
    let mut candidates = std::env::split_paths(&folders).map(|folder| folder.join(program));
    candidates.find(|path| Path::is_file(path))
}
