//! Giving documents the labels of the rows that were checked.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::index::DraftIndex;
use super::review_folders::unlabel_review_folders;
use super::row::{Correction, loose_id};
use super::saves::take_back_withdrawn;
use crate::account::Account;
use crate::error::Result;
use crate::ingest::builder::Builder;
use crate::ingest::input::Input;
use crate::ingest::labelling::Labelling;
use crate::place::Place;
use crate::queued::find_queued;
use crate::record::{Record, Verdict};
use crate::refusal::{Refusal, SetAsideReason};
use crate::text::is_blank;

/// The builder must have all other records by then. `queued` is a folder of [queued](crate::queued)
/// documents.
pub(in crate::ingest) fn learn_corrections(
    mut rows: Vec<Correction>,
    queued: Option<&Path>,
    builder: &mut Builder,
    account: &mut Account,
) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    take_back_withdrawn(&mut rows);
    let index = DraftIndex::of(&builder.drafts);
    unlabel_review_folders(&rows, &index, builder);
    if let Some(folder) = queued {
        complete_from_queued(&mut rows, folder, |row| !index.has_text_of(row))?;
    }
    let known_keys = builder.spellings.keys();

    let mut learner = Learner { builder, account, index };
    let mut by_file = BTreeMap::<Arc<str>, RowCounts>::new();
    for mut row in rows {
        row.settle_placeholder(&known_keys);
        let place = row.place.clone();
        let fate = learner.take(row)?;
        by_file.entry(place.file.clone()).or_default().count(&place, fate);
    }
    for (file, counts) in by_file {
        counts.tell(&file);
    }
    Ok(())
}

/// Gives each learned row that `lacks_document` the one that it was made from.
fn complete_from_queued(
    rows: &mut [Correction],
    folder: &Path,
    lacks_document: impl Fn(&Correction) -> bool,
) -> Result<()> {
    let wanted_digest = |row: &Correction| {
        let origin = row.record.origin;
        origin
            .judged_digest()
            .filter(|_| origin.verdict() != Some(Verdict::Unchecked) && lacks_document(row))
    };
    let documents = find_queued(folder, rows.iter().filter_map(wanted_digest).collect())?;
    for row in rows {
        if let Some(document) = wanted_digest(row).and_then(|digest| documents.get(&digest)) {
            let Record { id, labels, parents, origin, .. } = std::mem::take(&mut row.record);
            // One text may have been queued under two ids, and a spreadsheet may have rewritten one.
            let is_same_id = loose_id(&id) == loose_id(&document.id);
            let id = if is_same_id { document.id.clone() } else { id };
            row.record = Record { id, labels, parents, origin, ..document.clone() };
        }
    }
    Ok(())
}

/// What became of a row.
enum Fate {
    Learned,
    Unchecked,
    WithoutDocument(Refusal),
}

struct Learner<'r, 'a> {
    builder: &'r mut Builder,
    account: &'r mut Account<'a>,
    index: DraftIndex,
}

impl Learner<'_, '_> {
    fn take(&mut self, row: Correction) -> Result<Fate> {
        if row.record.origin.verdict() == Some(Verdict::Unchecked) {
            let detail = format!("nobody checked or changed the labels of {}", row.record.id);
            self.account.note(&row.place, SetAsideReason::Unchecked, &detail)?;
            return Ok(Fate::Unchecked);
        }
        match self.drafts_of(&row) {
            Ok(drafts) => {
                self.learn(row, drafts)?;
                Ok(Fate::Learned)
            }
            Err(refusal) => {
                self.account.set_aside(&row.place, &refusal)?;
                Ok(Fate::WithoutDocument(refusal))
            }
        }
    }

    /// There may be none only if the row has a text of its own.
    fn drafts_of(&self, row: &Correction) -> Result<Vec<usize>, Refusal> {
        let drafts = self.index.find(row, &self.builder.drafts)?;
        if drafts.is_empty() && is_blank(&row.record.text) {
            let detail = format!(
                "{} has labels, but no input has the text that they are for; give its document too",
                row.record.id
            );
            return Err(Refusal::new(SetAsideReason::NoText, detail));
        }
        Ok(drafts)
    }

    /// Labels the row's drafts. If it has none, the row itself becomes a document.
    fn learn(&mut self, mut row: Correction, mut drafts: Vec<usize>) -> Result<()> {
        let labels = self.builder.spellings.take_from(&mut row.record);
        let input = Input { is_corrections: true, ..row.input };
        let file = row.place.file.clone();
        if let Some(&first) = drafts.first() {
            let first = &self.builder.drafts.all[first].place;
            let detail = format!("{} is one document with {first}", row.record.id);
            self.account.note(&row.place, SetAsideReason::Repeated, &detail)?;
        } else {
            drafts.extend(self.add_as_document(row)?);
        }
        let Some(labels) = labels else { return Ok(()) };
        for draft in drafts {
            let labelling = Labelling {
                draft,
                input,
                file: file.clone(),
                folders: 0,
                is_row: false,
                labels: labels.clone(),
            };
            self.builder.labellings.push(labelling);
        }
        Ok(())
    }

    fn add_as_document(&mut self, row: Correction) -> Result<Option<usize>> {
        let judged_digest = row.record.origin.judged_digest();
        let draft = self.builder.add_text(row.input, &row.place, row.record, self.account)?;
        if let Some(at) = draft {
            self.index.add(at, &self.builder.drafts.all[at], judged_digest);
        }
        Ok(draft)
    }
}

/// What became of the rows of one file.
#[derive(Default)]
struct RowCounts {
    learned: usize,
    unchecked: usize,
    without_document: usize,
}

impl RowCounts {
    /// Warns of the file's first row without a document.
    fn count(&mut self, place: &Place, fate: Fate) {
        match fate {
            Fate::Learned => self.learned += 1,
            Fate::Unchecked => self.unchecked += 1,
            Fate::WithoutDocument(refusal) => {
                if self.without_document == 0 {
                    log::warn!("{place}: {}", refusal.detail);
                }
                self.without_document += 1;
            }
        }
    }

    fn tell(&self, file: &str) {
        let Self { learned, unchecked, without_document } = self;
        let lost = match without_document {
            0 => String::new(),
            count => format!(" and {count} without a document"),
        };
        log::info!("{file}: learned {learned} rows; passed over {unchecked} unchecked{lost}");
    }
}
