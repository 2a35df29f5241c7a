//! The values of one record's fields.

use serde_json::Value;

use super::names::{Field, ROLES, Role};
use crate::record::Origin;
use crate::refusal::Refusal;
use crate::settings::IngestSettings;
use crate::text::is_blank;
use crate::written_date::WrittenDate;

/// A record's fields by name, as JSON has them.
pub(crate) type Object = serde_json::Map<String, Value>;

/// As long as "Não" in UTF-8.
const LONGEST_FLAG: usize = 4;

/// The best value so far for each role.
#[derive(Default)]
pub(crate) struct Gathered {
    best: [Option<Offer>; ROLES],
    /// The further columns of labels that have a column each.
    more_labels: Vec<Value>,
    /// The values of fields that the user named together, by their places in that list.
    pub(super) parts: Vec<(Field, Value)>,
    pub origin: Origin,
}

struct Offer {
    field: Field,
    value: Value,
}

impl Offer {
    /// An empty label column is an answer; an empty text column leaves room for the next.
    fn gives_way(&self) -> bool {
        let is_empty = self.value.is_null() || self.value.as_str().is_some_and(is_blank);
        is_empty && self.field.role != Role::Labels
    }

    fn is_better_than(&self, other: &Self) -> bool {
        (self.gives_way(), self.field.rank) < (other.gives_way(), other.field.rank)
    }
}

impl Gathered {
    /// For a table's row.
    pub fn of_row() -> Self {
        Self { origin: Origin::Row, ..Self::default() }
    }

    pub fn offer(&mut self, field: Field, mut value: Value) {
        if field.part.is_some() {
            return self.parts.push((field, value));
        }
        if field.is_dgsi && field.role == Role::Text && value.as_str().is_some_and(is_flag) {
            value = Value::from("");
        }
        let offer = Offer { field, value };
        match &mut self.best[field.role as usize] {
            Some(held) if field.role == Role::Labels && held.field == field => {
                self.more_labels.push(offer.value);
            }
            Some(held) if !offer.is_better_than(held) => {}
            slot => *slot = Some(offer),
        }
    }

    /// The field that gave a role its value, until that is taken.
    pub fn field(&self, role: Role) -> Option<Field> {
        self.best[role as usize].as_ref().map(|offer| offer.field)
    }

    pub fn has(&self, role: Role) -> bool {
        self.field(role).is_some()
    }

    pub fn take(&mut self, role: Role) -> Option<Value> {
        self.best[role as usize].take().map(|offer| offer.value)
    }

    /// Takes a role's value out as text, which is empty if there is none.
    pub fn take_text(&mut self, role: Role) -> Result<String, Refusal> {
        let not_text = |name: &str| Refusal::corrupt(format!("its {name} is not text"));
        let value = self.take(role).unwrap_or_default();
        match (value, role) {
            (Value::Null, _) => Ok(String::new()),
            (Value::String(text), _) => Ok(text),
            (other, Role::Text) => join_paragraphs(&other).ok_or_else(|| not_text("text")),
            (Value::Number(number), _) => Ok(number.to_string()),
            (other, Role::Summary) => join_paragraphs(&other).ok_or_else(|| not_text("summary")),
            (_, Role::Id) => Err(not_text("id")),
            // It is read or named like any other date.
            (other, Role::Date) => Ok(other.to_string()),
            _ => Ok(String::new()),
        }
    }

    pub fn take_date(
        &mut self,
        role: Role,
        settings: &IngestSettings,
    ) -> Result<Option<WrittenDate>, Refusal> {
        Ok(WrittenDate::parse(&self.take_text(role)?, settings.date_order))
    }

    /// The label columns after the first, without those that say nothing.
    pub fn take_more_labels(&mut self, settings: &IngestSettings) -> Vec<Value> {
        self.more_labels.retain(|labels| !is_placeholder(labels, settings));
        std::mem::take(&mut self.more_labels)
    }
}

pub(super) fn is_placeholder(labels: &Value, settings: &IngestSettings) -> bool {
    labels.as_str().is_some_and(|cell| settings.is_placeholder(cell))
}

/// Often "Texto Integral" only says whether there is one, or where.
fn is_flag(text: &str) -> bool {
    let is_link = text.starts_with("http") && !text.contains(' ');
    is_link || text.trim().len() <= LONGEST_FLAG
}

/// Some data sets keep a text as its list of paragraphs.
pub(super) fn join_paragraphs(value: &Value) -> Option<String> {
    let paragraphs: Vec<&str> =
        value.as_array()?.iter().map(Value::as_str).collect::<Option<_>>()?;
    Some(paragraphs.join("\n"))
}
