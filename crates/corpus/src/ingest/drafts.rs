//! Which records are one document, and which id that has.

use foldhash::HashMap;

use super::input::Input;
use crate::account::Account;
use crate::catalogue::DocumentInfo;
use crate::digest::id_digits;
use crate::error::{Error, Result};
use crate::place::Place;
use crate::record::{Origin, Record};
use crate::refusal::SetAsideReason;
use crate::written_date::WrittenDate;

/// A document without its labels, whose date may still be ambiguous.
pub(super) struct Draft {
    pub document: DocumentInfo,
    pub place: Place,
    pub input: Input,
    pub date: Option<WrittenDate>,
    /// Its source, as it was spelt.
    pub group: Option<Box<str>>,
    /// A newer version of this ruling was met.
    pub is_superseded: bool,
    has_made_up_id: bool,
    /// Another text has its id too, so the id will get a suffix.
    pub shares_id: bool,
}

impl Draft {
    fn new(input: Input, place: &Place, record: &mut Record, text_digest: u128) -> Self {
        let group = record.group().map(Box::from);
        Self {
            document: DocumentInfo::of(record, text_digest),
            place: place.clone(),
            input,
            date: record.date.take(),
            group,
            is_superseded: false,
            has_made_up_id: record.origin == Origin::MadeUpId,
            shares_id: false,
        }
    }

    pub fn final_id(&self) -> String {
        let DocumentInfo { id, text_digest, .. } = &self.document;
        if self.shares_id { format!("{id}{}", suffix(*text_digest)) } else { id.clone() }
    }
}

fn suffix(text_digest: u128) -> String {
    format!("#{}", id_digits(text_digest))
}

/// Takes off the suffix that an earlier corpus gave, so that the document meets its source again.
fn remove_suffix(id: &mut String, text_digest: u128) -> bool {
    let has_suffix = id.contains('#') && id.ends_with(&suffix(text_digest));
    if has_suffix {
        id.truncate(id.len() - suffix(text_digest).len());
    }
    has_suffix
}

/// What became of a record. The numbers are those of drafts.
pub(super) enum Joined {
    New(usize),
    Repeat(usize),
    OlderVersion,
}

#[derive(Default)]
pub(super) struct Drafts {
    pub all: Vec<Draft>,
    /// The first text with an id, or a ruling's newest version.
    by_id: HashMap<String, usize>,
    /// The further texts with an id, by that id and their digest.
    namesakes: HashMap<(String, u128), usize>,
    /// Files in label folders, by file name and digest.
    copies: HashMap<(String, u128), usize>,
    /// Where a document stands again, in another split.
    in_two_splits: Vec<Place>,
}

impl Drafts {
    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    /// Leaves the record's text and sections for the caller to store.
    pub fn join(
        &mut self,
        input: Input,
        place: &Place,
        record: &mut Record,
        digest: u128,
        account: &mut Account,
    ) -> Result<Joined> {
        let had_suffix = remove_suffix(&mut record.id, digest);
        let holder = self.with_id(&record.id);
        let original = self.original_of(record, digest, holder);
        if let Some(at) = original {
            let Draft { document, place: first, .. } = &mut self.all[at];
            document.modified = record.modified.take().max(document.modified.take());
            if record.part.is_some() && document.part.is_some_and(|part| Some(part) != record.part)
            {
                self.in_two_splits.push(place.clone());
            }
            document.part = document.part.into_iter().chain(record.part).min();
            let detail = format!("{} is one document with {first}", record.id);
            account.note(place, SetAsideReason::Repeated, &detail)?;
            return Ok(Joined::Repeat(at));
        }

        let is_ruling = record.has_ecli();
        let has_own_ids = input.is_corrections || input.is_test || record.origin.is_correction();
        let mut draft = Draft::new(input, place, record, digest);
        draft.shares_id = had_suffix;
        let id = draft.document.id.clone();
        let at = self.all.len();
        match holder {
            None => {
                self.by_id.insert(id, at);
            }
            Some(earlier) if is_ruling => {
                let earlier = &mut self.all[earlier];
                settle_versions(earlier, &draft, account)?;
                if !earlier.is_superseded {
                    return Ok(Joined::OlderVersion);
                }
                self.by_id.insert(id, at);
            }
            Some(earlier) => {
                share_id(&mut self.all[earlier], &mut draft, has_own_ids)?;
                self.namesakes.insert((id, digest), at);
            }
        }
        self.all.push(draft);
        Ok(Joined::New(at))
    }

    /// The draft that a record is another copy of. `holder` is the draft that has its id.
    fn original_of(
        &mut self,
        record: &Record,
        digest: u128,
        holder: Option<usize>,
    ) -> Option<usize> {
        let same_id = match holder {
            Some(at) if self.all[at].document.text_digest == digest => Some(at),
            Some(_) => self.namesakes.get(&(record.id.clone(), digest)).copied(),
            None => None,
        };
        if record.origin != Origin::LabelFolder || record.has_ecli() {
            return same_id;
        }
        // If it is the first copy, it is noted under the number that its draft will get.
        let next = self.all.len();
        let copy = self.copies.entry((file_name(&record.id).to_owned(), digest));
        let first_copy = *copy.or_insert(same_id.unwrap_or(next));
        let in_other_folder = (first_copy < next).then_some(first_copy);
        same_id.or(in_other_folder)
    }

    /// Gives every draft an id of its own.
    pub fn finish(mut self) -> Vec<Draft> {
        if let Some(first) = self.in_two_splits.first() {
            log::warn!(
                "{} documents stand in two splits with the same id and text, first {first}; each is kept in the earlier split, so that none is tested after being trained on",
                self.in_two_splits.len()
            );
        }
        let mut renamed = Vec::new();
        for draft in self.all.iter_mut().filter(|draft| draft.shares_id) {
            draft.document.id = draft.final_id();
            renamed.push(&draft.document.id);
        }
        if let Some(first) = renamed.first() {
            log::info!(
                "{} documents share an id with another text and got a suffix, first {first}",
                renamed.len()
            );
        }
        self.all
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// Of two texts of one ruling the newer stays, and the other is listed.
fn settle_versions(earlier: &mut Draft, later: &Draft, account: &mut Account) -> Result<()> {
    earlier.is_superseded = match (&earlier.document.modified, &later.document.modified) {
        (Some(first), Some(second)) if first != second => second > first,
        _ => {
            return Err(Error::RivalVersions {
                id: earlier.document.id.clone(),
                first: earlier.place.clone(),
                second: later.place.clone(),
            });
        }
    };
    let (older, newer) =
        if earlier.is_superseded { (&*earlier, later) } else { (later, &*earlier) };
    let detail = format!("{} is newer at {}", newer.document.id, newer.place);
    account.note(&older.place, SetAsideReason::OlderVersion, &detail)
}

/// Two texts may have one id if that was made up, or if it recurs in a later month's files or
/// among test documents.
fn share_id(earlier: &mut Draft, later: &mut Draft, has_own_ids: bool) -> Result<()> {
    if earlier.has_made_up_id || later.has_made_up_id {
        // Both get a suffix, so that the order of the inputs decides no id.
        earlier.shares_id = true;
    }
    let may_recur = has_own_ids || earlier.shares_id || later.shares_id;
    if !may_recur {
        return Err(Error::RepeatedId {
            id: earlier.document.id.clone(),
            first: earlier.place.clone(),
            second: later.place.clone(),
        });
    }
    later.shares_id = true;
    Ok(())
}
