//! What a study varies.

use serde::Deserialize;
use serde_json::{Map, Value};

/// One of the values that a factor takes.
#[derive(Clone, PartialEq)]
pub struct Level {
    pub factor: String,
    pub name: String,
}

/// Each factor's levels and what each level sets, in the file's order.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Factors(Map<String, Value>);

impl Factors {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// Each level's name, with what it sets.
    fn levels(&self, factor: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.0.get(factor).and_then(Value::as_object).into_iter().flatten()
    }

    pub fn has_level(&self, level: &str) -> bool {
        let mut all = self.names().flat_map(|factor| self.levels(factor));
        all.any(|(name, _)| name == level)
    }

    /// `only` limits a factor if it names any of its levels.
    pub fn allows(&self, only: &[String], level: &Level) -> bool {
        let is_limited = self.levels(&level.factor).any(|(name, _)| only.contains(name));
        !is_limited || only.contains(&level.name)
    }

    /// Each with what it sets.
    pub fn allowed_levels(&self, factor: &str, only: &[String]) -> Vec<(Level, &Value)> {
        let mut allowed = Vec::new();
        for (name, settings) in self.levels(factor) {
            let level = Level { factor: factor.to_owned(), name: name.clone() };
            if self.allows(only, &level) {
                allowed.push((level, settings));
            }
        }
        allowed
    }
}
