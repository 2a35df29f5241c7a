//! Finding the document that each row of a review queue is about, and learning the checked rows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use super::drafts::{Draft, Drafts, file_name};
use super::labelling::Labelling;
use super::{Builder, Input};
use crate::record::{Origin, Refusal};
use crate::{Account, Place, Record, SetAsideReason, label_key, text_digest};

/// A row of a review queue, or of a table of just ids and labels.
pub struct Correction {
    input: Input,
    place: Place,
    record: Record,
    /// Of the text that was judged, and of the row's own text, which a spreadsheet may have changed.
    digests: Vec<u64>,
}

impl Correction {
    pub fn new(input: Input, place: Place, mut record: Record, drafts: &Drafts) -> Self {
        let own = (!record.text.trim().is_empty()).then(|| text_digest(&record.text) as u64);
        let digests: Vec<u64> = record.origin.judged_digest().into_iter().chain(own).collect();
        let known = drafts.with_id(&record.id).map(|at| drafts.all[at].document.text_digest as u64);
        if known.is_some_and(|digest| digests.contains(&digest)) {
            // Rows wait in memory, and this text is stored already.
            record.text = String::new();
        }
        Self { input, place, record, digests }
    }

    /// The queue's path without its ending: `reviewed/2024-01` for `reviewed/2024-01.xlsx[Blad1]`.
    fn own_folder(&self) -> &str {
        let file = &*self.place.file;
        let workbook = file.strip_suffix(']').and_then(|file| file.rsplit_once('['));
        let file = workbook.map_or(file, |(workbook, _)| workbook);
        let file = file.trim_end_matches(".gz").trim_end_matches(".zst");
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// Whether the row's id is the draft's, but for a suffix, further folders or a number's form.
    fn names(&self, draft: &Draft) -> bool {
        let id = &self.record.id;
        let folders = draft.document.id.strip_suffix(id.as_str());
        folders.is_some_and(|folders| folders.is_empty() || folders.ends_with('/'))
            || *id == draft.final_id()
            || (!id.contains('/') && loose_id(id) == loose_id(&draft.document.id))
    }
}

/// What is left of an id without its folders, and after a spreadsheet made `7` of `007`.
fn loose_id(id: &str) -> &str {
    let name = file_name(id);
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { name.trim_start_matches('0') } else { name }
}

/// The drafts that a row may be about.
#[derive(Default)]
struct Index {
    by_digest: HashMap<u64, Vec<usize>>,
    by_loose_id: HashMap<String, Vec<usize>>,
}

impl Index {
    fn add(&mut self, at: usize, draft: &Draft) {
        self.by_digest.entry(draft.document.text_digest as u64).or_default().push(at);
        self.by_loose_id.entry(loose_id(&draft.document.id).to_owned()).or_default().push(at);
        if draft.shares_id {
            self.by_loose_id.entry(loose_id(&draft.final_id()).to_owned()).or_default().push(at);
        }
    }

    fn find(&self, row: &Correction, drafts: &Drafts) -> Result<Vec<usize>, Refusal> {
        // An ECLI names a ruling in all its versions.
        let ruling = drafts.with_id(&row.record.id).filter(|_| Record::is_ecli(&row.record.id));
        match ruling {
            Some(at) => Ok(vec![at]),
            None if row.digests.is_empty() => self.find_by_id(row, &drafts.all),
            None => Ok(self.find_by_text(row, &drafts.all)),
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
        let id = &row.record.id;
        let similar = self.by_loose_id.get(loose_id(id)).filter(|_| !id.is_empty());
        let named = those(similar.unwrap_or(&Vec::new()), drafts, |draft| row.names(draft));
        let folder = format!("{}/", row.own_folder());
        let in_own_folder = those(&named, drafts, |draft| draft.place.file.starts_with(&folder));
        let exact =
            those(&named, drafts, |draft| draft.document.id == *id || draft.final_id() == *id);
        let best = [in_own_folder, exact, named].into_iter().find(|found| !found.is_empty());
        match best.unwrap_or_default()[..] {
            [first, second, ..] => Err(Refusal::new(
                SetAsideReason::NoText,
                format!(
                    "{id} may be {} or {}; keep the queue's column text_digest, or write the whole id",
                    drafts[first].final_id(),
                    drafts[second].final_id()
                ),
            )),
            ref found => Ok(found.to_vec()),
        }
    }
}

fn those(among: &[usize], drafts: &[Draft], test: impl Fn(&Draft) -> bool) -> Vec<usize> {
    among.iter().copied().filter(|&at| test(&drafts[at])).collect()
}

/// What became of the rows of one file.
#[derive(Default)]
struct RowCounts {
    learned: usize,
    unchecked: usize,
    without_document: usize,
}

impl Builder<'_> {
    /// Call this once all records were added.
    pub fn apply_corrections(&mut self, account: &mut Account) -> Result<()> {
        let rows = std::mem::take(&mut self.corrections);
        if rows.is_empty() {
            return Ok(());
        }
        let mut index = Index::default();
        for (at, draft) in self.drafts.all.iter().enumerate().filter(|(_, draft)| !draft.superseded)
        {
            index.add(at, draft);
        }
        self.unlabel_review_folders(&rows, &index);
        let known_labels = self.spellings.keys();
        let mut counts = BTreeMap::<Arc<str>, RowCounts>::new();
        for mut row in rows {
            let counts = counts.entry(row.place.file.clone()).or_default();
            read_placeholder(&mut row.record, &known_labels);
            if let Origin::Unchecked(_) = row.record.origin {
                let detail = format!("nobody checked or changed the labels of {}", row.record.id);
                account.note(&row.place, SetAsideReason::Unchecked, &detail)?;
                counts.unchecked += 1;
                continue;
            }
            let place = row.place.clone();
            match self.learn(row, &mut index, account)? {
                Ok(()) => counts.learned += 1,
                Err(refusal) => {
                    account.set_aside(&place, &refusal)?;
                    if counts.without_document == 0 {
                        log::warn!("{place}: {}", refusal.detail);
                    }
                    counts.without_document += 1;
                }
            }
        }
        for (file, RowCounts { learned, unchecked, without_document }) in counts {
            let lost = match without_document {
                0 => String::new(),
                count => format!(" and {count} without a document"),
            };
            log::info!("{file}: learned {learned} rows, and not {unchecked} unchecked{lost}");
        }
        Ok(())
    }

    /// Labels the row's documents. If no input has its text, the row itself becomes a document.
    fn learn(
        &mut self,
        mut row: Correction,
        index: &mut Index,
        account: &mut Account,
    ) -> Result<Result<(), Refusal>> {
        let mut found = match index.find(&row, &self.drafts) {
            Ok(found) => found,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let id = &row.record.id;
        if let Some(&at) = found.first() {
            let detail = format!("{id} is one document with {}", self.drafts.all[at].place);
            account.note(&row.place, SetAsideReason::Repeated, &detail)?;
        } else if row.record.text.trim().is_empty() {
            let detail = format!(
                "{id} has labels, but no input has the text that they are for; give its document too"
            );
            return Ok(Err(Refusal::new(SetAsideReason::NoText, detail)));
        }
        let labels = self.take_labels(&mut row.record);
        if found.is_empty() {
            let judged = row.record.origin.judged_digest();
            found.extend(self.add_text(row.input, &row.place, row.record, account)?);
            for &at in &found {
                let draft = &self.drafts.all[at];
                index.add(at, draft);
                if let Some(judged) = judged.filter(|&it| it != draft.document.text_digest as u64) {
                    index.by_digest.entry(judged).or_default().push(at);
                }
            }
        }
        let Some(labels) = labels else { return Ok(Ok(())) };
        for draft in found {
            self.labellings.push(Labelling {
                draft,
                input: Input { is_corrections: true, ..row.input },
                file: row.place.file.clone(),
                folders: 0,
                labels: labels.clone(),
            });
        }
        Ok(Ok(()))
    }

    /// Without `--corrections`, only its queue tells `reviewed/2024-01/` from a label's folder.
    fn unlabel_review_folders(&mut self, rows: &[Correction], index: &Index) {
        let reviewed = self.review_folders(rows, index);
        if reviewed.is_empty() {
            return;
        }
        // A month whose queue has not come back yet is no label either.
        let months: HashSet<String> = reviewed.iter().map(|path| without_numbers(path)).collect();
        let mut dropped = BTreeSet::new();
        let mut kept = Vec::new();
        for labelling in std::mem::take(&mut self.labellings.all) {
            let is_month = |path: &&str| months.contains(&without_numbers(path));
            let month = labelling.folder_paths().find(is_month).map(str::to_owned);
            match month {
                Some(month) => drop(dropped.insert(month)),
                None => kept.push(labelling),
            }
        }
        self.labellings.all = kept;
        log::warn!(
            "these folders go with a review queue, so their names are not labels: {}; if one is a label, give the queue with --corrections from another folder",
            Vec::from_iter(dropped).join(", ")
        );
    }

    /// Folders that share an input with a queue, and have its name or came after its ids were made.
    fn review_folders(&self, rows: &[Correction], index: &Index) -> HashSet<String> {
        let mut folders = HashSet::default();
        let mut files = HashMap::<(usize, usize), Vec<&Labelling>>::default();
        for labelling in self.labellings.all.iter().filter(|labelling| labelling.folders > 0) {
            folders.extend(labelling.folder_paths().map(|path| (labelling.input.number, path)));
            files.entry((labelling.input.number, labelling.draft)).or_default().push(labelling);
        }
        let mut reviewed = HashSet::default();
        for row in rows {
            if let Some(&(_, path)) = folders.get(&(row.input.number, row.own_folder())) {
                reviewed.insert(path.to_owned());
                continue;
            }
            let folders_in_id = row.record.id.matches('/').count();
            for draft in index.find(row, &self.drafts).unwrap_or_default() {
                for file in files.get(&(row.input.number, draft)).into_iter().flatten() {
                    reviewed.extend(file.folder_paths().nth(folders_in_id).map(str::to_owned));
                }
            }
        }
        reviewed
    }
}

/// Equal for folders side by side whose names differ only in their digits.
fn without_numbers(path: &str) -> String {
    let name = file_name(path);
    let parent = &path[..path.len() - name.len()];
    format!("{parent}{}", name.replace(|c: char| c.is_ascii_digit(), "0"))
}

/// A cell such as `N/A` is a label if documents have that label. Otherwise it says that no label
/// applies, but a question mark or a spreadsheet's error says nothing.
fn read_placeholder(record: &mut Record, known_labels: &HashSet<String>) {
    let (Origin::Placeholder(digest), Some([cell])) = (record.origin, record.labels.as_deref())
    else {
        return;
    };
    if known_labels.contains(&label_key(cell)) {
        return;
    }
    if cell.starts_with(['?', '#']) {
        record.origin = Origin::Unchecked(digest);
    }
    record.labels = Some(Vec::new());
}
