//! Pages of field names and values, from dgsi.pt and from the prosecution service's opinion portal.

use serde_json::Value;

use super::html::{Heading, Page};
use crate::read::fields::gathered::Gathered;
use crate::read::fields::names::{Field, Fields, Role};
use crate::read::fields::to_record::to_record;
use crate::read::rules::Rules;
use crate::record::Record;
use crate::refusal::Refusal;

/// A first cell of this many bytes is part of a text.
const TOO_LONG_FOR_A_NAME: usize = 80;
const DATABASE_ENDING: &str = ".nsf";

/// `None` for a page that has no such fields.
pub(super) fn parse(page: &Page, html: &str, rules: &Rules) -> Option<Result<Record, Refusal>> {
    let rows = field_rows(page, &rules.fields);
    rules.census.note(rows.iter().map(|row| row.name.trim_end_matches(':')));
    let first_row = rows.first().filter(|_| describe_document(&rows, page))?;

    let mut fields = gather(page, &rows);
    if let Some(link) = database_link(html)
        && let Some(field) = rules.fields.find("url")
    {
        fields.offer(field, Value::from(link));
    } else if let Some(field) = rules.fields.find("court") {
        let title = page.between(0, first_row.heading.start).lines().next_back();
        fields.offer(field, Value::from(title));
    }
    Some(to_record(fields, 1, rules.settings))
}

/// Any page may have a table with a row "Date" or "Subject".
fn describe_document(rows: &[FieldRow], page: &Page) -> bool {
    let fields = || rows.iter().filter_map(|row| row.field);
    let has = |role| fields().any(|field| field.role == role);
    let ends_with_fields = page.table_ends.last().is_none_or(|end| end.position >= page.text.len());
    let has_text = has(Role::Text) || (has(Role::Summary) && ends_with_fields);
    fields().any(|field| field.is_dgsi || field.is_named())
        || (has_text && (has(Role::Labels) || has(Role::Id)))
}

/// A table row that begins a field.
struct FieldRow<'a> {
    heading: &'a Heading,
    name: &'a str,
    /// An unknown field still ends the one before it.
    field: Option<Field>,
}

fn field_rows<'a>(page: &'a Page, fields: &Fields) -> Vec<FieldRow<'a>> {
    let mut rows = Vec::new();
    let mut seen = Vec::new();
    for heading in &page.headings {
        if heading.end - heading.start >= TOO_LONG_FOR_A_NAME {
            continue;
        }
        let name = page.between(heading.start, heading.end);
        let row = FieldRow { heading, name, field: fields.find(name) };
        let new_field = row.field.filter(|field| !seen.contains(field));
        if begins_field(&row, new_field.is_some(), &rows) {
            rows.push(row);
            seen.extend(new_field);
        }
    }
    rows
}

/// `is_new` says that the row names a known field, which no earlier row did.
fn begins_field(row: &FieldRow, is_new: bool, earlier: &[FieldRow]) -> bool {
    let (Some(first), Some(last)) = (earlier.first(), earlier.last()) else { return is_new };
    let has_colon = row.name.ends_with(':');
    if row.heading.depth <= first.heading.depth {
        return is_new || has_colon;
    }
    // A table inside the decision is part of it. One left open earlier hides no field.
    let is_in_decision = last.field.is_some_and(|field| field.role == Role::Text);
    is_new && has_colon && !is_in_decision
}

fn gather(page: &Page, rows: &[FieldRow]) -> Gathered {
    let mut fields = Gathered::default();
    for (at, row) in rows.iter().enumerate() {
        let Some(field) = row.field else { continue };
        let next_row = rows.get(at + 1).map_or(page.text.len(), |next| next.heading.start);
        // A stray </table> must not cut a decision short, so its text runs on to the next field.
        let mut ends = page.ends_after(row.heading, next_row);
        let end = ends.find(|end| end.ends_field || field.role != Role::Text);
        let end = end.map_or(next_row, |end| end.position);
        fields.offer(field, Value::from(page.between(row.heading.end, end)));
    }
    fields
}

/// The first link into a database, such as `/jstj.nsf`, which names the court.
fn database_link(html: &str) -> Option<&str> {
    let ending = memchr::memmem::find(html.as_bytes(), DATABASE_ENDING.as_bytes())?;
    let start = html[..ending].rfind('/')?;
    Some(&html[start..ending + DATABASE_ENDING.len()])
}
