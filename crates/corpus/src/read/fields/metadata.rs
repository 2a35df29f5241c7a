//! A text that comes with its id and other fields beside it, as in a request to a server.

use super::gathered::Gathered;
use super::names::{Field, Fields, Role};
use super::to_record::to_record;
use crate::record::Record;
use crate::refusal::Refusal;
use crate::settings::{IngestSettings, TextChoice};

/// Finds the source and the date among a text's metadata, by the names that a table may give them.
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
        gathered.offer(Field::named(Role::Text), text.into());
        if let Some(id) = id {
            gathered.offer(Field::named(Role::Id), id.into());
        }
        let is_no_text = |field: &Field| !matches!(field.role, Role::Text | Role::Summary);
        for (name, value) in metadata {
            if let Some(field) = self.fields.find(&name).filter(is_no_text) {
                gathered.offer(field, value.into());
            }
        }
        to_record(gathered, 1, &self.settings)
    }
}
