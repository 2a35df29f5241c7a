//! Accounting for every input record: kept, or set aside with its place and reason.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lexcat_output::Output;

use crate::batch::{Batch, Outcome};
use crate::error::{Error, Result};
use crate::place::{Place, RecordFault};
use crate::read::format::is_named_as_document;
use crate::record::Record;
use crate::refusal::{Refusal, SetAsideReason};
use crate::set_aside_list::SetAsideList;
use crate::settings::IngestSettings;

/// Faults named on standard error; the list has them all.
const SHOWN_FAULTS: usize = 5;

/// How readable one group of inputs was.
#[derive(Clone, Default)]
struct Readability {
    records: usize,
    unreadable: usize,
    first_fault: Option<RecordFault>,
}

/// [Admit](Self::admit) every batch that is read, then [check](Self::check) and [close](Self::close).
pub struct Account<'a> {
    inputs: Vec<PathBuf>,
    settings: &'a IngestSettings,
    /// By [`Self::group`].
    groups: Vec<Readability>,
    kept: usize,
    first_fault: Option<RecordFault>,
    shown_faults: Vec<RecordFault>,
    pub(crate) counts: BTreeMap<SetAsideReason, usize>,
    list: Option<SetAsideList<'a>>,
}

impl<'a> Account<'a> {
    /// Without a `list` to write, the first few records set aside are named in messages.
    pub fn new(
        inputs: &[PathBuf],
        settings: &'a IngestSettings,
        list: Option<&Output<'a>>,
    ) -> Result<Self> {
        Ok(Self {
            inputs: inputs.to_vec(),
            settings,
            groups: vec![Readability::default(); inputs.len() + 1],
            kept: 0,
            first_fault: None,
            shown_faults: Vec::new(),
            counts: BTreeMap::new(),
            list: list.map(SetAsideList::create).transpose()?,
        })
    }

    /// An input's number. All single documents that were named directly, as by `*.xml`, share
    /// the number after the last.
    pub(crate) fn group(&self, input: usize) -> usize {
        if is_named_as_document(&self.inputs[input]) { self.inputs.len() } else { input }
    }

    /// Counts a batch and returns its records.
    pub fn admit(&mut self, batch: Batch) -> Result<Vec<(Place, Record)>> {
        let group = self.group(batch.input);
        let mut records = Vec::with_capacity(batch.outcomes.len());
        for Outcome { place, record } in batch.outcomes {
            match record {
                Ok(record) => records.push((place, record)),
                Err(refusal) => {
                    self.groups[group].count_refusal(&place, &refusal);
                    self.set_aside(&place, &refusal)?;
                }
            }
        }
        self.groups[group].records += records.len();
        self.kept += records.len();
        Ok(records)
    }

    /// Notes a record that is lost, which `strict` forbids.
    pub(crate) fn set_aside(&mut self, place: &Place, refusal: &Refusal) -> Result<()> {
        let fault = || RecordFault::new(place, refusal);
        if refusal.reason == SetAsideReason::Ambiguous {
            return Err(Error::Ambiguous(fault()));
        }
        if self.settings.strict {
            return Err(Error::Strict(fault()));
        }
        self.first_fault.get_or_insert_with(fault);
        let is_worth_showing = refusal.reason.is_unreadable() || self.list.is_none();
        if is_worth_showing && self.shown_faults.len() < SHOWN_FAULTS {
            self.shown_faults.push(fault());
        }
        self.note(place, refusal.reason, &refusal.detail)
    }

    /// Counts and lists a record that is no document of its own.
    pub(crate) fn note(
        &mut self,
        place: &Place,
        reason: SetAsideReason,
        detail: &str,
    ) -> Result<()> {
        *self.counts.entry(reason).or_default() += 1;
        if let Some(list) = &mut self.list {
            list.add(place, reason, detail)?;
        }
        Ok(())
    }

    /// Fails if too much was unreadable or nothing was usable.
    pub fn check(&self) -> Result<()> {
        for group in 0..self.groups.len() {
            self.check_readability(group)?;
        }
        if self.kept > 0 {
            return Ok(());
        }
        Err(match (&self.first_fault, self.inputs.first()) {
            (Some(first), _) => {
                Error::AllSetAside { reasons: self.reasons(), first: first.clone() }
            }
            (None, Some(input)) => Error::EmptyInput { input: input.display().to_string() },
            (None, None) => Error::NoInput,
        })
    }

    fn check_readability(&self, group: usize) -> Result<()> {
        let Readability { records, unreadable, first_fault } = self.groups[group].clone();
        let Some(first) = first_fault else { return Ok(()) };
        let is_too_many = unreadable as f64 > self.settings.max_unreadable_share * records as f64;
        if !is_too_many {
            return Ok(());
        }
        if records == 1 {
            return Err(Error::Unreadable(first));
        }
        let input = match self.inputs.get(group) {
            Some(input) => input.display().to_string(),
            None => "the files given".to_owned(),
        };
        Err(Error::TooManyUnreadable { input, unreadable, records, first })
    }

    /// Says what was set aside, and saves the list.
    pub fn close(self) -> Result<()> {
        for fault in &self.shown_faults {
            log::warn!("set aside {fault}");
        }
        let total: usize = self.counts.values().sum();
        let message = format!("set aside {total} records ({})", self.reasons());
        let is_routine = self.counts.keys().all(|reason| reason.is_routine());
        match self.list {
            None if total == 0 => {}
            None => log::warn!("{message}"),
            Some(list) if total == 0 => list.discard()?,
            Some(list) => {
                let path = list.path().to_owned();
                list.commit()?;
                let level = if is_routine { log::Level::Info } else { log::Level::Warn };
                log::log!(level, "{message}, listed in {}", path.display());
            }
        }
        Ok(())
    }

    fn reasons(&self) -> String {
        let counts =
            self.counts.iter().map(|(reason, count)| format!("{}: {count}", reason.name()));
        counts.collect::<Vec<_>>().join(", ")
    }
}

impl Readability {
    fn count_refusal(&mut self, place: &Place, refusal: &Refusal) {
        // Other kinds of file must not water down the share of unreadable records.
        if refusal.reason != SetAsideReason::OtherFile {
            self.records += 1;
        }
        if refusal.reason.is_unreadable() {
            self.unreadable += 1;
            self.first_fault.get_or_insert_with(|| RecordFault::new(place, refusal));
        }
    }
}
