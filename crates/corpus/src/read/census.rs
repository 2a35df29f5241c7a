//! Making sure that some record has each field that the user named.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::fields::names::is_called;
use crate::error::{Error, Result};

/// How many names a message lists.
const SHOWN_NAMES: usize = 60;

/// The named fields that no record had, and the fields that records did have.
#[derive(Default)]
pub(crate) struct MissingFields {
    pub missing: Vec<String>,
    pub present: BTreeSet<String>,
}

impl MissingFields {
    /// For two parts of the same inputs.
    pub fn merge(mut self, other: Self) -> Self {
        self.missing.retain(|name| other.missing.contains(name));
        self.present.extend(other.present);
        self
    }

    pub fn met_fields(&self) -> bool {
        !self.present.is_empty()
    }

    pub fn check(&self) -> Result<()> {
        let Some(name) = self.missing.first().cloned() else { return Ok(()) };
        if !self.met_fields() {
            return Err(Error::NoNamedFields { name });
        }
        let present = self.present.iter().take(SHOWN_NAMES).cloned().collect();
        Err(Error::MissingField { name, present })
    }

    fn note(&mut self, name: &str) {
        if name.is_empty() || self.present.contains(name) {
            return;
        }
        self.missing.retain(|named| !is_called(name, named));
        self.present.insert(name.to_owned());
        if self.present.len() > SHOWN_NAMES {
            self.present.pop_last();
        }
    }
}

/// Gathers [`MissingFields`] from all threads.
pub(super) struct Census {
    so_far: Mutex<MissingFields>,
    /// Spares the lock once nothing is missing, which is usually after one record.
    is_complete: AtomicBool,
}

impl Census {
    pub fn new(missing: Vec<String>) -> Self {
        Self {
            is_complete: missing.is_empty().into(),
            so_far: MissingFields { missing, present: BTreeSet::new() }.into(),
        }
    }

    /// Takes the names of one record's fields.
    pub fn note(&self, names: impl Iterator<Item = impl AsRef<str>>) {
        if self.is_complete.load(Ordering::Relaxed) {
            return;
        }
        let mut so_far = self.so_far.lock().expect("no thread panics while counting");
        for name in names {
            so_far.note(name.as_ref().trim());
        }
        if so_far.missing.is_empty() {
            self.waive();
        }
    }

    /// Nothing more needs to be found.
    pub fn waive(&self) {
        self.is_complete.store(true, Ordering::Relaxed);
    }

    pub fn finish(self) -> MissingFields {
        if self.is_complete.into_inner() {
            return MissingFields::default();
        }
        self.so_far.into_inner().expect("no thread panics while counting")
    }
}
