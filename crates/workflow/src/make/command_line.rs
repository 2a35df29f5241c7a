//! Building a program's arguments, and showing them as a shell would take them.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;

use serde::{Deserialize, Serialize};

/// Besides letters and digits, these mean nothing to a shell.
const PLAIN_SIGNS: &str = "-_./=,:";

/// A program and its arguments, or some of them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CommandLine {
    pub words: Vec<String>,
}

impl CommandLine {
    pub fn new(word: impl AsRef<OsStr>) -> Self {
        Self::default().arg(word)
    }

    pub fn arg(mut self, word: impl AsRef<OsStr>) -> Self {
        self.words.push(word.as_ref().to_string_lossy().into_owned());
        self
    }

    pub fn args(self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        words.into_iter().fold(self, Self::arg)
    }

    pub fn option(self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.arg(name).arg(value)
    }

    /// Adds an option if it has a value.
    pub fn optional(self, name: &str, value: Option<impl AsRef<OsStr>>) -> Self {
        match value {
            Some(value) => self.option(name, value),
            None => self,
        }
    }

    pub fn flag(self, name: &str, is_set: bool) -> Self {
        if is_set { self.arg(name) } else { self }
    }

    pub fn with(self, more: &Self) -> Self {
        self.args(&more.words)
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<Cow<str>> = self.words.iter().map(|word| quoted(word)).collect();
        f.write_str(&words.join(" "))
    }
}

fn quoted(word: &str) -> Cow<'_, str> {
    if word.chars().all(|c| c.is_alphanumeric() || PLAIN_SIGNS.contains(c)) {
        return word.into();
    }
    shlex::try_quote(word).unwrap_or(word.into())
}
