//! Finding the drafts that a correction is about.

use foldhash::HashMap;

use super::row::{Correction, loose_id};
use crate::digest::queue_digest;
use crate::ingest::drafts::{Draft, Drafts};
use crate::read::format::without_document_ending;
use crate::refusal::{Refusal, SetAsideReason};

#[derive(Default)]
pub(super) struct DraftIndex {
    by_digest: HashMap<u64, Vec<usize>>,
    by_loose_id: HashMap<String, Vec<usize>>,
}

impl DraftIndex {
    pub fn of(drafts: &Drafts) -> Self {
        let mut index = Self::default();
        for (at, draft) in drafts.all.iter().enumerate() {
            if !draft.is_superseded {
                index.add(at, draft, None);
            }
        }
        index
    }

    /// A draft that was made of a row is also known by the digest of the text that was judged.
    pub fn add(&mut self, at: usize, draft: &Draft, judged_digest: Option<u64>) {
        let own_digest = queue_digest(draft.document.text_digest);
        self.by_digest.entry(own_digest).or_default().push(at);
        if let Some(judged) = judged_digest.filter(|&judged| judged != own_digest) {
            self.by_digest.entry(judged).or_default().push(at);
        }
        self.add_id(at, &draft.document.id);
        if let Some(stem) = without_document_ending(&draft.document.id) {
            self.add_id(at, stem);
        }
        if draft.shares_id {
            self.add_id(at, &draft.final_id());
        }
    }

    fn add_id(&mut self, at: usize, id: &str) {
        self.by_loose_id.entry(loose_id(id).to_owned()).or_default().push(at);
    }

    pub fn has_text_of(&self, row: &Correction) -> bool {
        row.digests.iter().any(|digest| self.by_digest.contains_key(digest))
    }

    /// Refuses a row that has only an id, if that fits several drafts.
    pub fn find(&self, row: &Correction, drafts: &Drafts) -> Result<Vec<usize>, Refusal> {
        match drafts.with_id(&row.record.id) {
            Some(ruling) if row.record.has_ecli() => Ok(vec![ruling]),
            _ if row.digests.is_empty() => self.find_by_id(row, &drafts.all),
            _ => Ok(self.find_by_text(row, &drafts.all)),
        }
    }

    fn find_by_text(&self, row: &Correction, drafts: &[Draft]) -> Vec<usize> {
        let Some(same_text) = row.digests.iter().find_map(|digest| self.by_digest.get(digest))
        else {
            return Vec::new();
        };
        let named = those(same_text, drafts, |draft| row.names(draft));
        if !named.is_empty() {
            return named;
        }
        // A spreadsheet rewrote the id. But two rows of one queue are two documents.
        those(same_text, drafts, |draft| draft.place.file != row.place.file)
    }

    fn find_by_id(&self, row: &Correction, drafts: &[Draft]) -> Result<Vec<usize>, Refusal> {
        let found = self.best_named(row, drafts);
        let [first, second, ..] = found[..] else { return Ok(found) };
        let detail = format!(
            "{} may be {} or {}; keep the queue's column text_digest, or write the whole id",
            row.record.id,
            drafts[first].final_id(),
            drafts[second].final_id()
        );
        Err(Refusal::new(SetAsideReason::NoText, detail))
    }

    /// Of the drafts that the row names: those in the queue's own folder, or else those with
    /// exactly its id, or else all.
    fn best_named(&self, row: &Correction, drafts: &[Draft]) -> Vec<usize> {
        let id = &row.record.id;
        let named = match self.by_loose_id.get(loose_id(id)) {
            Some(similar) if !id.is_empty() => those(similar, drafts, |draft| row.names(draft)),
            _ => return Vec::new(),
        };
        let folder = format!("{}/", row.own_folder());
        let in_own_folder = those(&named, drafts, |draft| draft.place.file.starts_with(&folder));
        if !in_own_folder.is_empty() {
            return in_own_folder;
        }
        let exact =
            those(&named, drafts, |draft| draft.document.id == *id || draft.final_id() == *id);
        if exact.is_empty() { named } else { exact }
    }
}

fn those(among: &[usize], drafts: &[Draft], test: impl Fn(&Draft) -> bool) -> Vec<usize> {
    among.iter().copied().filter(|&at| test(&drafts[at])).collect()
}
