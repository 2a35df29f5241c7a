//! What a step's record keeps for a later make.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remembered {
    /// Make's settings, by name.
    pub settings: BTreeMap<String, String>,
    /// Those of them that were typed, and did not stand in the Makefile.
    pub typed: BTreeSet<String>,
    pub queues: LearnedQueues,
}

impl Remembered {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.settings.get(name).map(String::as_str)
    }

    pub fn keep(&mut self, name: &str, value: &str, is_typed: bool) {
        self.settings.insert(name.to_owned(), value.to_owned());
        if is_typed {
            self.typed.insert(name.to_owned());
        }
    }
}

/// The review queues among a run's corrections.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LearnedQueues {
    /// Of the corrections. While it stays the same, they need not be read again.
    pub fingerprint: String,
    /// For each queue's file, what its checked rows are about.
    pub rows: BTreeMap<String, BTreeSet<String>>,
}
