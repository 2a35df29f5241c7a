//! Where readers hand in their parsing work.
//!
//! Each job becomes one batch, and shards take the batches in turn. So where jobs are cut depends
//! on the input alone.

use std::sync::Arc;

use lexcat_artifact::Stopped;

use super::rules::Rules;
use crate::batch::Outcome;
use crate::error::{Error, Result};
use crate::record::Record;
use crate::refusal::Refusal;

/// Input bytes in one job: enough to be worth handing over, and few enough to stay in a cache.
pub(super) const JOB_BYTES: usize = 256 << 10;

pub(super) type Job = Box<dyn FnOnce(&Rules) -> Result<Vec<Outcome>> + Send>;

/// How the reading of a file ended.
pub(super) type Reading = Result<(), Halt>;

pub(super) enum Halt {
    Failed(Error),
    /// Whoever takes the records has failed, and reports that itself.
    Unwanted,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Unwanted
    }
}

/// A record that was cut out of its file, but is not parsed yet.
pub(super) struct Piece<T> {
    pub line: u64,
    /// It counts the records of the file, from 1.
    pub number: u64,
    pub content: T,
}

pub(super) struct Feed<'a> {
    pub rules: &'a Rules<'a>,
    pub submit: &'a dyn Fn(Job) -> Reading,
}

impl Feed<'_> {
    pub fn push(&self, job: impl FnOnce(&Rules) -> Vec<Outcome> + Send + 'static) -> Reading {
        (self.submit)(Box::new(|rules| Ok(job(rules))))
    }

    /// One job that parses each of the pieces.
    pub fn push_pieces<T: Send + 'static>(
        &self,
        file: &Arc<str>,
        pieces: Vec<Piece<T>>,
        parse: impl Fn(&Piece<T>, &Rules) -> Result<Record, Refusal> + Send + 'static,
    ) -> Reading {
        let file = file.clone();
        self.push(move |rules| {
            pieces
                .iter()
                .map(|piece| Outcome::new(&file, piece.line, parse(piece, rules)))
                .collect()
        })
    }

    pub fn refuse(&self, file: &Arc<str>, line: u64, refusal: Refusal) -> Reading {
        let outcome = Outcome::new(file, line, Err(refusal));
        self.push(|_| vec![outcome])
    }
}
