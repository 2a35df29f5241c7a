//! Reading dates such as 01/02/2024 in the order that the dates around them prove.

use foldhash::HashMap;

use super::drafts::Draft;
use crate::date::Date;
use crate::error::{Error, Result};
use crate::written_date::{NumericDate, WrittenDate};

/// How many dates a warning names.
const SHOWN_DATES: usize = 20;

/// Whose dates vouch for each other.
#[derive(PartialEq, Eq, Hash)]
enum Scope<'a> {
    File(&'a str),
    DgsiFile(&'a str),
    DgsiFolder { input: usize, folder: &'a str },
    DgsiInput(usize),
}

/// Which orders are the only possible one for some date.
#[derive(Clone, Copy, Default)]
struct Proof {
    day_first: bool,
    month_first: bool,
}

type Proofs<'a> = HashMap<Scope<'a>, Proof>;

/// Gives every draft its date, if it has one that can be read.
pub(super) fn settle(drafts: &mut [Draft]) -> Result<()> {
    let proofs = proofs(drafts);
    let mut dates = Vec::with_capacity(drafts.len());
    let mut unreadable = Vec::new();
    let mut undecided = Vec::new();
    for draft in drafts.iter() {
        let place = &draft.place;
        let date = settled_date(draft, &proofs);
        match &draft.date {
            _ if date.is_some() => {}
            Some(WrittenDate::Numeric(written)) => {
                return Err(Error::AmbiguousDate {
                    place: place.clone(),
                    date: written.text.clone(),
                });
            }
            Some(WrittenDate::Dgsi(written)) => {
                undecided.push(format!("'{}' at {place}", written.text))
            }
            Some(WrittenDate::Unreadable(text)) => unreadable.push(format!("'{text}' at {place}")),
            Some(WrittenDate::Clear(_)) | None => {}
        }
        dates.push(date);
    }
    for (draft, date) in drafts.iter_mut().zip(dates) {
        draft.document.date = date;
    }
    warn(&unreadable, "unreadable date", "write YYYY-MM-DD");
    warn(
        &undecided,
        "date, as some decisions beside them are day first and others month first",
        "keep each order in a folder of its own",
    );
    Ok(())
}

fn is_from_dgsi(draft: &Draft) -> bool {
    matches!(draft.date, Some(WrittenDate::Dgsi(_)))
}

/// Nearest first.
fn scopes(draft: &Draft) -> Vec<Scope<'_>> {
    let file = &*draft.place.file;
    if !is_from_dgsi(draft) {
        return vec![Scope::File(file)];
    }
    let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
    let input = draft.input.group;
    vec![Scope::DgsiFile(file), Scope::DgsiFolder { input, folder }, Scope::DgsiInput(input)]
}

fn proofs(drafts: &[Draft]) -> Proofs<'_> {
    let mut proofs = Proofs::default();
    for draft in drafts {
        let Some(WrittenDate::Numeric(date) | WrittenDate::Dgsi(date)) = &draft.date else {
            continue;
        };
        if date.is_ambiguous() {
            continue;
        }
        for scope in scopes(draft) {
            let proof = proofs.entry(scope).or_default();
            proof.day_first |= date.day_first.is_some();
            proof.month_first |= date.month_first.is_some();
        }
    }
    proofs
}

fn settled_date(draft: &Draft, proofs: &Proofs) -> Option<Date> {
    match draft.date.as_ref()? {
        WrittenDate::Clear(date) => Some(*date),
        WrittenDate::Numeric(date) | WrittenDate::Dgsi(date) => proved(date, draft, proofs),
        WrittenDate::Unreadable(_) => None,
    }
}

/// The date by the nearest scope that proves anything. Where that proves both orders, there is none.
fn proved(date: &NumericDate, draft: &Draft, proofs: &Proofs) -> Option<Date> {
    if !date.is_ambiguous() {
        return date.day_first.or(date.month_first);
    }
    match scopes(draft).iter().find_map(|scope| proofs.get(scope)) {
        Some(Proof { day_first: true, month_first: false }) => date.day_first,
        Some(Proof { day_first: false, month_first: true }) => date.month_first,
        // The site's default.
        None if is_from_dgsi(draft) => date.month_first,
        _ => None,
    }
}

fn warn(dates: &[String], what: &str, advice: &str) {
    if dates.is_empty() {
        return;
    }
    let shown = dates[..dates.len().min(SHOWN_DATES)].join(", ");
    let more = if dates.len() > SHOWN_DATES { ", …" } else { "" };
    log::warn!("{} documents are kept without their {what}: {shown}{more}; {advice}", dates.len());
}
