//! The things that a step does.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::make::command_line::CommandLine;
use crate::make::flags::Flags;
use crate::make::retraining::retrain;
use crate::make::running::{run_shown, show_file};
use crate::manifest::contents::Manifest;
use crate::run::folder::RunFolder;

#[derive(Serialize, Deserialize)]
pub enum Action {
    Run(CommandLine),
    /// Fill in a manifest's digests, and write it.
    WriteManifest {
        path: PathBuf,
        manifest: Box<Manifest>,
    },
    /// Train, unless `comparison` finds that clearly worse than the model that is there, and keep that.
    Retrain {
        comparison: CommandLine,
        training: CommandLine,
    },
    MakeFolder(PathBuf),
    ShowFile(PathBuf),
    Say(String),
}

impl Action {
    /// Failing to write to `echo` is no error: a reader that has left must not stop the run.
    pub fn perform(&self, run: &RunFolder, flags: Flags, echo: &mut dyn Write) -> Result<()> {
        match self {
            Self::Run(command) => run_shown(command, flags, echo)?,
            Self::Retrain { comparison, training } => {
                retrain(comparison, training, run, flags, echo)?
            }
            Self::MakeFolder(folder) => fs::create_dir_all(folder)
                .map_err(|source| Error::CannotWriteIn { folder: folder.clone(), source })?,
            Self::WriteManifest { path, manifest } => manifest.write(path)?,
            Self::ShowFile(path) => show_file(path, echo)?,
            Self::Say(text) => {
                let _ = writeln!(echo, "{text}");
            }
        }
        Ok(())
    }
}
