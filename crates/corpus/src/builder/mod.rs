//! Joining records into the documents of a corpus.

mod corrections;
mod dates;
mod drafts;
mod labelling;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use lexcat_artifact::Provenance;

use self::corrections::Correction;
use self::drafts::{Drafts, Joined};
use self::labelling::{Labelling, Labellings};
use crate::corpus::CorpusWriter;
use crate::labels::Spellings;
use crate::record::Origin;
use crate::{
    Account, Catalogue, CorpusSummary, DocumentInfo, Place, Record, language, text_digest,
};

/// The input that a record came from.
#[derive(Clone, Copy)]
pub struct Input {
    pub number: usize,
    /// Its number, but equal for all single documents that were named directly, as by `*.html`.
    pub group: usize,
    /// It was given with `--corrections`.
    pub is_corrections: bool,
}

pub struct Builder<'a> {
    output: &'a lexcat_artifact::Storage,
    writer: CorpusWriter,
    drafts: Drafts,
    labellings: Labellings,
    spellings: Spellings,
    parents: foldhash::HashSet<(u32, u32)>,
    sample: language::Sample,
    /// These wait for all documents, so that no document that is read later undoes one.
    corrections: Vec<Correction>,
}

impl<'a> Builder<'a> {
    pub fn create(output: &'a lexcat_artifact::Storage) -> Result<Self> {
        Ok(Self {
            output,
            writer: CorpusWriter::create(output)?,
            drafts: Drafts::default(),
            labellings: Labellings::default(),
            spellings: Spellings::default(),
            parents: Default::default(),
            sample: language::Sample::default(),
            corrections: Vec::new(),
        })
    }

    pub fn add_parent(&mut self, child: String, parent: String) {
        self.parents.insert((self.spellings.number(child), self.spellings.number(parent)));
    }

    pub fn add(
        &mut self,
        input: Input,
        place: Place,
        mut record: Record,
        account: &mut Account,
    ) -> Result<()> {
        if record.origin.is_correction() {
            self.corrections.push(Correction::new(input, place, record, &self.drafts));
            return Ok(());
        }
        let folders = match record.origin {
            Origin::LabelFolder => record.id.matches('/').count(),
            _ => 0,
        };
        let labels = self.take_labels(&mut record);
        let labels = labels.filter(|_| !(input.is_corrections && folders > 0));
        let draft = self.add_text(input, &place, record, account)?;
        if let (Some(draft), Some(labels)) = (draft, labels) {
            self.labellings.push(Labelling { draft, input, file: place.file, folders, labels });
        }
        Ok(())
    }

    /// A record's labels as the numbers of their spellings.
    fn take_labels(&mut self, record: &mut Record) -> Option<Vec<u32>> {
        for (child, parent) in std::mem::take(&mut record.parents) {
            self.add_parent(child, parent);
        }
        let labels = record.labels.take()?;
        // Collected in place, the numbers would keep the names' much larger buffer.
        let mut numbers = Vec::with_capacity(labels.len());
        numbers.extend(labels.into_iter().map(|label| self.spellings.number(label)));
        Some(numbers)
    }

    /// Returns the record's draft. An older version of a ruling has none.
    fn add_text(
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
                self.writer.push(record.text, record.sections)?;
                Ok(Some(draft))
            }
        }
    }

    /// Completes the corpus under a temporary name. `summary` brings what the builder cannot know.
    pub fn complete(
        self,
        provenance: &Provenance,
        mut summary: CorpusSummary,
    ) -> Result<crate::Corpus> {
        let mut drafts = self.drafts.finish();
        ensure!(
            !drafts.is_empty(),
            "no usable document: the rows are not checked, or have no texts; give their documents as an input too"
        );
        dates::settle(&mut drafts)?;
        let sources = self.labellings.apply(&mut drafts);
        let keep: Vec<bool> = drafts.iter().map(|draft| !draft.superseded).collect();
        let writer = if keep.contains(&false) {
            self.writer.retain(self.output, &keep)?
        } else {
            self.writer
        };
        let drafts = drafts.into_iter().filter(|draft| !draft.superseded);
        let mut documents: Vec<DocumentInfo> = drafts.map(|draft| draft.document).collect();

        let labels = self
            .spellings
            .into_labels(documents.iter().flat_map(DocumentInfo::label_list).copied());
        let label = |spelling: u32| labels.of_spelling[spelling as usize];
        for list in documents.iter_mut().filter_map(|document| document.labels.as_mut()) {
            list.retain_mut(|entry| label(*entry).map(|label| *entry = label).is_some());
            list.sort_unstable();
            list.dedup();
        }
        let pairs =
            self.parents.into_iter().filter_map(|(child, parent)| label(child).zip(label(parent)));
        let parents = BTreeSet::from_iter(pairs.filter(|(child, parent)| child != parent));
        let catalogue = Catalogue {
            documents,
            labels: labels.names,
            parents: parents.into_iter().collect(),
            merges: labels.merges,
        };
        sources.warn_of_new_labels(&catalogue, label);

        for document in &catalogue.documents {
            summary.text_bytes += u64::from(document.text_bytes);
            *summary.texts_from.entry(document.field).or_default() += 1;
        }
        summary.documents = catalogue.documents.len();
        summary.unlabelled = catalogue.unlabelled();
        summary.labels = catalogue.labels.len();
        summary.language = summary.language.or_else(|| self.sample.language().map(str::to_owned));
        Ok(writer.complete(&catalogue, provenance, &summary)?)
    }
}
