//! Holding a review's items until their order is known, and then writing them.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;

use lexcat_corpus::{QueuedDocuments, Record};
use lexcat_output::OutputFile;

use super::files::ReviewFiles;
use super::item::{EncodedItem, QueueItem};
use super::order::{Standing, Turn, turns};
use super::page::{PageSubject, PageWriter};
use crate::error::{Error, Result};
use crate::predictions::queue::QueueTable;

pub(crate) struct ReviewQueue<'a> {
    files: &'a ReviewFiles,
    table: &'a QueueTable<'a>,
    /// A file without a name, since the texts may not fit in memory.
    spool: File,
    /// Both by document.
    places: Vec<Range<u64>>,
    standings: Vec<Standing>,
    queued: Option<QueuedDocuments>,
}

impl<'a> ReviewQueue<'a> {
    pub fn new(files: &'a ReviewFiles, table: &'a QueueTable) -> Result<Self> {
        Ok(Self {
            files,
            table,
            spool: tempfile::tempfile().map_err(Error::Spool)?,
            places: Vec::new(),
            standings: Vec::new(),
            queued: files.queued.as_deref().map(QueuedDocuments::create).transpose()?,
        })
    }

    /// `records` are the documents of the items.
    pub fn add(&mut self, items: Vec<EncodedItem>, records: Vec<Record>) -> Result<()> {
        for EncodedItem { json, standing } in items {
            self.spool.write_all(&json).map_err(Error::Spool)?;
            let start = self.places.last().map_or(0, |place| place.end);
            self.places.push(start..start + json.len() as u64);
            self.standings.push(standing);
        }
        if let Some(queued) = &mut self.queued {
            records.into_iter().try_for_each(|record| queued.add(record))?;
        }
        Ok(())
    }

    pub fn finish(mut self, subject: PageSubject) -> Result<()> {
        // No queue may exist without its documents.
        self.queued.take().map_or(Ok(()), QueuedDocuments::finish)?;
        let mut queue = BufWriter::new(self.files.queue.create()?);
        let page = self.files.page.as_ref().map(|page| page.create()).transpose()?;
        let mut page = page.map(BufWriter::new);
        let page_writer =
            page.as_mut().map(|out| PageWriter::new(out, &subject, &self.standings, self.table));
        self.write_items(&mut queue, page_writer.transpose()?)?;
        [queue].into_iter().chain(page).try_for_each(commit)
    }

    fn write_items(&self, queue: &mut dyn Write, mut page: Option<PageWriter>) -> Result<()> {
        let table = self.table;
        queue.write_all(&table.header()).map_err(Error::Write)?;
        let turns = turns(&self.standings);
        let mut row = Vec::new();
        for turn in &turns {
            let mut item = self.item(turn.document).map_err(Error::Spool)?;
            if let Some(precision) = table.layout.precision.filter(|_| turn.is_spot_check) {
                item.draw_for_spot_check(precision, table);
            }
            row.clear();
            item.push_row(&mut row, table);
            queue.write_all(&row).map_err(Error::Write)?;
            if let Some(page) = page.as_mut().filter(|page| page.has_room()) {
                page.add(&item.into_page_document(table))?;
            }
        }
        if table.layout.precision.is_some() {
            let drawn = turns.iter().filter(|turn| turn.is_spot_check).count();
            let is_doubtful =
                |turn: &&Turn| !turn.is_spot_check && self.standings[turn.document].needs_review;
            let doubtful = turns.iter().filter(is_doubtful).count();
            log::info!(
                "of {} documents, {doubtful} need review, and {drawn} more are drawn to check what was accepted",
                turns.len()
            );
        }
        page.map_or(Ok(()), PageWriter::finish)
    }

    fn item(&self, document: usize) -> io::Result<QueueItem> {
        let place = &self.places[document];
        let mut json = vec![0; (place.end - place.start) as usize];
        self.spool.read_exact_at(&mut json, place.start)?;
        Ok(serde_json::from_slice(&json)?)
    }
}

fn commit(out: BufWriter<OutputFile>) -> Result<()> {
    let file = out.into_inner().map_err(|failure| Error::Write(failure.into_error()))?;
    Ok(file.commit()?)
}
