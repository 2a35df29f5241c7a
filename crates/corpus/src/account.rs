//! Accounting for every input record: kept, or set aside with its place and reason.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::PathBuf;

use crate::Result;
use lexcat_output::{Output, OutputFile, Purpose, TextKind, remove_own};

use crate::read::is_one_document;
use crate::record::Refusal;
use crate::{Batch, IngestSettings, Outcome, Place, Record, SetAsideReason};

macro_rules! fault {
    ($($all:tt)*) => { crate::Error::from(anyhow::anyhow!($($all)*)) };
}

/// Faults named on standard error; the list has them all.
const SHOWN: usize = 5;
const COLUMNS: [&str; 4] = ["file", "line", "reason", "detail"];

pub static SET_ASIDE_LIST: TextKind =
    TextKind::new("a list of records set aside", Purpose::Results).known_by(is_list);

fn is_list(text: &mut dyn BufRead) -> bool {
    let mut table = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(text);
    let has_header = table.headers().is_ok_and(|header| header == COLUMNS.as_slice());
    has_header && table.byte_records().all(|row| row.is_ok())
}

#[derive(Clone, Default)]
struct Tally {
    records: usize,
    unreadable: usize,
    first_fault: Option<String>,
}

pub struct Account<'a> {
    inputs: &'a [PathBuf],
    settings: &'a IngestSettings,
    /// One an input, and a last one for all single documents named directly, as by `*.xml`.
    tallies: Vec<Tally>,
    kept: usize,
    first_refusal: Option<String>,
    faults: Vec<String>,
    pub(crate) set_aside: BTreeMap<SetAsideReason, usize>,
    list: Option<(PathBuf, csv::Writer<OutputFile<'a>>)>,
}

impl<'a> Account<'a> {
    /// Without a `list` to write, the first few records set aside are named in messages.
    pub fn new(
        inputs: &'a [PathBuf],
        settings: &'a IngestSettings,
        list: Option<&Output<'a>>,
    ) -> Result<Self> {
        let open = |output: &Output<'a>| {
            let mut writer =
                csv::WriterBuilder::new().delimiter(b'\t').from_writer(output.create()?);
            writer.write_record(COLUMNS)?;
            anyhow::Ok((output.path().to_owned(), writer))
        };
        Ok(Self {
            inputs,
            settings,
            tallies: vec![Tally::default(); inputs.len() + 1],
            kept: 0,
            first_refusal: None,
            faults: Vec::new(),
            set_aside: BTreeMap::new(),
            list: list.map(open).transpose()?,
        })
    }

    /// An input's number, but one number for all single documents that were named directly.
    pub(crate) fn group(&self, input: usize) -> usize {
        if is_one_document(&self.inputs[input]) { self.inputs.len() } else { input }
    }

    /// Counts a batch and returns its records.
    pub fn admit(&mut self, batch: Batch) -> Result<Vec<(Place, Record)>> {
        let group = self.group(batch.input);
        let mut records = Vec::with_capacity(batch.outcomes.len());
        for Outcome { place, record } in batch.outcomes {
            self.tallies[group].records += 1;
            match record {
                Ok(record) => records.push((place, record)),
                Err(refusal) => self.refuse(group, &place, &refusal)?,
            }
        }
        self.kept += records.len();
        Ok(records)
    }

    fn refuse(&mut self, group: usize, place: &Place, refusal: &Refusal) -> Result<()> {
        let tally = &mut self.tallies[group];
        if refusal.reason.is_unreadable() {
            tally.unreadable += 1;
            tally.first_fault.get_or_insert_with(|| format!("{place}: {}", refusal.detail));
        } else if refusal.reason == SetAsideReason::OtherFile {
            tally.records -= 1;
        }
        self.set_aside(place, refusal)
    }

    pub(crate) fn set_aside(&mut self, place: &Place, refusal: &Refusal) -> Result<()> {
        let message = || format!("{place}: {}", refusal.detail);
        if self.settings.strict {
            return Err(fault!("{}; mend it, or leave out --strict to set it aside", message()));
        }
        self.first_refusal.get_or_insert_with(message);
        if (refusal.reason.is_unreadable() || self.list.is_none()) && self.faults.len() < SHOWN {
            self.faults.push(message());
        }
        self.note(place, refusal.reason, &refusal.detail)
    }

    pub(crate) fn note(
        &mut self,
        place: &Place,
        reason: SetAsideReason,
        detail: &str,
    ) -> Result<()> {
        *self.set_aside.entry(reason).or_default() += 1;
        if let Some((_, list)) = &mut self.list {
            let cells = [&*place.file, &place.line.to_string(), reason.name(), detail];
            list.write_record(cells.map(|cell| crate::spreadsheet::guard(cell).into_owned()))
                .map_err(anyhow::Error::from)?;
        }
        Ok(())
    }

    /// Fails if too much was unreadable or nothing was usable.
    pub fn check(&self) -> Result<()> {
        let allowed = |tally: &Tally| self.settings.max_unreadable_share * tally.records as f64;
        for (group, tally) in self.tallies.iter().enumerate() {
            let Some(fault) =
                tally.first_fault.as_ref().filter(|_| tally.unreadable as f64 > allowed(tally))
            else {
                continue;
            };
            if tally.records == 1 {
                return Err(fault!("{fault}"));
            }
            let input = self
                .inputs
                .get(group)
                .map_or("the files given".into(), |input| input.to_string_lossy());
            return Err(fault!(
                "{} of {} records in {input} are unreadable, first {fault} (to go on without them, set ingest.max_unreadable_share=1)",
                tally.unreadable,
                tally.records
            ));
        }
        match (&self.first_refusal, self.kept) {
            (Some(first), 0) => Err(fault!(
                "no usable document: all were set aside ({}), first {first}; docs/formats.md says what is read",
                self.reasons()
            )),
            (None, 0) => {
                Err(fault!("no usable document in {}: it is empty", self.inputs[0].display()))
            }
            _ => Ok(()),
        }
    }

    /// Says what was set aside, and saves the list.
    pub fn close(self) -> Result<()> {
        self.faults.iter().for_each(|fault| log::warn!("set aside {fault}"));
        let (total, reasons) = (self.set_aside.values().sum::<usize>(), self.reasons());
        match self.list {
            // An older run's list would no longer be true.
            Some((path, _)) if total == 0 => remove_own(&path, &SET_ASIDE_LIST)?,
            Some((path, list)) => {
                list.into_inner()
                    .map_err(|failure| anyhow::Error::from(failure.into_error()))?
                    .commit()?;
                // Every round of reviews has such records, and nothing of them is lost.
                let is_routine = |reason: &SetAsideReason| {
                    matches!(reason, SetAsideReason::Repeated | SetAsideReason::Unchecked)
                };
                let all_routine = self.set_aside.keys().all(is_routine);
                let level = if all_routine { log::Level::Info } else { log::Level::Warn };
                log::log!(
                    level,
                    "set aside {total} records ({reasons}), listed in {}",
                    path.display()
                );
            }
            None if total > 0 => log::warn!("set aside {total} records ({reasons})"),
            None => {}
        }
        Ok(())
    }

    fn reasons(&self) -> String {
        let counts =
            self.set_aside.iter().map(|(reason, count)| format!("{}: {count}", reason.name()));
        counts.collect::<Vec<_>>().join(", ")
    }
}
