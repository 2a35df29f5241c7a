//! Telling a folder of reviewed documents, such as `reviewed/2024-01/`, from a label's folder.
//! Without `--corrections`, only its queue shows the difference.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::index::DraftIndex;
use super::row::Correction;
use crate::ingest::builder::Builder;
use crate::ingest::drafts::file_name;
use crate::ingest::labelling::Labelling;

/// Takes back the labels that the names of review folders gave.
pub(super) fn unlabel_review_folders(
    rows: &[Correction],
    index: &DraftIndex,
    builder: &mut Builder,
) {
    let reviewed = review_folders(rows, index, builder);
    if reviewed.is_empty() {
        return;
    }
    // A month whose queue has not come back yet is no label either.
    let months: HashSet<String> = reviewed.into_iter().map(without_numbers).collect();
    let is_month = |path: &&str| months.contains(&without_numbers(path));
    let mut dropped = BTreeSet::new();
    for labelling in std::mem::take(&mut builder.labellings) {
        let month = labelling.folder_paths().find(is_month).map(str::to_owned);
        if let Some(month) = month {
            dropped.insert(month);
        } else {
            builder.labellings.push(labelling);
        }
    }
    log::warn!(
        "these folders go with a review queue or a table of labels, so their names are not labels: {}; if one is a label, give that file with --corrections from another folder",
        Vec::from_iter(dropped).join(", ")
    );
}

/// Folders that share an input with a queue, and have its name or came after its ids were made.
fn review_folders<'a>(
    rows: &'a [Correction],
    index: &DraftIndex,
    builder: &'a Builder,
) -> HashSet<&'a str> {
    let mut by_input = HashMap::<usize, LabelFolders>::default();
    for labelling in builder.labellings.iter().filter(|labelling| labelling.folders > 0) {
        let folders = by_input.entry(labelling.input.number).or_default();
        folders.paths.extend(labelling.folder_paths());
        folders.files_by_draft.entry(labelling.draft).or_default().push(labelling);
    }
    let mut reviewed = HashSet::default();
    for row in rows {
        let Some(folders) = by_input.get(&row.input.number) else { continue };
        if folders.paths.contains(row.own_folder()) {
            reviewed.insert(row.own_folder());
            continue;
        }
        // A folder above those in the row's id was added after the queue was made.
        let folders_in_id = row.record.id.matches('/').count();
        for draft in index.find(row, &builder.drafts).unwrap_or_default() {
            for file in folders.files_by_draft.get(&draft).into_iter().flatten() {
                reviewed.extend(file.folder_paths().nth(folders_in_id));
            }
        }
    }
    reviewed
}

/// The folders of one input that gave labels.
#[derive(Default)]
struct LabelFolders<'a> {
    paths: HashSet<&'a str>,
    files_by_draft: HashMap<usize, Vec<&'a Labelling>>,
}

/// Equal for folders side by side whose names differ only in their digits.
fn without_numbers(path: &str) -> String {
    let name = file_name(path);
    let parent = &path[..path.len() - name.len()];
    format!("{parent}{}", name.replace(|c: char| c.is_ascii_digit(), "0"))
}
