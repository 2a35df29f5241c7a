//! A corpus as an input.

use std::path::Path;
use std::sync::Arc;

use crate::batch::Outcome;
use crate::catalogue::Catalogue;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::read::feed::{Feed, Reading};
use crate::record::{Origin, ParentLink, Record};
use crate::text::Text;
use crate::written_date::WrittenDate;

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
    let mut buffer = Vec::new();
    let texts = corpus.texts(block, &mut buffer)?;
    let mut outcomes = Vec::with_capacity(texts.len());
    for (at, text) in corpus.block_range(block).zip(texts) {
        let record = to_record(&corpus.catalogue, at, text);
        outcomes.push(Outcome::new(file, at as u64 + 1, Ok(record)));
    }
    Ok(outcomes)
}

fn to_record(catalogue: &Catalogue, at: usize, text: Text) -> Record {
    let document = &catalogue.documents[at];
    let name = |label: u32| catalogue.label_name(label).to_owned();
    let names = |labels: &Vec<u32>| labels.iter().copied().map(name).collect();
    let link =
        |&(child, parent): &(u32, u32)| ParentLink { child: name(child), parent: name(parent) };
    // The first record brings the whole hierarchy.
    let parents = if at == 0 { catalogue.parents.iter().map(link).collect() } else { Vec::new() };
    Record {
        id: document.id.clone(),
        text: text.text.to_owned(),
        field: document.field,
        sections: text.sections,
        labels: document.labels.as_ref().map(names),
        parents,
        date: document.date.map(WrittenDate::Clear),
        modified: document.modified.clone(),
        origin: Origin::Document,
        group: catalogue.group_name(document).map(str::to_owned),
        part: document.part,
    }
}
