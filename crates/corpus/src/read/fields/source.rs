//! Where a record comes from, and where a benchmark puts it.

use super::gathered::Gathered;
use super::names::{Role, names_court};
use crate::part::GivenPart;
use crate::refusal::Refusal;
use crate::settings::IngestSettings;

pub(super) struct Source {
    /// For a decision of dgsi.pt its database, such as `jstj`. May be empty.
    pub court: String,
    pub group: Option<String>,
}

impl Source {
    pub fn take(
        fields: &mut Gathered,
        is_dgsi: bool,
        settings: &IngestSettings,
    ) -> Result<Self, Refusal> {
        let url = fields.take_text(Role::Url)?;
        let court = fields.take_text(Role::Court)?;
        let group = fields.take_text(Role::Group)?;
        let database = url.split('/').find_map(|part| part.strip_suffix(".nsf"));
        // Naming the court's field as the group must not change the ids that are made from it.
        let is_court_named = settings.group_field.as_deref().is_some_and(names_court);
        let court = if is_court_named && court.is_empty() { &group } else { &court };
        let court = database.filter(|_| is_dgsi).unwrap_or(court).trim();

        let stands_in = settings.group_field.is_none() && group.trim().is_empty();
        let group = if stands_in { court } else { group.trim() };
        let is_known = !group.is_empty() && !settings.is_placeholder(group);
        Ok(Self { court: court.into(), group: is_known.then(|| group.into()) })
    }
}

/// A field that is merely called "split" may mean something else, so only a named one is strict.
pub(super) fn take_part(
    fields: &mut Gathered,
    settings: &IngestSettings,
) -> Result<Option<GivenPart>, Refusal> {
    let cell = fields.take_text(Role::Part)?;
    let part = GivenPart::parse(&cell);
    let is_strict = settings.split_field.is_some() && !settings.for_prediction;
    if is_strict && part.is_none() && !cell.trim().is_empty() {
        let detail = format!("its split is {cell:?}; write train, dev, test or a fold's number");
        return Err(Refusal::corrupt(detail));
    }
    Ok(part)
}
