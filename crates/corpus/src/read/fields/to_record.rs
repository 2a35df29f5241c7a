//! Making a record of gathered fields.

use super::gathered::{Gathered, is_placeholder};
use super::label_cell::LabelSyntax;
use super::names::Role;
use super::parts::join_parts;
use super::source::{Source, take_part};
use super::{dgsi, label_cell};
use crate::record::{Origin, Record};
use crate::refusal::Refusal;
use crate::settings::{EmptyLabels, IngestSettings};
use crate::written_date::WrittenDate;

/// `number` counts the records of a file, for those without an id.
pub(crate) fn to_record(
    mut fields: Gathered,
    number: u64,
    settings: &IngestSettings,
) -> Result<Record, Refusal> {
    join_parts(&mut fields, settings)?;
    let is_dgsi = dgsi::is_decision(&fields);
    if !fields.has(Role::Text) && !fields.has(Role::Summary) && !is_dgsi {
        return Err(Refusal::corrupt(
            "it has no field for the text; call it \"text\", or name it with --text-field (from pandas, write orient='records')",
        ));
    }
    let mut record = identify(&mut fields, is_dgsi, settings)?;

    let mut full = fields.take_text(Role::Text)?;
    let summary = fields.take_text(Role::Summary)?;
    if !settings.for_prediction {
        add_labels(&mut fields, &mut record, settings)?;
    }
    if is_dgsi {
        full = dgsi::without_descriptors(full);
        // Every opinion is about something: without descriptors it is merely not yet filed.
        record.labels.take_if(|labels| labels.is_empty());
    }
    record.choose_text(full, summary, settings.text);
    Ok(record.with_text()?.numbered(number))
}

/// A record with just its id, date, version, source and split.
fn identify(
    fields: &mut Gathered,
    is_dgsi: bool,
    settings: &IngestSettings,
) -> Result<Record, Refusal> {
    let mut dates = Dates::take(fields, is_dgsi, settings)?;
    let document_number = fields.take_text(Role::DocumentNumber)?;
    // A spreadsheet writes dates as its locale says, and not as the site did.
    if is_dgsi && fields.origin == Origin::Document {
        dates.own = dates.own.map(|date| dgsi::as_on_site(date, &document_number));
        dates.listed = dates.listed.map(|date| dgsi::as_on_site(date, &document_number));
    }
    let id = fields.take_text(Role::Id)?;
    let modified = fields.take_text(Role::Modified)?;
    let source = Source::take(fields, is_dgsi, settings)?;
    let mut record = Record {
        id: id.trim().to_owned(),
        modified: (!modified.is_empty()).then_some(modified),
        origin: fields.origin,
        date: dates.own,
        group: source.group,
        part: take_part(fields, settings)?,
        ..Record::default()
    };
    if record.id.is_empty() {
        record.id = dgsi::decision_id(fields, &source.court, &document_number, dates.listed)?;
        if !record.id.is_empty() {
            record.origin = Origin::MadeUpId;
        }
    }
    Ok(record)
}

struct Dates {
    /// What the date field says, which may be the day of another decision.
    listed: Option<WrittenDate>,
    /// The day of this decision.
    own: Option<WrittenDate>,
}

impl Dates {
    fn take(
        fields: &mut Gathered,
        is_dgsi: bool,
        settings: &IngestSettings,
    ) -> Result<Self, Refusal> {
        let is_plain_date = fields.field(Role::Date).is_some_and(|field| field.is_plain_date);
        let is_of_lower_court = is_plain_date && is_dgsi && fields.has(Role::LowerCourt);
        let listed = fields.take_date(Role::Date, settings)?;
        let of_single_judge = fields.take_date(Role::SingleJudgeDate, settings)?;
        let own = if is_of_lower_court {
            of_single_judge
        } else if is_plain_date {
            of_single_judge.or(listed.clone())
        } else {
            listed.clone().or(of_single_judge)
        };
        Ok(Self { listed, own })
    }
}

fn add_labels(
    fields: &mut Gathered,
    record: &mut Record,
    settings: &IngestSettings,
) -> Result<(), Refusal> {
    let Some(first) = fields.take(Role::Labels) else { return Ok(()) };
    if settings.empty_labels == EmptyLabels::Negative && !first.is_null() {
        record.labels = Some(Vec::new());
    }
    let syntax = LabelSyntax::of(settings);
    if !is_placeholder(&first, settings) {
        label_cell::read(first, syntax, record)?;
    }
    for further in fields.take_more_labels(settings) {
        label_cell::read(further, syntax, record)?;
    }
    record.add_law_area_parents();
    Ok(())
}
