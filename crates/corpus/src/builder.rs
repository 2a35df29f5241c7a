//! Joining records into the documents of a corpus.

use std::path::Path;

use anyhow::{Result, bail};
use foldhash::HashMap;
use lexcat_artifact::{AtomicFile, Provenance};

use crate::corpus::CorpusWriter;
use crate::date::WrittenDate;
use crate::labels::Spellings;
use crate::record::Origin;
use crate::{Account, Catalogue, Document, Place, Reason, Record, Summary, language, text_digest};

/// A document whose labels are still spellings, and whose date may still be ambiguous.
struct Draft {
    document: Document,
    place: Place,
    date: Option<WrittenDate>,
    modified: Option<String>,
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
        })
    }

    pub fn add_parent(&mut self, child: String, parent: String) {
        self.parents.insert((self.spellings.number(child), self.spellings.number(parent)));
    }

    pub fn add(&mut self, place: Place, mut record: Record, account: &mut Account) -> Result<()> {
        let digest = text_digest(&record.text);
        let labels = record
            .labels
            .take()
            .map(|labels| labels.into_iter().map(|l| self.spellings.number(l)).collect());
        record.parents.drain(..).for_each(|(child, parent)| self.add_parent(child, parent));
        if let Some(at) = self.earlier(&record, digest) {
            let (earlier, id) = (&mut self.drafts[at], &record.id);
            if earlier.document.text_digest == digest || record.origin == Origin::Review {
                match (record.origin, &mut earlier.document.labels) {
                    (Origin::LabelFolder, Some(known)) => {
                        known.extend(labels.into_iter().flatten())
                    }
                    (_, known) => *known = labels.or(known.take()),
                }
                earlier.modified = record.modified.max(earlier.modified.take());
                return account.note(
                    &place,
                    Reason::Repeated,
                    &format!("{id} is joined with {}", earlier.place),
                );
            }
            let versions = earlier.modified.as_ref().zip(record.modified.as_ref());
            let Some((before, now)) =
                versions.filter(|(before, now)| before != now && record.is_ruling())
            else {
                bail!(
                    "id {id} has one text at {} and another at {place}; remove one, or give it another id",
                    earlier.place
                );
            };
            if now < before {
                return account.note(
                    &place,
                    Reason::OlderVersion,
                    &format!("{id} is newer at {}", earlier.place),
                );
            }
            earlier.superseded = true;
            account.note(
                &earlier.place,
                Reason::OlderVersion,
                &format!("{id} is newer at {place}"),
            )?;
        } else if record.text.trim().is_empty() {
            let detail =
                format!("{} has no text; give its document as an earlier input", record.id);
            return account.note(&place, Reason::NoText, &detail);
        }
        self.by_id.insert(record.id.clone(), self.drafts.len());
        self.sample.offer(digest, &record.text);
        let document = Document {
            id: record.id,
            date: None,
            labels,
            text_digest: digest,
            text_bytes: record.text.len() as u32,
            field: record.field,
            has_sections: record.sections.iter().any(|section| section.role != "summary"),
        };
        self.drafts.push(Draft {
            document,
            place,
            date: record.date,
            modified: record.modified,
            superseded: false,
        });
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
                "no usable document: the rows have labels but no texts; give the documents as an earlier input"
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
        let catalogue = Catalogue {
            documents,
            labels: labels.names,
            parents: parents.into_iter().collect(),
            merges: labels.merges,
        };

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
