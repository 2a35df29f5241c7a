//! Reading dates such as 01/02/2024 in the order that the dates around them prove.

use anyhow::{Result, bail};
use foldhash::HashMap;

use super::drafts::Draft;
use crate::Date;
use crate::date::WrittenDate;

/// How many dates a warning names.
const SHOWN: usize = 20;

/// Whose dates vouch for each other.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Scope<'a> {
    File(&'a str),
    DgsiFile(&'a str),
    DgsiFolder(usize, &'a str),
    DgsiInput(usize),
}

/// Which orders are the only possible one for some date.
#[derive(Clone, Copy, Default)]
struct Proof {
    day_first: bool,
    month_first: bool,
}

/// An ambiguous date read day first, and read month first.
fn readings(draft: &Draft) -> Option<(Option<Date>, Option<Date>)> {
    match *draft.date.as_ref()? {
        WrittenDate::Numeric { day_first, month_first, .. }
        | WrittenDate::Dgsi { day_first, month_first, .. } => Some((day_first, month_first)),
        WrittenDate::Clear(_) | WrittenDate::Unreadable(_) => None,
    }
}

fn is_dgsi(draft: &Draft) -> bool {
    matches!(draft.date, Some(WrittenDate::Dgsi { .. }))
}

/// Nearest first.
fn scopes(draft: &Draft) -> Vec<Scope<'_>> {
    let file = &*draft.place.file;
    if !is_dgsi(draft) {
        return vec![Scope::File(file)];
    }
    let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
    let input = draft.input.group;
    vec![Scope::DgsiFile(file), Scope::DgsiFolder(input, folder), Scope::DgsiInput(input)]
}

fn proofs(drafts: &[Draft]) -> HashMap<Scope<'_>, Proof> {
    let mut proofs = HashMap::<Scope, Proof>::default();
    for draft in drafts {
        let Some((day_first, month_first)) = readings(draft) else { continue };
        if day_first.is_some() && month_first.is_some() {
            continue;
        }
        for scope in scopes(draft) {
            let proof = proofs.entry(scope).or_default();
            proof.day_first |= day_first.is_some();
            proof.month_first |= month_first.is_some();
        }
    }
    proofs
}

/// The date by the nearest scope that proves anything. Where that proves both orders, there is none.
fn proved(draft: &Draft, proofs: &HashMap<Scope, Proof>) -> Option<Date> {
    let (day_first, month_first) = readings(draft)?;
    if day_first.is_none() || month_first.is_none() {
        return day_first.or(month_first);
    }
    match scopes(draft).iter().find_map(|scope| proofs.get(scope)) {
        Some(Proof { day_first: true, month_first: false }) => day_first,
        Some(Proof { day_first: false, month_first: true }) => month_first,
        Some(_) => None,
        // The site's default.
        None => month_first.filter(|_| is_dgsi(draft)),
    }
}

pub fn settle(drafts: &mut [Draft]) -> Result<()> {
    let proofs = proofs(drafts);
    let mut dates = Vec::with_capacity(drafts.len());
    let mut unreadable = Vec::new();
    let mut undecided = Vec::new();
    for draft in drafts.iter() {
        let place = &draft.place;
        let mut date = proved(draft, &proofs);
        match &draft.date {
            Some(WrittenDate::Clear(clear)) => date = Some(*clear),
            Some(WrittenDate::Unreadable(text)) => unreadable.push(format!("'{text}' at {place}")),
            Some(WrittenDate::Numeric { text, .. }) if date.is_none() => bail!(
                "{place}: the date {text} can be read day first or month first; set ingest.date_order=day-first or month-first"
            ),
            Some(WrittenDate::Dgsi { text, .. }) if date.is_none() => {
                undecided.push(format!("'{text}' at {place}"))
            }
            _ => {}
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

fn warn(dates: &[String], what: &str, advice: &str) {
    if !dates.is_empty() {
        let more = if dates.len() > SHOWN { ", …" } else { "" };
        log::warn!(
            "{} documents are kept without their {what}: {}{more}; {advice}",
            dates.len(),
            dates[..dates.len().min(SHOWN)].join(", ")
        );
    }
}
