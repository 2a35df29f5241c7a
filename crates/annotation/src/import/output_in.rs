//! Reading a tagger's output back, and checking it against the corpus.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use lexcat_artifact::map_in_order;
use lexcat_corpus::{Corpus, files_in};
use rayon::prelude::*;

use super::matching::{Match, Matcher, Waiting};
use crate::align::align;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::formats::reader::read_tagged;
use crate::formats::sink::TaggedDocument;
use crate::settings::AnnotateSettings;
use crate::tagged::Tagged;
use crate::tags::Tags;

/// Matches tagged output to a corpus's documents, and checks it against their texts.
pub fn import(corpus: &Corpus, inputs: &[PathBuf], settings: &AnnotateSettings) -> Result<Tags> {
    let files = inputs.iter().flat_map(|input| files_in(input));
    let files: Vec<PathBuf> = files.collect::<Result<_, _>>()?;

    let unaligned = Unaligned { cache: Cache::temporary()?, next_key: AtomicU64::new(0) };
    let contents: Vec<_> = files.par_iter().map(|path| unaligned.read(path, settings)).collect();
    let mut matcher = Matcher::new(&corpus.catalogue.documents);
    for (path, contents) in files.iter().zip(contents) {
        matcher.add_file(path, &contents?);
    }
    let (matches, mut mismatches) = matcher.finish();

    let cache = Cache::temporary()?;
    map_in_order(
        0..corpus.blocks(),
        |block| unaligned.align_block(corpus, block, &matches),
        |block| {
            mismatches.with_other_words.extend(block.with_other_words);
            block.aligned.iter().try_for_each(|(digest, tagged)| cache.insert(*digest, tagged))
        },
    )?;
    if !mismatches.is_empty() {
        let corpus = corpus.artifact.name.clone();
        return Err(Error::Mismatch { corpus, mismatches: Box::new(mismatches) });
    }
    Ok(Tags::from_cache(Tags::IMPORTED, cache))
}

/// Output comes in any order, so it waits on disk under a running number.
struct Unaligned {
    cache: Cache,
    next_key: AtomicU64,
}

#[derive(Default)]
struct AlignedBlock {
    /// Each with the digest of its text.
    aligned: Vec<(u128, Tagged)>,
    with_other_words: Vec<String>,
}

impl Unaligned {
    fn read(&self, path: &Path, settings: &AnnotateSettings) -> Result<Vec<Waiting>> {
        let mut contents = Vec::new();
        for document in read_tagged(path, &settings.tag_map)? {
            let TaggedDocument { id, line, tagged, is_marked, .. } = document?;
            let key = self.next_key.fetch_add(1, Ordering::Relaxed).into();
            self.cache.insert(key, &tagged)?;
            contents.push(Waiting { key, id, line, is_marked });
        }
        Ok(contents)
    }

    fn align_block(
        &self,
        corpus: &Corpus,
        block: usize,
        matches: &[Option<Match>],
    ) -> Result<AlignedBlock> {
        let mut buffer = Vec::new();
        let mut outcome = AlignedBlock::default();
        for (number, text) in corpus.block_range(block).zip(corpus.texts(block, &mut buffer)?) {
            let Some(Match { key, place }) = &matches[number] else { continue };
            let document = &corpus.catalogue.documents[number];
            let mut tagged = self.cache.get(*key)?.unwrap_or_default();
            match align(&mut tagged, text.text) {
                Ok(()) => outcome.aligned.push((document.text_digest, tagged)),
                Err(how) => {
                    outcome.with_other_words.push(format!("{} ({place}: {how})", document.id));
                }
            }
        }
        Ok(outcome)
    }
}
