//! A row of a review queue, or of a table of just ids and labels.

use foldhash::HashSet;

use crate::digest::{queue_digest, text_digest};
use crate::ingest::drafts::{Draft, Drafts, file_name};
use crate::ingest::input::Input;
use crate::labels::label_key;
use crate::place::Place;
use crate::read::file_name::without_compression;
use crate::read::format::without_document_ending;
use crate::record::{Origin, Record, Verdict};
use crate::spreadsheet::is_placeholder;
use crate::text::is_blank;

pub(in crate::ingest) struct Correction {
    pub input: Input,
    pub place: Place,
    pub record: Record,
    /// Of the text that was judged, and of the row's own text, which a spreadsheet may have changed.
    pub digests: Vec<u64>,
}

impl Correction {
    pub fn new(input: Input, place: Place, mut record: Record, drafts: &Drafts) -> Self {
        // A table of files may come from Windows, and the ids of text files have no ending.
        let is_just_named = record.origin.judged_digest().is_none() && is_blank(&record.text);
        if is_just_named && drafts.with_id(&record.id).is_none() {
            let path = record.id.replace('\\', "/");
            record.id = path.trim_start_matches("./").trim_end_matches(".txt").to_owned();
        }
        let mut digests = Vec::from_iter(record.origin.judged_digest());
        if !is_blank(&record.text) {
            digests.push(queue_digest(text_digest(&record.text)));
        }
        let has_its_text =
            |at: usize| digests.contains(&queue_digest(drafts.all[at].document.text_digest));
        if drafts.with_id(&record.id).is_some_and(has_its_text) {
            // Rows wait in memory, and this text is stored already.
            record.text = String::new();
        }
        Self { input, place, record, digests }
    }

    /// The queue's path without its ending: `reviewed/2024-01` for `reviewed/2024-01.xlsx[Blad1]`.
    pub fn own_folder(&self) -> &str {
        let file = without_compression(without_sheet(&self.place.file));
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// Whether the row's id is the draft's, but for a suffix, an ending, further folders or a number's form.
    pub fn names(&self, draft: &Draft) -> bool {
        let id = &self.record.id;
        let own = &draft.document.id;
        let before_stem = || without_document_ending(own)?.strip_suffix(id.as_str());
        let before_id = own.strip_suffix(id.as_str()).or_else(before_stem);
        let ends_its_path = before_id.is_some_and(|path| path.is_empty() || path.ends_with('/'));
        let is_loosely_equal = !id.contains('/') && loose_id(id) == loose_id(&draft.document.id);
        ends_its_path || is_loosely_equal || *id == draft.final_id()
    }

    /// A cell such as `N/A` is a label if documents have that label. Otherwise it says that no label
    /// applies, but a question mark or a spreadsheet's error leaves the whole row in doubt.
    pub fn settle_placeholder(&mut self, known_keys: &HashSet<String>) {
        let record = &mut self.record;
        let Origin::Correction { verdict, .. } = &mut record.origin else { return };
        if *verdict != Verdict::Placeholder {
            return;
        }
        let is_unknown = |label: &&String| !known_keys.contains(&label_key(label));
        let mut unknown = record.labels.iter().flatten().filter(is_unknown);
        let Some(cell) = unknown.find(|label| label.contains('?') || is_placeholder(label)) else {
            return;
        };
        let is_alone = record.labels.as_ref().is_some_and(|labels| labels.len() == 1);
        if !is_alone || cell.contains(['?', '#']) {
            *verdict = Verdict::Unchecked;
        }
        record.labels = Some(Vec::new());
    }
}

fn without_sheet(file: &str) -> &str {
    let split = file.strip_suffix(']').and_then(|file| file.rsplit_once('['));
    split.map_or(file, |(workbook, _sheet)| workbook)
}

/// What is left of an id without its folders, and after a spreadsheet made `7` of `007`.
pub(super) fn loose_id(id: &str) -> &str {
    let name = file_name(id);
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { name.trim_start_matches('0') } else { name }
}
