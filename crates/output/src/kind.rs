//! Kinds of output, and how an earlier one is known again.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};

pub trait OutputKind: Sync {
    /// As in "the file does not hold a model".
    fn name(&self) -> &'static str;

    /// Whether a file shows by itself that it is an unedited output of this kind.
    fn recognises(&self, path: &Path) -> bool;

    /// Present for the kinds that go into their folder's [`Ledger`](crate::Ledger), because a
    /// person can edit them without a trace.
    fn purpose(&self) -> Option<Purpose> {
        None
    }
}

/// What an output is for. That decides whether it is read when its folder is an input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// Never read.
    Results,
    /// Read once someone has edited it.
    Review,
    /// Copies of texts for another program. Read only if their own folder is the input.
    Copies,
    /// Always read.
    Documents,
}

/// A kind of text file.
pub struct TextKind {
    name: &'static str,
    purpose: Purpose,
    has_form: fn(&mut dyn BufRead) -> bool,
}

impl TextKind {
    /// A kind that only the ledger can tell from a user's file.
    pub const fn new(name: &'static str, purpose: Purpose) -> Self {
        Self { name, purpose, has_form: |_| false }
    }

    /// Lets `has_form` vouch for a file that the ledger lacks, such as one saved with `>` or moved.
    pub const fn known_by(self, has_form: fn(&mut dyn BufRead) -> bool) -> Self {
        Self { has_form, ..self }
    }
}

impl OutputKind for TextKind {
    fn name(&self) -> &'static str {
        self.name
    }

    fn recognises(&self, path: &Path) -> bool {
        File::open(path).is_ok_and(|file| (self.has_form)(&mut BufReader::new(file)))
    }

    fn purpose(&self) -> Option<Purpose> {
        Some(self.purpose)
    }
}
