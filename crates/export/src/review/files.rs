//! The files of a review.

use std::path::{Path, PathBuf};

use lexcat_output::{Guard, Output, Purpose, TextKind, ensure_distinct};

use crate::error::Result;
use crate::predictions::queue::QUEUE;

/// A review queue as a page.
pub static REVIEW_PAGE: TextKind = TextKind::new("a review page", Purpose::Results);

pub struct ReviewFiles {
    pub(crate) queue: Output<'static>,
    pub(crate) page: Option<Output<'static>>,
    /// Of the queue, and of what the page saves.
    pub separator: u8,
    /// The folder to keep copies of the documents in, for when the queue comes back.
    pub queued: Option<PathBuf>,
}

impl ReviewFiles {
    /// `queue` may be `-`, for standard output.
    pub fn claim(queue: &Path, page: Option<&Path>, guard: Guard) -> Result<Self> {
        let paths: Vec<PathBuf> = [queue].into_iter().chain(page).map(Path::to_owned).collect();
        ensure_distinct(&paths)?;
        Ok(Self {
            queue: Output::claim(queue, &QUEUE, guard)?,
            page: page.map(|page| Output::claim(page, &REVIEW_PAGE, guard)).transpose()?,
            separator: b',',
            queued: None,
        })
    }
}
