//! A setting that lexcat chooses unless the recipe does.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// Written as `"auto"` or as a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Auto<T> {
    Auto,
    Set(T),
}

impl<T: Clone> Auto<T> {
    /// The value that is set, or else the one that lexcat has `chosen`.
    pub fn or(&self, chosen: T) -> T {
        self.set().cloned().unwrap_or(chosen)
    }

    pub fn set(&self) -> Option<&T> {
        match self {
            Self::Auto => None,
            Self::Set(value) => Some(value),
        }
    }
}

impl<T: Serialize> Serialize for Auto<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Auto => serializer.serialize_str("auto"),
            Self::Set(value) => value.serialize(serializer),
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Auto<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if value == "auto" {
            return Ok(Self::Auto);
        }
        let set = T::deserialize(value).map(Self::Set);
        set.map_err(|error| D::Error::custom(format!("{error}, or \"auto\"")))
    }
}
