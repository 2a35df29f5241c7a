//! Documents as vectors in a space.

use lexcat_svm::Entry;
use rayon::prelude::*;

use super::space::{NO_COLUMN, Space};
use crate::counting::counts::{BlockDocuments, Counts};
use crate::error::Result;

/// Vectors that fill fewer eighths of their room are moved to less, as training holds them long.
const LEAST_FILLED_EIGHTHS: usize = 7;

/// The vectors of some documents, in the blocks that they were made in.
pub struct Vectors(Vec<VectorBlock>);

impl Vectors {
    pub fn rows(&self) -> Vec<&[Entry]> {
        self.0.iter().flat_map(VectorBlock::rows).collect()
    }
}

struct VectorBlock {
    entries: Vec<Entry>,
    row_ends: Vec<usize>,
}

impl VectorBlock {
    fn rows(&self) -> impl Iterator<Item = &[Entry]> {
        let starts = std::iter::once(&0).chain(&self.row_ends);
        starts.zip(&self.row_ends).map(|(&start, &end)| &self.entries[start..end])
    }
}

/// By family: the bytes of a block of counts.
type Buffers = Vec<Vec<u8>>;

impl Space {
    /// The vectors of `documents`, which are sorted.
    pub fn vectors(&self, counts: &Counts, documents: &[u32]) -> Result<Vectors> {
        let parts = counts.by_block(documents).into_par_iter();
        let blocks =
            parts.map_init(Buffers::new, |buffers, part| self.vector_block(counts, &part, buffers));
        Ok(Vectors(blocks.collect::<Result<_>>()?))
    }

    /// Maps the vectors of `documents`, which are sorted, without holding them all. `start` makes
    /// a thread's state.
    pub fn map_vectors<S, T: Send>(
        &self,
        counts: &Counts,
        documents: &[u32],
        start: impl Fn() -> S + Sync,
        map: impl Fn(&mut S, u32, &[Entry]) -> T + Sync,
    ) -> Result<Vec<T>> {
        let map_block = |(buffers, state): &mut (Buffers, S), part: BlockDocuments| {
            let block = self.vector_block(counts, &part, buffers)?;
            let rows = part.documents.iter().zip(block.rows());
            Ok(rows.map(|(&document, row)| map(state, document, row)).collect())
        };
        let parts = counts.by_block(documents).into_par_iter();
        let blocks = parts.map_init(|| (Buffers::new(), start()), map_block);
        let blocks: Vec<Vec<T>> = blocks.collect::<Result<_>>()?;
        Ok(blocks.into_iter().flatten().collect())
    }

    fn vector_block(
        &self,
        counts: &Counts,
        part: &BlockDocuments,
        buffers: &mut Buffers,
    ) -> Result<VectorBlock> {
        buffers.resize_with(self.families.len(), Vec::new);
        let mut by_family = Vec::with_capacity(self.families.len());
        let mut room = 0;
        for (columns, buffer) in self.families.iter().zip(buffers) {
            let rows = counts.rows(columns.family, part.block, buffer)?;
            room += part.rows().map(|row| rows.room_for(row)).sum::<usize>();
            by_family.push(rows);
        }
        let mut entries = Vec::with_capacity(room);
        let mut row_ends = Vec::with_capacity(part.documents.len());
        for row in part.rows() {
            self.weigher.vector(&mut entries, |family, entries| {
                let rows = &by_family[family];
                let column_of = &self.families[family].column_of[..];
                append_counts(rows.row(row), rows.room_for(row), column_of, entries);
            });
            row_ends.push(entries.len());
        }
        if entries.len() < room / 8 * LEAST_FILLED_EIGHTHS {
            entries = entries.to_vec();
        }
        Ok(VectorBlock { entries, row_ends })
    }
}

/// Appends the counts of those terms that have a column. Which do cannot be predicted, so nothing
/// branches on it.
#[inline(always)]
fn append_counts(
    counts: impl Iterator<Item = (u32, u32)>,
    room: usize,
    column_of: &[u32],
    entries: &mut Vec<Entry>,
) {
    let mut end = entries.len();
    entries.resize(end + room, Entry::default());
    for (term, count) in counts {
        let column = column_of[term as usize];
        entries[end] = Entry { column, value: count as f32 };
        end += usize::from(column != NO_COLUMN);
    }
    entries.truncate(end);
}
