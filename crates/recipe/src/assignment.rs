//! What `--set TABLE.KEY=VALUE` says.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::setting::SettingName;

pub struct Assignment<'a> {
    pub setting: SettingName<'a>,
    /// A third part of the name, for one member of a setting that is a table itself.
    member: Option<&'a str>,
    value: &'a str,
}

impl<'a> Assignment<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let Some((name, value)) = text.split_once('=') else {
            return Err(Error::MalformedAssignment { assignment: text.to_owned() });
        };
        let mut parts = name.trim().splitn(3, '.');
        let table = parts.next().unwrap_or_default();
        let key = parts.next().unwrap_or_default();
        Ok(Self { setting: SettingName { table, key }, member: parts.next(), value })
    }

    pub fn as_toml(&self) -> Value {
        self.for_setting(toml_or_string(self.value.trim()))
    }

    /// For a string without quotes that TOML takes for something else, such as `2024`.
    pub fn as_string(&self) -> Value {
        self.for_setting(self.value.into())
    }

    /// For a list without brackets or quotes.
    pub fn as_list(&self) -> Value {
        let items = self.value.trim_matches(['[', ']']).split(',').filter(|item| !item.is_empty());
        self.for_setting(items.map(|item| toml_or_string(item.trim())).collect())
    }

    fn for_setting(&self, value: Value) -> Value {
        match self.member {
            Some(member) => json!({ member: value }),
            None => value,
        }
    }
}

/// `train.c` of `train.c=2`.
pub fn assigned_name(assignment: &str) -> &str {
    assignment.split('=').next().unwrap_or_default().trim()
}

/// `train` of `train.c=2`.
pub fn assigned_table(assignment: &str) -> &str {
    assigned_name(assignment).split('.').next().unwrap_or_default()
}

fn toml_or_string(text: &str) -> Value {
    match toml::from_str::<Value>(&format!("v = {text}")) {
        Ok(table) => table["v"].clone(),
        Err(_) => text.into(),
    }
}
