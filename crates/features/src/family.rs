//! The kinds of terms.

use serde::{Deserialize, Serialize};

/// A kind of term. Each is counted and stored apart, so that training can choose among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    Words,
    /// Word n-grams, from two words up.
    Phrases,
    Characters,
    /// The first words, where a title or a heading stands.
    Lead,
}

impl Family {
    pub(crate) const ALL: [Self; 4] = [Self::Words, Self::Phrases, Self::Characters, Self::Lead];

    pub fn name(self) -> &'static str {
        match self {
            Self::Words => "words",
            Self::Phrases => "phrases",
            Self::Characters => "characters",
            Self::Lead => "lead",
        }
    }
}
