//! The one way from batches to a corpus, wherever the batches come from.

use std::ops::Range;
use std::path::PathBuf;

use indicatif::ProgressBar;
use lexcat_artifact::{Artifact, Provenance, Storage, progress};
use lexcat_output::Output;

use super::builder::Builder;
use super::corrections::learning::learn_corrections;
use super::corrections::row::Correction;
use super::corrections::survey::spot_checks_in;
use super::input::Input;
use super::notices::describe;
use super::vocabulary::{check_labels, thesaurus_for};
use crate::account::Account;
use crate::batch::Batch;
use crate::corpus::{Corpus, CorpusSummary};
use crate::error::{Error, Result};
use crate::hierarchy::file::HierarchyFile;
use crate::language;
use crate::part::GivenPart;
use crate::place::RecordFault;
use crate::read::census::MissingFields;
use crate::read::format::is_named_as_spreadsheet;
use crate::refusal::SetAsideReason;
use crate::settings::IngestSettings;
use crate::vocabulary::thesaurus::Thesaurus;

/// The name of this stage, and of its table in a recipe.
pub(super) const STAGE: &str = "ingest";

pub(super) fn provenance(settings: &IngestSettings) -> Provenance {
    Provenance::default().with_settings(STAGE, settings)
}

pub(super) struct Intake<'a> {
    settings: &'a IngestSettings,
    named_language: Option<&'static str>,
    hierarchy: Option<HierarchyFile<'a>>,
    thesaurus: Option<Thesaurus>,
    /// One for each input of documents. Batches number the corrections after those.
    are_corpora: Vec<bool>,
    /// The inputs that hold dev documents, and those that hold test documents.
    devs: Range<usize>,
    tests: Range<usize>,
    builder: Builder,
    /// These wait for all documents, so that no document that is read later undoes one.
    corrections: Vec<Correction>,
    queued: Option<PathBuf>,
    account: Account<'a>,
    bar: ProgressBar,
}

impl<'a> Intake<'a> {
    pub fn new(
        inputs: &[PathBuf],
        corrections: &[PathBuf],
        settings: &'a IngestSettings,
        storage: &Storage,
        list: Option<&Output<'a>>,
    ) -> Result<Self> {
        let named_language = settings.language.as_deref().map(language::code).transpose()?;
        let hierarchy = settings.hierarchy.as_deref().map(HierarchyFile::load).transpose()?;
        let mut builder = Builder::new(storage)?;
        for link in hierarchy.iter().flat_map(|file| &file.links) {
            builder.spellings.add_parent(link.child.clone(), link.parent.clone());
        }
        Ok(Self {
            settings,
            named_language,
            hierarchy,
            thesaurus: thesaurus_for(inputs, settings)?,
            are_corpora: inputs.iter().map(|input| Artifact::is_one(input)).collect(),
            devs: 0..0,
            tests: 0..0,
            builder,
            corrections: Vec::new(),
            queued: None,
            account: Account::new(&[inputs, corrections].concat(), settings, list)?,
            bar: progress("records", None),
        })
    }

    pub fn with_parts(self, devs: Range<usize>, tests: Range<usize>) -> Self {
        Self { devs, tests, ..self }
    }

    pub fn with_queued(self, queued: Option<PathBuf>) -> Self {
        Self { queued, ..self }
    }

    /// Takes the batches in input order.
    pub fn add(&mut self, batch: Batch) -> Result<()> {
        self.bar.inc(batch.outcomes.len() as u64);
        let input = Input {
            number: batch.input,
            group: self.account.group(batch.input),
            is_corrections: batch.input >= self.are_corpora.len(),
            is_corpus: self.are_corpora.get(batch.input) == Some(&true),
            is_test: self.tests.contains(&batch.input),
        };
        if input.is_corrections {
            ensure_spreadsheets_were_read(&batch)?;
        }
        for (place, mut record) in self.account.admit(batch)? {
            if input.is_test {
                record.part = Some(GivenPart::Test);
            } else if self.devs.contains(&input.number) {
                record.part = Some(GivenPart::Dev);
            } else if !self.tests.is_empty() && record.part != Some(GivenPart::Dev) {
                record.part = Some(GivenPart::Train);
            }
            if record.origin.is_correction() {
                self.corrections.push(Correction::new(input, place, record, &self.builder.drafts));
            } else {
                self.builder.add(input, place, record, &mut self.account)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, missing: &MissingFields) -> Result<Corpus> {
        drop(self.bar);
        check_reading(&self.account, missing)?;
        self.builder.check_labellings(self.settings)?;
        let spot_checks = spot_checks_in(&self.corrections);
        let queued = self.queued.as_deref();
        learn_corrections(self.corrections, queued, &mut self.builder, &mut self.account)?;

        let sample = std::mem::take(&mut self.builder.sample);
        let language = self.named_language.or_else(|| sample.language());
        let of_terms = self.settings.language_of_terms().or(language.map(str::to_owned));
        let thesaurus = self.thesaurus.map(|thesaurus| thesaurus.shown_in(of_terms.as_deref()));
        let built = self.builder.finish(thesaurus)?;
        check_labels(&built.catalogue, self.settings)?;
        let summary = CorpusSummary {
            language: language.map(str::to_owned),
            set_aside: self.account.counts.clone(),
            spot_checks,
            ..CorpusSummary::of(&built.catalogue)
        };
        let corpus = built.texts.finish(built.catalogue, &provenance(self.settings), summary)?;

        if let Some(hierarchy) = self.hierarchy {
            hierarchy.warn_of_misfit(&corpus.catalogue);
        }
        self.account.close()?;
        describe(&corpus);
        Ok(corpus)
    }
}

/// Among a month's documents one file is a small share, but it may be all of the month's work.
fn ensure_spreadsheets_were_read(batch: &Batch) -> Result<()> {
    for outcome in &batch.outcomes {
        let Err(refusal) = &outcome.record else { continue };
        // The first line of a table is no row, so the whole file was refused.
        let is_whole_file = outcome.place.line == 1 && refusal.reason != SetAsideReason::Empty;
        if is_whole_file && is_named_as_spreadsheet(&outcome.place.file) {
            return Err(Error::UnreadableCorrections(RecordFault::new(&outcome.place, refusal)));
        }
    }
    Ok(())
}

/// A wrong name explains why records were unreadable. If no fields were met, it is the reverse.
fn check_reading(account: &Account, missing: &MissingFields) -> Result<()> {
    if missing.met_fields() {
        missing.check()?;
        account.check()
    } else {
        account.check()?;
        missing.check()
    }
}
