//! The rows of a review queue, and of a table of just ids and labels.

use std::collections::BTreeSet;

use super::check_mark::is_check;
use crate::labels::accented_key;
use crate::read::fields::gathered::Gathered;
use crate::read::fields::label_cell::{self, LabelSyntax};
use crate::read::fields::names::Role;
use crate::read::fields::parts::join_parts;
use crate::record::{Origin, Record, Verdict};
use crate::refusal::Refusal;
use crate::settings::{IngestSettings, TextChoice};
use crate::spot_check::SpotChecks;
use crate::spreadsheet::{parse_digest_cell, unguard};
use crate::text::TextField;

/// What the review page writes in the column `checked`.
const WITHDRAWN: &str = "withdrawn";

/// To predict, a row is a document like any other. Otherwise it is a correction.
pub(super) fn to_record(
    mut row: Gathered,
    number: u64,
    settings: &IngestSettings,
) -> Result<Record, Refusal> {
    join_parts(&mut row, settings)?;
    let record = Record {
        id: take_unguarded(&mut row, Role::Id)?,
        text: take_unguarded(&mut row, Role::Text)?,
        // The queue holds whichever text predict chose.
        field: match settings.text {
            TextChoice::Auto | TextChoice::Full => TextField::FullText,
            TextChoice::Summary => TextField::Summary,
            TextChoice::Both => TextField::Both,
        },
        date: row.take_date(Role::Date, settings)?,
        group: Some(take_unguarded(&mut row, Role::Group)?).filter(|group| !group.is_empty()),
        ..Record::default()
    };
    if settings.for_prediction {
        return Ok(record.with_text()?.numbered(number));
    }
    add_review(row, record.numbered(number), settings)
}

/// Gives the record the reviewer's verdict and labels.
fn add_review(
    mut row: Gathered,
    mut record: Record,
    settings: &IngestSettings,
) -> Result<Record, Refusal> {
    let judged_digest = parse_digest_cell(&row.take_text(Role::Digest)?);
    let cell = take_unguarded(&mut row, Role::Labels)?;
    let change = Change::of(&cell, &mut row)?;
    let mark = take_mark(&mut row)?;
    let is_checked = mark.as_ref().is_none_or(|it| is_check(it) && !settings.is_placeholder(it));

    let verdict = if mark.as_deref() == Some(WITHDRAWN) {
        Verdict::Withdrawn
    } else if !is_checked && change != Change::Changed {
        Verdict::Unchecked
    } else if settings.is_placeholder(&cell) {
        Verdict::Placeholder
    } else {
        Verdict::Checked
    };
    record.origin = Origin::Correction { verdict, judged_digest };
    match verdict {
        // Its text is not needed, but without a digest only that tells which document it is.
        Verdict::Unchecked if judged_digest.is_none() => {}
        Verdict::Unchecked | Verdict::Withdrawn => record.text = String::new(),
        Verdict::Placeholder => record.labels = Some(vec![cell]),
        Verdict::Checked => {
            // The model's own labels may hold the user's separator.
            let separator =
                settings.label_separator.as_deref().filter(|_| change != Change::Unchanged);
            let syntax = LabelSyntax { separator, ..LabelSyntax::default() };
            record.labels = Some(Vec::new());
            label_cell::read(cell.as_str().into(), syntax, &mut record)?;
            for further in row.take_more_labels(settings) {
                label_cell::read(further, syntax, &mut record)?;
            }
            record.add_law_area_parents();
            if change != Change::Unchanged && may_be_in_doubt(&cell, &record, settings) {
                record.origin = Origin::Correction { verdict: Verdict::Placeholder, judged_digest };
            }
        }
    }
    record.spot_check = take_spot_check(&mut row, &record)?.map(Box::new);
    Ok(record)
}

/// `record` has the reviewer's verdict and labels.
fn take_spot_check(row: &mut Gathered, record: &Record) -> Result<Option<SpotChecks>, Refusal> {
    let promised = row.take_text(Role::SpotCheck)?.replace(',', ".").parse::<f64>();
    let Some(promised) = promised.ok().filter(|share| (0.0..=1.0).contains(share)) else {
        return Ok(None);
    };
    let drawn = SpotChecks { promised, drawn: 1, ..SpotChecks::default() };
    let kept: BTreeSet<String> =
        record.labels.iter().flatten().map(|it| accented_key(it)).collect();
    let is_in_doubt = kept.iter().any(|label| label.contains('?'));
    if !record.origin.verdict().is_some_and(Verdict::is_learned) || is_in_doubt {
        return Ok(Some(drawn));
    }
    let accepted = label_keys(&take_unguarded(row, Role::Accepted)?)?;
    let right = accepted.intersection(&kept).count() as u32;
    Ok(Some(SpotChecks { checked: 1, accepted: accepted.len() as u32, right, ..drawn }))
}

/// `?;` is how a label that really is `?` is written.
fn may_be_in_doubt(cell: &str, record: &Record, settings: &IngestSettings) -> bool {
    let has_question = record.labels.iter().flatten().any(|label| label.contains('?'));
    has_question && cell != "?;" && !settings.literal_labels
}

/// Whether a row's labels differ from the predicted ones.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Changed,
    Unchanged,
    /// The column of predictions was removed.
    Unknown,
}

impl Change {
    fn of(labels: &str, row: &mut Gathered) -> Result<Self, Refusal> {
        if !row.has(Role::Predicted) {
            return Ok(Self::Unknown);
        }
        let predicted = take_unguarded(row, Role::Predicted)?;
        let is_same = label_keys(labels)? == label_keys(&predicted)?;
        Ok(if is_same { Self::Unchanged } else { Self::Changed })
    }
}

fn take_unguarded(row: &mut Gathered, role: Role) -> Result<String, Refusal> {
    Ok(unguard(&row.take_text(role)?).to_owned())
}

/// Without a column for it, every row counts as checked.
fn take_mark(row: &mut Gathered) -> Result<Option<String>, Refusal> {
    row.has(Role::Checked).then(|| row.take_text(Role::Checked)).transpose()
}

/// A cell's labels, without their order, case and spacing. An accent may make another concept.
fn label_keys(cell: &str) -> Result<BTreeSet<String>, Refusal> {
    let mut record = Record::default();
    label_cell::read(cell.into(), LabelSyntax::default(), &mut record)?;
    let keys = record.labels.iter().flatten().map(|label| accented_key(label));
    Ok(keys.filter(|key| !key.is_empty()).collect())
}
