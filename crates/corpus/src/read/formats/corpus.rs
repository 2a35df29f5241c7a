//! A corpus as an input.

use std::path::Path;
use std::sync::Arc;

use crate::batch::Outcome;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::read::feed::{Feed, Reading};

pub(in crate::read) fn read(path: &Path, feed: &Feed) -> Reading {
    // Its fields were found when it was made.
    feed.rules.census.waive();
    let corpus = Arc::new(Corpus::open(path)?);
    let file: Arc<str> = path.to_string_lossy().into();
    for block in 0..corpus.blocks() {
        let corpus = corpus.clone();
        let file = file.clone();
        (feed.submit)(Box::new(move |_| read_block(&file, &corpus, block)))?;
    }
    Ok(())
}

fn read_block(file: &Arc<str>, corpus: &Corpus, block: usize) -> Result<Vec<Outcome>> {
    let records = corpus.block_range(block).zip(corpus.records(block)?);
    Ok(records.map(|(at, record)| Outcome::new(file, at as u64 + 1, Ok(record))).collect())
}
