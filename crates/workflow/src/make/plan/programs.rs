//! Lexcat's programs: how each is called, and which build of it that is.

use std::collections::HashMap;
use std::path::PathBuf;

use lexcat_output::digest_of_file;

use crate::error::{Error, Result};
use crate::make::command_line::CommandLine;

pub struct Programs<'a> {
    /// Stands before their names.
    bin: &'a str,
    digests: HashMap<&'static str, String>,
}

impl<'a> Programs<'a> {
    pub fn new(bin: &'a str) -> Self {
        Self { bin, digests: HashMap::new() }
    }

    fn called(&self, program: &str) -> String {
        format!("{}{program}", self.bin)
    }

    pub fn command(&self, program: &str) -> CommandLine {
        CommandLine::new(self.called(program))
    }

    /// Two builds may share a version number, so a program is known by its bytes.
    pub fn digest(&mut self, program: &'static str) -> Result<String> {
        if let Some(digest) = self.digests.get(program) {
            return Ok(digest.clone());
        }
        let called = self.called(program);
        let digest = find(&called).and_then(|path| digest_of_file(&path).ok());
        let digest = digest.ok_or(Error::NotInstalled { program: called })?;
        self.digests.insert(program, digest.clone());
        Ok(digest)
    }
}

/// The file that the system would run.
fn find(program: &str) -> Option<PathBuf> {
    if program.contains('/') {
        return Some(program.into());
    }
    let folders = std::env::var_os("PATH")?;
    let mut candidates = std::env::split_paths(&folders).map(|folder| folder.join(program));
    candidates.find(|path| path.is_file())
}
