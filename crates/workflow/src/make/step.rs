//! One step of a run: whether it is stale, and running it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail};
use lexcat_artifact::Digest;
use lexcat_evaluation::report::kinds::TABLES;
use lexcat_output::{Guard, Output, OutputFolder, is_replaceable};
use rustix::process::{Pid, Signal, kill_process};
use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGCHLD, SIGTERM};
use signal_hook::iterator::Signals;

use super::folder::{Record, RunFolder, files_of, tables_of};
use super::manifest::Manifest;
use super::settings::Values;

#[derive(Serialize, Deserialize)]
pub struct Step {
    /// Says which [files](files_of) it writes.
    pub name: String,
    /// The Makefile's stage that it is part of.
    pub stage: String,
    /// The steps whose files it reads.
    pub after: Vec<String>,
    /// A digest of its program, its settings and its source files.
    pub sources: String,
    pub actions: Vec<Action>,
    /// For its [`Record`].
    pub settings: Values,
}

#[derive(Serialize, Deserialize)]
pub enum Action {
    /// A program and its arguments.
    Run(Vec<String>),
    /// Fill in a manifest's digests, and write it.
    Manifest(PathBuf, Box<Manifest>),
    ShowFile(PathBuf),
    Say(String),
}

impl Step {
    /// Everything that the step's files depend on. File times play no part between steps.
    fn made_from(&self, run: &RunFolder) -> String {
        let files = |step: &String| run.record(step).unwrap_or_default().files;
        let earlier: Vec<_> = self.after.iter().map(files).collect();
        Digest::of_json(&(&self.sources, earlier)).to_string()
    }

    /// Whether its files were made from what it would use now, given that the earlier steps' are.
    pub fn is_fresh(&self, run: &RunFolder) -> bool {
        let Some(record) = run.record(&self.name) else { return false };
        let has_tables = tables_of(&self.name).is_none_or(|tables| run.join(tables).is_dir());
        let is_whole = files_of(&self.name).into_iter().all(|(name, kind)| {
            let Some(written) = record.files.get(&name) else { return true };
            // What a person made of a report or a queue stays, for as long as it need not be remade.
            let is_edited = || kind.purpose().is_some() && !is_replaceable(&run.join(&name), kind);
            run.digest_of(&name).as_ref() == Some(written) || is_edited()
        });
        record.made_from == self.made_from(run) && has_tables && is_whole
    }

    /// Fails if the step would have to replace something of the user's.
    pub fn check_outputs(&self, run: &RunFolder, inputs: &[PathBuf]) -> Result<()> {
        let guard = Guard { force: false, inputs };
        for (name, kind) in files_of(&self.name) {
            Output::claim(&run.join(name), kind, guard).map_err(|error| self.advise(error))?;
        }
        if let Some(tables) = tables_of(&self.name) {
            OutputFolder::claim(&run.join(tables), &TABLES, guard)
                .map_err(|error| self.advise(error))?;
        }
        Ok(())
    }

    /// Make has no `--force`, so the advice differs from a single program's.
    fn advise(&self, error: lexcat_output::Error) -> anyhow::Error {
        let lexcat_output::Error::WouldOverwrite { path, obstacle } = error else {
            return error.into();
        };
        let remedy = match self.name.as_str() {
            "review" => "move it to your folder of corrections, and give that as CORRECTIONS=PATH",
            _ => "move it away, or choose another OUT",
        };
        anyhow!("{} {obstacle} and would be overwritten; {remedy}", path.display())
    }

    /// Its commands as a shell would take them.
    pub fn commands(&self) -> impl Iterator<Item = String> {
        self.actions.iter().filter_map(|action| match action {
            Action::Run(words) => Some(shown(words)),
            _ => None,
        })
    }

    pub fn run(&self, run: &RunFolder, is_silent: bool) -> Result<()> {
        if run.record(&self.name).is_none() {
            // So that `make clean` knows of the step, however it ends.
            run.save_record(&self.name, &Record::default())?;
        }
        for action in &self.actions {
            action.perform(is_silent)?;
        }
        self.record(run)
    }

    fn record(&self, run: &RunFolder) -> Result<()> {
        let mut files = BTreeMap::new();
        for (name, _) in files_of(&self.name) {
            if let Some(digest) = run.digest_of(&name) {
                files.insert(name, digest);
            }
        }
        let record =
            Record { made_from: self.made_from(run), files, settings: self.settings.clone() };
        run.save_record(&self.name, &record)
    }
}

impl Action {
    pub fn perform(&self, is_silent: bool) -> Result<()> {
        let mut out = std::io::stdout();
        match self {
            Self::Run(words) => {
                if !is_silent {
                    // A reader that has left must not stop the run.
                    let _ = writeln!(out, "{}", shown(words));
                }
                return run_program(words);
            }
            Self::Manifest(path, manifest) => return manifest.write(path),
            Self::ShowFile(path) => {
                let text = std::fs::read(path)
                    .with_context(|| format!("cannot read {}", path.display()))?;
                let _ = out.write_all(&text);
            }
            Self::Say(text) => drop(writeln!(out, "{text}")),
        }
        Ok(())
    }
}

fn shown(words: &[String]) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=,:".contains(c);
    let quoted = |word: &String| match word.chars().all(is_plain) {
        true => word.clone(),
        false => shlex::try_quote(word).map_or(word.clone(), String::from),
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

fn run_program(words: &[String]) -> Result<()> {
    let program = &words[0];
    // Ctrl-C reaches the program by itself, but make passes a SIGTERM only to its own child.
    let mut signals = Signals::new([SIGCHLD, SIGTERM])?;
    let mut child = Command::new(program)
        .args(&words[1..])
        .spawn()
        .with_context(|| format!("cannot start {program}"))?;
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => bail!("{program} failed ({status})"),
            None => {}
        }
        let is_told_to_end = signals.wait().any(|signal| signal == SIGTERM);
        if is_told_to_end {
            kill_process(Pid::from_child(&child), Signal::TERM)?;
        }
    }
}
