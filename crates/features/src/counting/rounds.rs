//! Counting a corpus's blocks in parallel.
//!
//! Blocks are counted in rounds. Within a round the vocabulary stands still and each block numbers
//! its new terms by itself; then those join the vocabulary in block order. So terms are numbered
//! by first occurrence, however many threads there are.

use std::ops::Range;
use std::sync::Mutex;

use lexcat_annotation::Annotations;
use lexcat_artifact::{Block, Writer, progress};
use lexcat_corpus::Corpus;
use rayon::prelude::*;

use super::counter::Counter;
use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::family::Family;
use crate::layout::Layout;
use crate::stored::rows::{encode_rows, write_rows};
use crate::terms::Terms;
use crate::text::analyzer::length_in_words;
use crate::text::input::Input;
use crate::text::sketch::{Sketch, Sketcher};
use crate::vocabulary::Vocabulary;

/// Threads wait for each other at the end of a round, and a round's rows are held in memory.
const MOST_BLOCKS_A_THREAD: usize = 6;
/// Room for this many spares most blocks the growing of their lists.
const USUAL_BLOCK_ENTRIES: usize = 32 << 10;

/// What is known of the blocks that have been counted.
pub(super) struct Totals {
    /// All three by family.
    pub families: Vec<Family>,
    pub vocabularies: Vec<Vocabulary>,
    pub non_zeros: Vec<u64>,
    pub layout: Layout,
    /// By document.
    pub sketches: Vec<Sketch>,
}

/// Writes the rows of every block.
pub(super) fn count_corpus(
    corpus: &Corpus,
    annotations: Option<&Annotations>,
    analysis: &Analysis,
    writer: &mut Writer,
) -> Result<Totals> {
    let workers = Workers::new(corpus, annotations, analysis);
    let mut totals = Totals::new(analysis.families(), corpus.summary.documents);
    let mut unwritten = Vec::new();
    let bar = progress("blocks", Some(corpus.blocks()));
    let mut round = 0..0;
    while round.end < corpus.blocks() {
        round = next_round(round, corpus.blocks());
        let (written, counted) = rayon::join(
            || write_rows(unwritten, writer),
            || workers.count_round(round.clone(), &totals.vocabularies),
        );
        written?;
        unwritten = totals.add_round(counted?)?;
        bar.set_position(round.end as u64);
    }
    write_rows(unwritten, writer)?;
    Ok(totals)
}

/// Early rounds are short, as nearly every term in them is new.
fn next_round(last: Range<usize>, blocks: usize) -> Range<usize> {
    let threads = rayon::current_num_threads();
    let length = (2 * last.len()).clamp(threads, MOST_BLOCKS_A_THREAD * threads);
    last.end..blocks.min(last.end + length)
}

struct CountedBlock {
    /// The document after its last.
    end: u32,
    /// Both by document.
    lengths_in_words: Vec<u32>,
    sketches: Vec<Sketch>,
    /// By family.
    rows: Vec<CountedRows>,
}

/// One family in one block.
#[derive(Default)]
struct CountedRows {
    /// Terms and their counts.
    entries: Vec<(u32, u32)>,
    row_ends: Vec<usize>,
    /// The terms that the vocabulary lacked, which `entries` number from `first_new`.
    new_terms: Terms,
    first_new: u32,
    /// The numbers that the new terms got in the end.
    final_numbers: Vec<u32>,
}

impl CountedRows {
    fn new(known: &Vocabulary) -> Self {
        let entries = Vec::with_capacity(USUAL_BLOCK_ENTRIES);
        Self { entries, first_new: known.len() as u32, ..Self::default() }
    }

    fn encode(self) -> Block {
        let final_number = |term: u32| match term.checked_sub(self.first_new) {
            Some(new) => self.final_numbers[new as usize],
            None => term,
        };
        encode_rows(&self.entries, &self.row_ends, final_number)
    }
}

impl Totals {
    fn new(families: Vec<Family>, documents: usize) -> Self {
        Self {
            vocabularies: families.iter().map(|_| Vocabulary::default()).collect(),
            non_zeros: vec![0; families.len()],
            layout: Layout::default(),
            sketches: Vec::with_capacity(documents),
            families,
        }
    }

    /// Returns the rows with their final numbers, in the order in which they are to be written.
    fn add_round(&mut self, mut blocks: Vec<CountedBlock>) -> Result<Vec<(Family, Block)>> {
        for block in &mut blocks {
            self.add_block(block)?;
        }
        let encode = |block: CountedBlock| {
            self.families.iter().copied().zip(block.rows.into_iter().map(CountedRows::encode))
        };
        Ok(blocks.into_par_iter().flat_map_iter(encode).collect())
    }

    fn add_block(&mut self, block: &mut CountedBlock) -> Result<()> {
        self.layout.block_ends.push(block.end);
        self.layout.lengths_in_words.extend(&block.lengths_in_words);
        self.sketches.extend(&block.sketches);
        for (at, rows) in block.rows.iter_mut().enumerate() {
            let vocabulary = &mut self.vocabularies[at];
            if !vocabulary.terms.has_room() {
                return Err(Error::TooManyTerms { family: self.families[at] });
            }
            rows.final_numbers = vocabulary.add_terms(std::mem::take(&mut rows.new_terms));
            self.non_zeros[at] += rows.entries.len() as u64;
        }
        Ok(())
    }
}

/// A counter for each thread of the pool. They last from round to round, since each has tables as
/// large as the vocabulary.
struct Workers<'a> {
    corpus: &'a Corpus,
    annotations: Option<&'a Annotations>,
    analysis: &'a Analysis,
    by_thread: Vec<Mutex<Worker<'a>>>,
}

struct Worker<'a> {
    counter: Counter<'a>,
    sketcher: Sketcher,
    texts: Vec<u8>,
}

impl<'a> Workers<'a> {
    fn new(
        corpus: &'a Corpus,
        annotations: Option<&'a Annotations>,
        analysis: &'a Analysis,
    ) -> Self {
        let families = analysis.families();
        let worker = || Worker {
            counter: Counter::new(analysis, &families),
            sketcher: Sketcher::new(),
            texts: Vec::new(),
        };
        let by_thread = (0..rayon::current_num_threads()).map(|_| Mutex::new(worker())).collect();
        Self { corpus, annotations, analysis, by_thread }
    }

    fn count_round(&self, round: Range<usize>, known: &[Vocabulary]) -> Result<Vec<CountedBlock>> {
        let blocks = round.into_par_iter().with_max_len(1);
        blocks.map(|block| self.count_block(block, known)).collect()
    }

    fn count_block(&self, block: usize, known: &[Vocabulary]) -> Result<CountedBlock> {
        let thread = rayon::current_thread_index().unwrap_or(0);
        let mut worker = self.by_thread[thread].lock().expect("no holder panics");
        let Worker { counter, sketcher, texts } = &mut *worker;
        let tagged = self.annotations.map(|annotations| annotations.block(block)).transpose()?;
        let mut new: Vec<Vocabulary> = known.iter().map(|_| Vocabulary::default()).collect();
        let mut rows: Vec<CountedRows> = known.iter().map(CountedRows::new).collect();
        let mut lengths_in_words = Vec::new();
        let mut sketches = Vec::new();
        for (at, text) in self.corpus.texts(block, texts)?.iter().enumerate() {
            let tagged = tagged.as_ref().map(|all| &all[at]);
            let input = Input { text: text.text, sections: &text.sections, tagged };
            counter.count(input, known, &mut new);
            for (family, rows) in rows.iter_mut().enumerate() {
                rows.entries.extend(counter.drain(family));
                rows.row_ends.push(rows.entries.len());
            }
            lengths_in_words.push(length_in_words(input, &self.analysis.settings));
            sketches.push(sketcher.sketch(text.text));
        }
        for (rows, new) in rows.iter_mut().zip(new) {
            rows.new_terms = new.terms;
        }
        let end = self.corpus.block_range(block).end as u32;
        Ok(CountedBlock { end, lengths_in_words, sketches, rows })
    }
}
