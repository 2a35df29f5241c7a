//! Which records are one document, and which id that has.

use anyhow::{Result, bail};
use foldhash::HashMap;

use super::Input;
use crate::date::WrittenDate;
use crate::record::Origin;
use crate::{Account, DocumentInfo, Place, Record, SetAsideReason};

/// A document without its labels, whose date may still be ambiguous.
pub struct Draft {
    pub document: DocumentInfo,
    pub place: Place,
    pub input: Input,
    pub date: Option<WrittenDate>,
    pub superseded: bool,
    has_made_up_id: bool,
    /// Another text has its id too, so the id will get a suffix.
    pub shares_id: bool,
}

impl Draft {
    pub fn final_id(&self) -> String {
        let DocumentInfo { id, text_digest, .. } = &self.document;
        if self.shares_id { format!("{id}{}", suffix(*text_digest)) } else { id.clone() }
    }
}

/// Made from the text alone, so that it is the same in every run.
fn suffix(text_digest: u128) -> String {
    format!("#{:08x}", text_digest as u32)
}

/// Takes off the suffix that an earlier corpus gave, so that the document meets its source again.
fn remove_suffix(id: &mut String, text_digest: u128) -> bool {
    let has_suffix = id.contains('#') && id.ends_with(&suffix(text_digest));
    if has_suffix {
        id.truncate(id.len() - suffix(text_digest).len());
    }
    has_suffix
}

pub enum Joined {
    New(usize),
    Repeat(usize),
    OlderVersion,
}

#[derive(Default)]
pub struct Drafts {
    pub all: Vec<Draft>,
    /// The first text with an id, or a ruling's newest version.
    by_id: HashMap<String, usize>,
    /// The further texts with an id.
    namesakes: HashMap<(String, u128), usize>,
    /// Files in label folders, by file name and text.
    copies: HashMap<(String, u128), usize>,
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
        let mut shares_id = remove_suffix(&mut record.id, digest);
        let holder = self.with_id(&record.id);
        if let Some(at) = self.repeated(holder, record, digest) {
            let Draft { document, place: first, .. } = &mut self.all[at];
            document.modified = record.modified.take().max(document.modified.take());
            let detail = format!("{} is one document with {first}", record.id);
            account.note(place, SetAsideReason::Repeated, &detail)?;
            return Ok(Joined::Repeat(at));
        }

        let at = self.all.len();
        let id = std::mem::take(&mut record.id);
        let has_made_up_id = record.origin == Origin::MadeUpId;
        let is_new_month = input.is_corrections || record.origin.is_correction();
        match holder.map(|holder| &mut self.all[holder]) {
            None => drop(self.by_id.insert(id.clone(), at)),
            Some(earlier) if Record::is_ecli(&id) => {
                if !supersedes(earlier, record.modified.as_ref(), place, account)? {
                    return Ok(Joined::OlderVersion);
                }
                self.by_id.insert(id.clone(), at);
            }
            Some(earlier) => {
                if has_made_up_id || earlier.has_made_up_id {
                    // Both get a suffix, so that the order of the inputs decides no id.
                    earlier.shares_id = true;
                } else if !(is_new_month || shares_id || earlier.shares_id) {
                    bail!(
                        "{}; give monthly files whose ids recur with --corrections",
                        two_texts(earlier, place)
                    );
                }
                shares_id = true;
                self.namesakes.insert((id.clone(), digest), at);
            }
        }
        let document = DocumentInfo {
            id,
            date: None,
            modified: record.modified.take(),
            labels: None,
            text_digest: digest,
            text_bytes: record.text.len() as u32,
            field: record.field,
            has_sections: record.sections.iter().any(|section| section.role != "summary"),
        };
        self.all.push(Draft {
            document,
            place: place.clone(),
            input,
            date: record.date.take(),
            superseded: false,
            has_made_up_id,
            shares_id,
        });
        Ok(Joined::New(at))
    }

    /// The draft that a record is another copy of. `holder` is the draft that has its id.
    fn repeated(&mut self, holder: Option<usize>, record: &Record, digest: u128) -> Option<usize> {
        let same_id = match holder {
            Some(at) if self.all[at].document.text_digest == digest => Some(at),
            Some(_) => self.namesakes.get(&(record.id.clone(), digest)).copied(),
            None => None,
        };
        if record.origin != Origin::LabelFolder || Record::is_ecli(&record.id) {
            return same_id;
        }
        // If it is the first copy, it is noted under the number that its draft will get.
        let next = self.all.len();
        let copy = self.copies.entry((file_name(&record.id).to_owned(), digest));
        let first = *copy.or_insert(same_id.unwrap_or(next));
        same_id.or((first < next).then_some(first))
    }

    /// Gives every draft an id of its own.
    pub fn finish(mut self) -> Vec<Draft> {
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

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// Settles which of two texts of one ruling stays, and lists the other.
fn supersedes(
    earlier: &mut Draft,
    modified: Option<&String>,
    place: &Place,
    account: &mut Account,
) -> Result<bool> {
    let versions = earlier.document.modified.as_ref().zip(modified);
    let Some((before, now)) = versions.filter(|(before, now)| before != now) else {
        bail!(two_texts(earlier, place));
    };
    earlier.superseded = now > before;
    let [older, newer] =
        if earlier.superseded { [&earlier.place, place] } else { [place, &earlier.place] };
    let detail = format!("{} is newer at {newer}", earlier.document.id);
    account.note(older, SetAsideReason::OlderVersion, &detail)?;
    Ok(earlier.superseded)
}

fn two_texts(earlier: &Draft, place: &Place) -> String {
    format!(
        "id {} has one text at {} and another at {place}; remove one, or give it another id",
        earlier.document.id, earlier.place
    )
}
