//! Copies of the documents that went into review queues, for when those come back.
//!
//! A queue's row lacks its document's date and sections, and even its text if that is long. The
//! copies lie in a folder as corpora without labels, each named by its digest.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use lexcat_artifact::{Artifact, Kind, Provenance, Save, Storage};
use lexcat_output::{Guard, Output};

use crate::catalogue::{Catalogue, DocumentInfo};
use crate::corpus::{Corpus, CorpusSummary};
use crate::corpus_writer::CorpusWriter;
use crate::digest::{queue_digest, text_digest};
use crate::error::{Error, Result};
use crate::read::walk::files_in;
use crate::record::Record;

/// Writes one queue's documents, but for those that the folder has already.
pub struct QueuedDocuments {
    folder: PathBuf,
    kept: HashSet<u64>,
    texts: CorpusWriter,
    catalogue: Catalogue,
    group_numbers: HashMap<String, u32>,
}

impl QueuedDocuments {
    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(Error::opening(folder))?;
        let beside = Output::claim(&folder.join("queued.bin"), &Kind::Corpus, Guard::default())?;
        Ok(Self {
            folder: folder.to_owned(),
            kept: queued_digests(folder)?.into_iter().collect(),
            texts: CorpusWriter::new(&Storage::for_output(&beside))?,
            catalogue: Catalogue::default(),
            group_numbers: HashMap::default(),
        })
    }

    pub fn add(&mut self, record: Record) -> Result<()> {
        let text_digest = text_digest(&record.text);
        if !self.kept.insert(queue_digest(text_digest)) {
            return Ok(());
        }
        let group = record.group().map(|name| self.group_called(name));
        self.catalogue.documents.push(DocumentInfo {
            date: record.date.as_ref().and_then(|date| date.if_clear()),
            group,
            ..DocumentInfo::of(&record, text_digest)
        });
        self.texts.push(record.text, record.sections)
    }

    fn group_called(&mut self, name: &str) -> u32 {
        let groups = &mut self.catalogue.groups;
        *self.group_numbers.entry(name.to_owned()).or_insert_with(|| {
            groups.push(name.to_owned());
            groups.len() as u32 - 1
        })
    }

    pub fn finish(self) -> Result<()> {
        if self.catalogue.documents.is_empty() {
            return Ok(());
        }
        let summary = CorpusSummary::of(&self.catalogue);
        let corpus = self.texts.finish(self.catalogue, &Provenance::default(), summary)?;
        Ok(corpus.save(self.folder.join(format!("{}.bin", corpus.artifact.digest.short())))?)
    }
}

/// Those in a folder and below it, by name. There are none if it does not exist.
fn corpora_in(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut files: Vec<PathBuf> = files_in(folder).collect::<Result<_>>()?;
    files.retain(|file| Artifact::is_one(file));
    Ok(files)
}

/// As the column `text_digest` of a queue has them.
pub fn queued_digests(folder: &Path) -> Result<Vec<u64>> {
    let mut digests = Vec::new();
    for file in corpora_in(folder)? {
        let documents = Corpus::open(&file)?.catalogue.documents;
        digests.extend(documents.iter().map(|document| queue_digest(document.text_digest)));
    }
    Ok(digests)
}

/// Those of the `wanted` digests that the folder has, each with its document.
pub(crate) fn find_queued(folder: &Path, mut wanted: HashSet<u64>) -> Result<HashMap<u64, Record>> {
    let mut found = HashMap::default();
    for file in corpora_in(folder)? {
        let corpus = Corpus::open(&file)?;
        let digest_of = |at: usize| queue_digest(corpus.catalogue.documents[at].text_digest);
        for block in 0..corpus.blocks() {
            if !corpus.block_range(block).any(|at| wanted.contains(&digest_of(at))) {
                continue;
            }
            for (at, record) in corpus.block_range(block).zip(corpus.records(block)?) {
                if wanted.remove(&digest_of(at)) {
                    found.insert(digest_of(at), record);
                }
            }
        }
    }
    Ok(found)
}
