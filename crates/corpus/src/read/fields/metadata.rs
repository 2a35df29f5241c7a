//! A text that comes with its id and other fields beside it, as in a request to a server.

use std::collections::BTreeMap;

use super::gathered::Gathered;
use super::names::{Field, Fields, Role};
use super::to_record::to_record;
use crate::record::Record;
use crate::refusal::Refusal;
use crate::settings::{IngestSettings, TextChoice};

/// Finds the source and the date among a text's metadata, by the names that a table may give them.
/// If the settings join several fields into the text, such as a title, those come before it.
pub struct MetadataReader {
    settings: IngestSettings,
    fields: Fields,
}

impl MetadataReader {
    pub fn new(settings: IngestSettings) -> Self {
        // The one text that is given is the one to label.
        let settings = IngestSettings { text: TextChoice::Auto, ..settings };
        Self { fields: Fields::lenient(&settings), settings }
    }

    pub fn read(
        &self,
        text: String,
        id: Option<String>,
        metadata: impl IntoIterator<Item = (String, String)>,
    ) -> Result<Record, Refusal> {
        let mut gathered = Gathered::default();
        let mut text_parts = BTreeMap::new();
        if let Some(id) = id {
            gathered.offer(Field::named(Role::Id), id.into());
        }
        for (name, value) in metadata {
            match self.fields.find(&name) {
                Some(Field { role: Role::Text, part: Some(part), .. }) => {
                    text_parts.insert(part, value);
                }
                Some(Field { role: Role::Text | Role::Summary, .. }) | None => {}
                Some(field) => gathered.offer(field, value.into()),
            }
        }
        let whole = Vec::from_iter(text_parts.into_values().chain([text])).join("\n");
        gathered.offer(Field::named(Role::Text), whole.into());
        to_record(gathered, 1, &self.settings)
    }
}
