//! Finding and changing one setting by its name, in a recipe that is spelt as JSON.

use serde_json::{Map, Value};

use crate::error::{Error, Result};

/// A right key under the wrong table is a likelier slip than a wrong key under the right one.
const KEY_WEIGHT: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct SettingName<'a> {
    pub table: &'a str,
    /// Empty for a name of one word, which is then in `table`.
    pub key: &'a str,
}

impl SettingName<'_> {
    pub fn dotted(self) -> String {
        format!("{}.{}", self.table, self.key)
    }

    pub fn last_word(&self) -> &str {
        if self.key.is_empty() { self.table } else { self.key }
    }

    /// A setting that is a table keeps the members that `value` does not name.
    pub fn set_in(self, tables: &mut Value, value: Value) -> Result<()> {
        let slot = tables.get_mut(self.table).and_then(|settings| settings.get_mut(self.key));
        match (slot, value) {
            (Some(Value::Object(members)), Value::Object(more)) => members.extend(more),
            (Some(slot), value) => *slot = value,
            (None, _) => {
                return Err(Error::UnknownSetting {
                    name: self.dotted().trim_end_matches('.').to_owned(),
                    nearest: self.nearest_in(tables).dotted(),
                });
            }
        }
        Ok(())
    }

    fn nearest_in(self, tables: &Value) -> SettingName<'_> {
        let typed_table = if self.key.is_empty() { "" } else { self.table };
        let typed_key = self.last_word().to_lowercase();
        let nearness = |known: &SettingName| {
            KEY_WEIGHT * strsim::jaro_winkler(known.key, &typed_key)
                + strsim::normalized_levenshtein(known.table, typed_table)
        };
        let known = names_in(tables).into_iter();
        known.max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or_default()
    }
}

fn names_in(tables: &Value) -> Vec<SettingName<'_>> {
    let mut names = Vec::new();
    for table in keys_of(tables) {
        names.extend(keys_of(&tables[table]).map(|key| SettingName { table, key }));
    }
    names
}

fn keys_of(object: &Value) -> impl Iterator<Item = &String> {
    object.as_object().into_iter().flat_map(Map::keys)
}
