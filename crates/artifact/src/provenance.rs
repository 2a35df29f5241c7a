//! How an artifact came to be.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::digest::Digest;

/// The settings of every stage so far, and digests of their inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub settings: BTreeMap<String, Value>,
    pub inputs: BTreeMap<String, String>,
}

impl Provenance {
    pub fn with_settings(mut self, table: &str, settings: &impl Serialize) -> Self {
        let settings = serde_json::to_value(settings).expect("maps have string keys");
        self.settings.insert(table.to_owned(), settings);
        self
    }

    pub fn with_input(mut self, name: &str, digest: Digest) -> Self {
        self.inputs.insert(name.to_owned(), digest.to_string());
        self
    }

    pub fn settings_of<T: DeserializeOwned>(&self, table: &str) -> Option<T> {
        T::deserialize(self.settings.get(table)?).ok()
    }
}
