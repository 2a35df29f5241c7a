//! The columns that a set of training rows gives, and rows as vectors in them.

use std::ops::Range;

use anyhow::Result;
use lexcat_svm::Entry;
use rayon::prelude::*;

use crate::{Counts, Family, Selection, Terms, Weigher, Weighting, WordColumns};

#[derive(Clone, Debug, PartialEq)]
pub struct SpaceSettings {
    pub families: Vec<Family>,
    pub weighting: Weighting,
    /// Terms in fewer training documents are dropped: words, and the other families.
    pub min_documents: [u32; 2],
    /// Whether each copy of a text counts towards `min_documents`.
    pub count_copies: bool,
    /// Terms that occur fewer times in the training documents are dropped.
    pub min_occurrences: u64,
}

impl SpaceSettings {
    /// Whether a term is kept that this many different training documents have.
    fn is_common_enough(&self, family: Family, documents: u32) -> bool {
        let [for_words, for_others] = self.min_documents;
        // A term that only a copy has is still in one document.
        let documents = documents.max(1);
        match family {
            Family::Words => documents >= for_words,
            _ => documents >= for_others,
        }
    }
}

const NO_COLUMN: u32 = u32::MAX;

struct Part {
    family: Family,
    /// By term.
    column_of: Vec<u32>,
    columns: Range<usize>,
}

/// Everything here comes from the training rows alone. A term that they lack has no column.
pub struct Space {
    parts: Vec<Part>,
    pub weigher: Weigher,
    pub documents: usize,
    /// By column: in how many training documents it occurs, and how often in all.
    pub frequencies: Vec<u32>,
    pub occurrences: Vec<u32>,
}

/// Rows in the pieces that they were made in.
pub struct Vectors(Vec<Piece>);

#[derive(Default)]
struct Piece {
    entries: Vec<Entry>,
    ends: Vec<usize>,
}

impl Piece {
    fn rows(&self) -> impl Iterator<Item = &[Entry]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.entries[std::mem::replace(start, end)..end]))
    }
}

impl Vectors {
    pub fn rows(&self) -> Vec<&[Entry]> {
        self.0.iter().flat_map(Piece::rows).collect()
    }
}

impl Space {
    /// `documents` is sorted, here and in all that follows.
    pub fn fit(counts: &Counts, documents: &[u32], settings: &SpaceSettings) -> Result<Self> {
        let weigher =
            Weigher { weighting: settings.weighting, idf: Vec::new(), mean_lengths: Vec::new() };
        let mut space = Self {
            parts: Vec::new(),
            weigher,
            documents: documents.len(),
            frequencies: Vec::new(),
            occurrences: Vec::new(),
        };
        let copies = if settings.count_copies { Vec::new() } else { counts.copies(documents)? };
        for &family in &settings.families {
            let start = space.columns();
            let tallies = tally(counts, documents, family)?;
            let tallies_of_copies =
                if copies.is_empty() { Vec::new() } else { tally(counts, &copies, family)? };
            let mut column_of = vec![NO_COLUMN; tallies.len()];
            let mut total = 0;
            for (term, [frequency, occurrences]) in tallies.into_iter().enumerate() {
                let in_copies = tallies_of_copies.get(term).map_or(0, |[frequency, _]| *frequency);
                if frequency > 0
                    && u64::from(occurrences) >= settings.min_occurrences
                    && settings.is_common_enough(family, frequency - in_copies)
                {
                    column_of[term] = space.columns() as u32;
                    total += u64::from(occurrences);
                    space.frequencies.push(frequency);
                    space.occurrences.push(occurrences);
                }
            }
            space.weigher.mean_lengths.push((total as f64 / documents.len() as f64) as f32);
            space.parts.push(Part { family, column_of, columns: start..space.columns() });
        }
        // Most terms are rare, so the few small frequencies are worked out once.
        let idf = |frequency: u32| settings.weighting.idf.of(frequency, documents.len());
        let small: Vec<f32> = (0..64).map(idf).collect();
        space.weigher.idf = space
            .frequencies
            .iter()
            .map(|&df| small.get(df as usize).copied().unwrap_or_else(|| idf(df)))
            .collect();
        Ok(space)
    }

    pub fn columns(&self) -> usize {
        self.frequencies.len()
    }

    /// The mean number of terms in a training document: all, and distinct.
    pub fn terms_per_document(&self) -> [f64; 2] {
        let sum = |counts: &Vec<u32>| counts.iter().map(|&count| u64::from(count)).sum::<u64>();
        [&self.occurrences, &self.frequencies]
            .map(|counts| sum(counts) as f64 / self.documents as f64)
    }

    pub fn column(&self, family: Family, term: u32) -> Option<u32> {
        let part = self.parts.iter().find(|part| part.family == family)?;
        Some(part.column_of[term as usize]).filter(|&column| column != NO_COLUMN)
    }

    /// Each column's family and term.
    pub fn term_numbers(&self) -> impl Iterator<Item = (Family, u32)> {
        self.parts.iter().flat_map(|part| part.terms().map(|term| (part.family, term as u32)))
    }

    /// Each family with the terms of its columns, in column order.
    pub fn terms(&self, counts: &Counts) -> Result<Vec<(Family, Terms)>> {
        let of_part = |part: &Part| {
            let (all, mut terms) = (counts.terms(part.family)?, Terms::default());
            part.terms().for_each(|term| terms.push(all.bytes(term)));
            Ok((part.family, terms))
        };
        self.parts.iter().map(of_part).collect()
    }

    pub fn word_columns(&self, counts: &Counts) -> Result<WordColumns> {
        let families = self.terms(counts)?;
        Ok(WordColumns::new(families.iter().map(|(family, terms)| (*family, terms))))
    }

    /// A key for each column that breaks ties among equal scores.
    pub fn tie_breakers(&self, counts: &Counts) -> Result<Vec<u32>> {
        let mut keys = Vec::with_capacity(self.columns());
        for part in &self.parts {
            let ranks = counts.alphabetical_ranks(part.family)?;
            keys.extend(part.terms().map(|term| ranks[term]));
        }
        Ok(keys)
    }

    /// The `keep` best columns for a label. `hits` says in how many of its `positives` each occurs.
    pub fn select(
        &self,
        selection: Selection,
        hits: &[u32],
        positives: usize,
        keep: usize,
        tie_breakers: &[u32],
    ) -> Vec<u32> {
        let mut ranked: Vec<(f64, u32)> = Vec::with_capacity(self.columns());
        let mut scorer = selection.scorer(positives, self.documents);
        ranked.extend(
            (0..self.columns())
                .map(|column| (scorer(hits[column], self.frequencies[column]), column as u32)),
        );
        let rest = |column: u32| {
            let family = self.parts.partition_point(|part| part.columns.end <= column as usize);
            (
                std::cmp::Reverse(self.occurrences[column as usize]),
                family,
                tie_breakers[column as usize],
            )
        };
        if keep < ranked.len() {
            ranked.select_nth_unstable_by(keep, |a, b| {
                b.0.total_cmp(&a.0).then_with(|| rest(a.1).cmp(&rest(b.1)))
            });
        }
        ranked.into_iter().take(keep).map(|(_, column)| column).collect()
    }

    pub fn vectors(&self, counts: &Counts, documents: &[u32]) -> Result<Vectors> {
        let piece = |buffers: &mut _, (block, places): (usize, Range<usize>)| {
            self.piece(counts, block, &documents[places], buffers)
        };
        counts.by_block(documents).map_init(Vec::new, piece).collect::<Result<_>>().map(Vectors)
    }

    /// Maps each document's vector without holding them all. `start` makes a thread's state.
    pub fn map_vectors<S, T: Send>(
        &self,
        counts: &Counts,
        documents: &[u32],
        start: impl Fn() -> S + Sync,
        map: impl Fn(&mut S, u32, &[Entry]) -> T + Sync,
    ) -> Result<Vec<T>> {
        let piece = |(buffers, state): &mut (_, S), (block, places): (usize, Range<usize>)| {
            let piece = self.piece(counts, block, &documents[places.clone()], buffers)?;
            Ok(piece
                .rows()
                .zip(&documents[places])
                .map(|(row, &document)| map(state, document, row))
                .collect())
        };
        let pieces: Vec<Vec<T>> = counts
            .by_block(documents)
            .map_init(|| (Vec::new(), start()), piece)
            .collect::<Result<_>>()?;
        Ok(pieces.into_iter().flatten().collect())
    }

    fn piece(
        &self,
        counts: &Counts,
        block: usize,
        documents: &[u32],
        buffers: &mut Vec<Vec<u8>>,
    ) -> Result<Piece> {
        buffers.resize_with(self.parts.len(), Vec::new);
        let blocks = self
            .parts
            .iter()
            .zip(buffers)
            .map(|(part, buffer)| counts.rows(part.family, block, buffer));
        let blocks = blocks.collect::<Result<Vec<_>>>()?;
        let first = counts.block_range(block).start;
        let rows = || documents.iter().map(|document| (document - first) as usize);
        let room =
            rows().map(|row| blocks.iter().map(|block| block.room_for(row)).sum::<usize>()).sum();
        let mut piece =
            Piece { entries: Vec::with_capacity(room), ends: Vec::with_capacity(documents.len()) };
        for row in rows() {
            self.weigher.vector(&mut piece.entries, |family, out| {
                let (column_of, mut end) = (&self.parts[family].column_of[..], out.len());
                out.resize(end + blocks[family].room_for(row), Entry::default());
                for (term, count) in blocks[family].row(row) {
                    let column = column_of[term as usize];
                    out[end] = Entry { column, value: count as f32 };
                    end += usize::from(column != NO_COLUMN);
                }
                out.truncate(end);
            });
            piece.ends.push(piece.entries.len());
        }
        if piece.entries.len() < room / 8 * 7 {
            piece.entries = piece.entries.to_vec();
        }
        Ok(piece)
    }
}

impl Part {
    fn terms(&self) -> impl Iterator<Item = usize> {
        (0..self.column_of.len()).filter(|&term| self.column_of[term] != NO_COLUMN)
    }
}

/// For each term, in how many of the documents it occurs and how often in all.
fn tally(counts: &Counts, documents: &[u32], family: Family) -> Result<Vec<[u32; 2]>> {
    let terms = counts.size(family)?.terms;
    let add = |(mut sums, mut buffer): (Vec<[u32; 2]>, Vec<u8>),
               (block, places): (usize, Range<usize>)| {
        let (rows, first) =
            (counts.rows(family, block, &mut buffer)?, counts.block_range(block).start);
        for document in &documents[places] {
            for (term, count) in rows.row((document - first) as usize) {
                let sum = &mut sums[term as usize];
                *sum = [sum[0] + 1, sum[1].saturating_add(count)];
            }
        }
        anyhow::Ok((sums, buffer))
    };
    let join = |mut sums: Vec<[u32; 2]>, more: Vec<[u32; 2]>| {
        sums.iter_mut()
            .zip(more)
            .for_each(|(sum, more)| *sum = [sum[0] + more[0], sum[1].saturating_add(more[1])]);
        Ok(sums)
    };
    // Each share has a table as large as the vocabulary, so there are few.
    let blocks = counts.by_block(documents);
    let share = (blocks.len() / rayon::current_num_threads().min(8)).max(1);
    let shares = blocks.with_min_len(share).try_fold(|| (vec![[0; 2]; terms], Vec::new()), add);
    shares
        .map(|share| share.map(|(sums, _)| sums))
        .try_reduce_with(join)
        .unwrap_or_else(|| Ok(vec![[0; 2]; terms]))
}
