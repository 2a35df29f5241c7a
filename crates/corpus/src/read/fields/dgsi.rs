//! What is special about the decisions of dgsi.pt, as pages or as exports.

use super::gathered::Gathered;
use super::names::Role;
use crate::date::Date;
use crate::refusal::Refusal;
use crate::text::is_blank;
use crate::written_date::WrittenDate;

const DESCRIPTORS: &str = "descritores";

pub(super) fn is_decision(fields: &Gathered) -> bool {
    let has_sites_name = |role| fields.field(role).is_some_and(|field| field.is_dgsi);
    has_sites_name(Role::CaseNumber) || has_sites_name(Role::Id)
}

/// An id as `court:case:decision`, or an empty one if there is no case number.
///
/// Case numbers repeat between courts, and one case can have several decisions. Users keep
/// these ids, so they depend on the record alone, even where its date is later read otherwise.
pub(super) fn decision_id(
    fields: &mut Gathered,
    court: &str,
    document_number: &str,
    date: Option<WrittenDate>,
) -> Result<String, Refusal> {
    let cases = fields.take_text(Role::CaseNumber)?;
    let Some(case) = cases.lines().map(str::trim).find(|line| !line.is_empty()) else {
        return Ok(String::new());
    };
    let decision = if is_blank(document_number) {
        date.and_then(date_in_id).unwrap_or_default()
    } else {
        document_number.to_owned()
    };
    let mut parts = vec![court, case, decision.trim()];
    parts.retain(|part| !part.is_empty());
    Ok(parts.join(":"))
}

fn date_in_id(date: WrittenDate) -> Option<String> {
    match date {
        WrittenDate::Clear(date) => Some(date.to_string()),
        WrittenDate::Numeric(date) => Some(date.text),
        WrittenDate::Dgsi(date) => Some(date.month_first.or(date.day_first)?.to_string()),
        WrittenDate::Unreadable(_) => None,
    }
}

/// A date as far as one decision from the site tells it.
pub(super) fn as_on_site(date: WrittenDate, document_number: &str) -> WrittenDate {
    let WrittenDate::Numeric(mut date) = date else { return date };
    // Month first, the site always writes slashes.
    if !date.text.contains('/') {
        return date.day_first.map_or(WrittenDate::Unreadable(date.text), WrittenDate::Clear);
    }
    // Most document numbers begin with the date, as SJ199404210001 does.
    let digits = document_number.trim_start_matches(|c: char| !c.is_ascii_digit());
    let is_in_number = |day: &Date| digits.starts_with(&day.to_string().replace('-', ""));
    let day_first = date.day_first.filter(is_in_number);
    let month_first = date.month_first.filter(is_in_number);
    if day_first.is_some() || month_first.is_some() {
        date.day_first = day_first;
        date.month_first = month_first;
    }
    WrittenDate::Dgsi(date)
}

/// Some decisions repeat their descriptors on a line of the text, which would give the answer away.
pub(super) fn without_descriptors(text: String) -> String {
    if !text.lines().any(lists_descriptors) {
        return text;
    }
    text.split_inclusive('\n').filter(|line| !lists_descriptors(line)).collect()
}

fn lists_descriptors(line: &str) -> bool {
    let Some((word, rest)) = line.trim_start().split_at_checked(DESCRIPTORS.len()) else {
        return false;
    };
    word.eq_ignore_ascii_case(DESCRIPTORS) && rest.trim_start().starts_with(':')
}
