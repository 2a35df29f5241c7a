//! Joining records into the documents of a corpus. Texts are written at once; the rest waits.

use lexcat_artifact::Storage;

use super::drafts::{Drafts, Joined};
use super::input::Input;
use super::label_folders::unlabel_mixed_folders;
use super::labelling::{Labelling, SpellingsBySource, apply_labellings};
use super::misreading::{TwiceEncoded, ensure_no_lists, part_at_hashes};
use super::spellings::Spellings;
use super::stored_labels::StoredLabels;
use super::{dates, groups};
use crate::account::Account;
use crate::catalogue::Catalogue;
use crate::corpus_writer::CorpusWriter;
use crate::digest::text_digest;
use crate::error::{Error, Result};
use crate::language::Sample;
use crate::place::Place;
use crate::record::{Origin, Record};
use crate::settings::IngestSettings;
use crate::vocabulary::thesaurus::Thesaurus;

pub(super) struct Builder {
    pub drafts: Drafts,
    /// In the order in which they apply.
    pub labellings: Vec<Labelling>,
    pub spellings: Spellings,
    /// One text for each draft.
    texts: CorpusWriter,
    pub sample: Sample,
    twice_encoded: TwiceEncoded,
}

/// The parts of a corpus.
pub(super) struct Built {
    pub catalogue: Catalogue,
    pub texts: CorpusWriter,
}

impl Builder {
    pub fn new(storage: &Storage) -> Result<Self> {
        Ok(Self {
            drafts: Drafts::default(),
            labellings: Vec::new(),
            spellings: Spellings::default(),
            texts: CorpusWriter::new(storage)?,
            sample: Sample::default(),
            twice_encoded: TwiceEncoded::default(),
        })
    }

    /// Adds a record that is no correction.
    pub fn add(
        &mut self,
        input: Input,
        place: Place,
        mut record: Record,
        account: &mut Account,
    ) -> Result<()> {
        let folders = match record.origin {
            Origin::LabelFolder => record.id.matches('/').count(),
            _ => 0,
        };
        let is_row = record.origin == Origin::Row;
        self.twice_encoded.look_at(&record, &place);
        let labels = self.spellings.take_from(&mut record);
        let Some(draft) = self.add_text(input, &place, record, account)? else { return Ok(()) };
        let Some(labels) = labels else { return Ok(()) };
        // Among corrections, a folder's name is no label.
        let is_review_folder = input.is_corrections && folders > 0;
        if !is_review_folder {
            self.labellings.push(Labelling {
                draft,
                input,
                file: place.file,
                folders,
                is_row,
                labels,
            });
        }
        Ok(())
    }

    /// Returns the record's draft. An older version of a ruling has none.
    pub fn add_text(
        &mut self,
        input: Input,
        place: &Place,
        mut record: Record,
        account: &mut Account,
    ) -> Result<Option<usize>> {
        let digest = text_digest(&record.text);
        match self.drafts.join(input, place, &mut record, digest, account)? {
            Joined::OlderVersion => Ok(None),
            Joined::Repeat(draft) => Ok(Some(draft)),
            Joined::New(draft) => {
                self.sample.offer(digest, &record.text);
                self.texts.push(record.text, record.sections)?;
                Ok(Some(draft))
            }
        }
    }

    /// Looks over the labels of all records that are no corrections.
    pub fn check_labellings(&mut self, settings: &IngestSettings) -> Result<()> {
        self.twice_encoded.warn();
        unlabel_mixed_folders(&mut self.labellings);
        ensure_no_lists(&self.labellings, &self.spellings, settings)?;
        part_at_hashes(&mut self.labellings, &mut self.spellings, settings)
    }

    /// Settles every document's id, date and labels.
    pub fn finish(self, thesaurus: Option<Thesaurus>) -> Result<Built> {
        let mut drafts = self.drafts.finish();
        if drafts.is_empty() {
            return Err(Error::NoUsableCorrections);
        }
        dates::settle(&mut drafts)?;
        let groups = groups::number(&mut drafts);
        let by_source = SpellingsBySource::of(&self.labellings);
        let stored = StoredLabels::of(&self.labellings);
        apply_labellings(self.labellings, &mut drafts);
        stored.warn_of_replaced(&drafts);

        let keep: Vec<bool> = drafts.iter().map(|draft| !draft.is_superseded).collect();
        let texts = if keep.contains(&false) { self.texts.retain(&keep)? } else { self.texts };
        let kept = drafts.into_iter().filter(|draft| !draft.is_superseded);
        let documents = kept.map(|draft| draft.document).collect();

        let (catalogue, numbers) = self.spellings.into_catalogue(documents, thesaurus);
        by_source.warn_of_new_labels(&catalogue, &numbers);
        Ok(Built { catalogue: Catalogue { groups, ..catalogue }, texts })
    }
}
