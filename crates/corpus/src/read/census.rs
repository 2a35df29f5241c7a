//! Making sure that some record has each field that the user named.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use bincode::{Decode, Encode};

use super::fields::Fields;

/// How many names a message lists.
const SHOWN: usize = 60;

/// The named fields that no record had, and the fields that records did have.
#[derive(Default, Encode, Decode)]
pub struct MissingFields {
    missing: Vec<String>,
    present: BTreeSet<String>,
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
        let Some(name) = self.missing.first() else { return Ok(()) };
        if !self.met_fields() {
            bail!(
                "no record has a field '{name}': only tables, JSON and pages have named fields; leave that setting out"
            );
        }
        let present: Vec<&str> = self.present.iter().take(SHOWN).map(String::as_str).collect();
        bail!("no record has a field '{name}'; their fields are {}", present.join(", "))
    }
}

/// Gathers [`MissingFields`] from all threads.
pub struct Census {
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
            let name = name.as_ref().trim();
            if name.is_empty() || so_far.present.contains(name) {
                continue;
            }
            so_far.missing.retain(|named| !Fields::is_called(name, named));
            so_far.present.insert(name.to_owned());
            if so_far.present.len() > SHOWN {
                so_far.present.pop_last();
            }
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
