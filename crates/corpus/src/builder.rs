//! Joining records into the documents of a corpus.

use std::path::Path;

use anyhow::{Result, bail};
use foldhash::HashMap;
use lexcat_artifact::Provenance;
use lexcat_output::AtomicFile;

use crate::corpus::CorpusWriter;
use crate::date::WrittenDate;
use crate::labels::Spellings;
use crate::record::{Origin, Refusal};
use crate::{Account, Catalogue, Document, Place, Reason, Record, Summary, language, text_digest};

/// A document whose labels are still spellings, and whose date may still be ambiguous.
struct Draft {
    document: Document,
    place: Place,
    date: Option<WrittenDate>,
    superseded: bool,
}

pub struct Builder<'a> {
    output: &'a Path,
    writer: CorpusWriter,
    drafts: Vec<Draft>,
    by_id: HashMap<String, usize>,
    /// Files in label folders, by file name and text.
    copies: HashMap<(String, u128), usize>,
    spellings: Spellings,
    parents: foldhash::HashSet<(u32, u32)>,
    sample: language::Sample,
    /// Corrections that came before their documents.
    early: Vec<(Place, Record)>,
    /// How many repeats replaced a document's labels by others.
    relabelled: usize,
    /// The spellings that corrections use.
    corrected: foldhash::HashSet<u32>,
}

impl<'a> Builder<'a> {
    pub fn create(output: &'a Path) -> Result<Self> {
        Ok(Self {
            output,
            writer: CorpusWriter::create(output)?,
            drafts: Vec::new(),
            by_id: HashMap::default(),
            copies: HashMap::default(),
            spellings: Spellings::default(),
            parents: Default::default(),
            sample: language::Sample::default(),
            early: Vec::new(),
            relabelled: 0,
            corrected: Default::default(),
        })
    }

    pub fn add_parent(&mut self, child: String, parent: String) {
        self.parents.insert((self.spellings.number(child), self.spellings.number(parent)));
    }

    pub fn add(&mut self, place: Place, record: Record, account: &mut Account) -> Result<()> {
        if matches!(record.origin, Origin::Correction(_)) && !self.by_id.contains_key(&record.id) {
            self.early.push((place, record));
            return Ok(());
        }
        self.join(place, record, account)
    }

    /// Applies the corrections that were waiting, and says what repeats changed.
    pub fn end_input(&mut self, account: &mut Account) -> Result<()> {
        std::mem::take(&mut self.early)
            .into_iter()
            .try_for_each(|(place, record)| self.join(place, record, account))?;
        if self.relabelled > 0 {
            log::info!(
                "{} documents took the labels of a later record with their id",
                self.relabelled
            );
        }
        Ok(())
    }

    fn join(&mut self, place: Place, mut record: Record, account: &mut Account) -> Result<()> {
        let (digest, has_text) = (text_digest(&record.text), !record.text.trim().is_empty());
        let labels: Option<Vec<u32>> = record
            .labels
            .take()
            .map(|labels| labels.into_iter().map(|l| self.spellings.number(l)).collect());
        record.parents.drain(..).for_each(|(child, parent)| self.add_parent(child, parent));
        if let Origin::Correction(_) = record.origin {
            self.corrected.extend(labels.iter().flatten());
        }
        if let Some(at) = self.earlier(&record, digest) {
            let (Draft { document, place: first, superseded, .. }, id) =
                (&mut self.drafts[at], &record.id);
            let is_same = match record.origin {
                Origin::Correction(Some(judged)) if judged == document.text_digest as u64 => true,
                Origin::Correction(None) if !has_text => true,
                _ => digest == document.text_digest,
            };
            if is_same {
                let adds = record.origin == Origin::LabelFolder
                    || (record.origin == Origin::Row && place.file == first.file);
                match (&mut document.labels, labels) {
                    (Some(known), Some(more)) if adds => known.extend(more),
                    (known, Some(new)) => {
                        self.relabelled += usize::from(known.as_ref() != Some(&new));
                        *known = Some(new);
                    }
                    (_, None) => {}
                }
                document.modified = record.modified.max(document.modified.take());
                return account.note(
                    &place,
                    Reason::Repeated,
                    &format!("{id} is one document with {first}"),
                );
            }
            let versions = document.modified.as_ref().zip(record.modified.as_ref());
            let Some((before, now)) =
                versions.filter(|(before, now)| before != now && record.is_ruling())
            else {
                bail!(
                    "id {id} has one text at {first} and another at {place}; remove one, or give it another id"
                );
            };
            if now < before {
                return account.note(
                    &place,
                    Reason::OlderVersion,
                    &format!("{id} is newer at {first}"),
                );
            }
            *superseded = true;
            account.note(first, Reason::OlderVersion, &format!("{id} is newer at {place}"))?;
        } else if !has_text {
            return account.set_aside(
                &place,
                &Refusal::new(
                    Reason::NoText,
                    format!(
                        "{} has labels but no text; give its document as an input too",
                        record.id
                    ),
                ),
            );
        }
        self.by_id.insert(record.id.clone(), self.drafts.len());
        self.sample.offer(digest, &record.text);
        let document = Document {
            id: record.id,
            date: None,
            modified: record.modified,
            labels,
            text_digest: digest,
            text_bytes: record.text.len() as u32,
            field: record.field,
            has_sections: record.sections.iter().any(|section| section.role != "summary"),
        };
        self.drafts.push(Draft { document, place, date: record.date, superseded: false });
        self.writer.push(record.text, record.sections)
    }

    /// The draft that a record is another copy or version of.
    fn earlier(&mut self, record: &Record, digest: u128) -> Option<usize> {
        let by_id = self.by_id.get(&record.id).copied();
        if record.origin != Origin::LabelFolder || by_id.is_some() {
            return by_id;
        }
        let name = record.id.rsplit('/').next().unwrap_or_default().to_owned();
        let first = *self.copies.entry((name, digest)).or_insert(self.drafts.len());
        (first < self.drafts.len()).then_some(first)
    }

    /// Completes the corpus under a temporary name. `summary` brings what the builder cannot know.
    pub fn complete(
        mut self,
        provenance: &Provenance,
        mut summary: Summary,
    ) -> Result<(AtomicFile, Catalogue, Summary)> {
        if self.drafts.is_empty() {
            bail!(
                "no usable document: the rows have labels but no texts; give their documents as an input too"
            );
        }
        settle_dates(&mut self.drafts)?;
        let keep: Vec<bool> = self.drafts.iter().map(|draft| !draft.superseded).collect();
        let writer = if keep.contains(&false) {
            self.writer.retain(self.output, &keep)?
        } else {
            self.writer
        };
        let drafts = self.drafts.into_iter().filter(|draft| !draft.superseded);
        let mut documents: Vec<Document> = drafts.map(|draft| draft.document).collect();

        let labels =
            self.spellings.into_labels(documents.iter().flat_map(Document::label_list).copied());
        let label = |spelling: u32| labels.of_spelling[spelling as usize];
        for list in documents.iter_mut().filter_map(|document| document.labels.as_mut()) {
            list.retain_mut(|entry| label(*entry).map(|label| *entry = label).is_some());
            list.sort_unstable();
            list.dedup();
        }
        let pairs =
            self.parents.into_iter().filter_map(|(child, parent)| label(child).zip(label(parent)));
        let parents =
            std::collections::BTreeSet::from_iter(pairs.filter(|(child, parent)| child != parent));
        let corrected =
            std::collections::BTreeSet::from_iter(self.corrected.into_iter().filter_map(label));
        let catalogue = Catalogue {
            documents,
            labels: labels.names,
            parents: parents.into_iter().collect(),
            merges: labels.merges,
        };

        // A slip of the pen in a correction would otherwise become a label unnoticed.
        let sizes = if corrected.is_empty() { Vec::new() } else { catalogue.label_counts() };
        let single: Vec<_> = corrected
            .into_iter()
            .filter(|&label| sizes[label as usize] == 1)
            .take(10)
            .map(|label| format!("'{}'", catalogue.labels[label as usize]))
            .collect();
        if !single.is_empty() {
            log::warn!(
                "corrections give labels that no other document has; check the spelling of {}",
                single.join(", ")
            );
        }
        for document in &catalogue.documents {
            summary.text_bytes += u64::from(document.text_bytes);
            *summary.texts_from.entry(document.field).or_default() += 1;
        }
        summary.documents = catalogue.documents.len();
        summary.unlabelled = catalogue.unlabelled();
        summary.labels = catalogue.labels.len();
        summary.language = summary.language.or_else(|| self.sample.language().map(str::to_owned));
        Ok((writer.complete(&catalogue, provenance, &summary)?, catalogue, summary))
    }
}

/// Reads dates such as 01/02/2024 in the order that the other dates of their file prove.
fn settle_dates(drafts: &mut [Draft]) -> Result<()> {
    let mut unreadable = Vec::new();
    for file in drafts.chunk_by_mut(|a, b| a.place.file == b.place.file) {
        let (mut proves_day_first, mut proves_month_first) = (false, false);
        for draft in file.iter() {
            if let Some(WrittenDate::Numeric { day_first, month_first, .. }) = &draft.date {
                proves_day_first |= month_first.is_none();
                proves_month_first |= day_first.is_none();
            }
        }
        for draft in file {
            draft.document.date = match &draft.date {
                None => None,
                Some(WrittenDate::Clear(date)) => Some(*date),
                Some(WrittenDate::Numeric { day_first: Some(_), month_first: Some(_), text })
                    if proves_day_first == proves_month_first =>
                {
                    bail!(
                        "{}: the date {text} can be read day first or month first; set ingest.date_order=day-first or month-first",
                        draft.place
                    )
                }
                Some(WrittenDate::Numeric { day_first, month_first, .. }) if proves_day_first => {
                    day_first.or(*month_first)
                }
                Some(WrittenDate::Numeric { month_first, .. }) => *month_first,
                Some(WrittenDate::Unreadable(text)) => {
                    unreadable.push(format!("'{text}' at {}", draft.place));
                    None
                }
            };
        }
    }
    if let Some(first) = unreadable.first() {
        log::warn!(
            "{} documents are kept without their unreadable date, first {first}; write YYYY-MM-DD",
            unreadable.len()
        );
    }
    Ok(())
}
