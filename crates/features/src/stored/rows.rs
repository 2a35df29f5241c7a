//! Rows of counts as they are stored, and read in place. Each family has a section of its name.
//!
//! A row is a series of 32-bit cells. A cell has a term's number above four bits of count. A count
//! too large for those follows in a cell of its own.

use bincode::{BorrowDecode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};
use xxhash_rust::xxh3::xxh3_64;

use crate::family::Family;
use crate::layout::range_at;

const COUNT_BITS: u32 = 4;
/// In place of a count: it is in the next cell.
const LARGE: u32 = (1 << COUNT_BITS) - 1;

/// In little-endian order.
type Cell = [u8; 4];

#[derive(Encode, BorrowDecode)]
struct StoredRows<'a> {
    /// By row: the cell after its last.
    ends: Vec<u32>,
    cells: &'a [u8],
}

/// Encodes rows that end at `row_ends` in `entries`, giving each term its `number`.
pub(crate) fn encode_rows(
    entries: &[(u32, u32)],
    row_ends: &[usize],
    number: impl Fn(u32) -> u32,
) -> Block {
    let mut cells = vec![Cell::default(); 2 * entries.len()];
    let mut ends = Vec::with_capacity(row_ends.len());
    let mut row_start = 0;
    let mut at = 0;
    for &row_end in row_ends {
        for &(term, count) in &entries[row_start..row_end] {
            cells[at] = (number(term) << COUNT_BITS | count.min(LARGE)).to_le_bytes();
            // Written always and kept only if needed, which spares a branch.
            cells[at + 1] = count.to_le_bytes();
            at += 1 + usize::from(count >= LARGE);
        }
        ends.push(at as u32);
        row_start = row_end;
    }
    Block::encode(&StoredRows { ends, cells: cells[..at].as_flattened() })
}

pub(crate) fn write_rows(blocks: Vec<(Family, Block)>, writer: &mut Writer) -> Result<()> {
    for (family, block) in &blocks {
        writer.push(family.name(), block)?;
    }
    Ok(())
}

/// One family's counts for the documents of one block.
pub struct CountRows<'a> {
    ends: Vec<u32>,
    cells: &'a [Cell],
}

impl<'a> CountRows<'a> {
    pub(crate) fn read(
        artifact: &Artifact,
        family: Family,
        block: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<Self> {
        let StoredRows { ends, cells } = artifact.view(family.name(), block, buffer)?;
        Ok(Self { ends, cells: cells.as_chunks().0 })
    }

    fn cells(&self, row: usize) -> &[Cell] {
        let cells = range_at(&self.ends, row);
        &self.cells[cells.start as usize..cells.end as usize]
    }

    /// No fewer than the row's terms.
    pub fn room_for(&self, row: usize) -> usize {
        self.cells(row).len()
    }

    /// The same for rows with the same terms and counts in the same order.
    pub(crate) fn digest(&self, row: usize) -> u64 {
        xxh3_64(self.cells(row).as_flattened())
    }

    /// A row's terms and counts, in the order in which the terms first occur.
    #[inline]
    pub fn row(&self, row: usize) -> impl Iterator<Item = (u32, u32)> {
        let mut cells = self.cells(row).iter().map(|cell| u32::from_le_bytes(*cell));
        std::iter::from_fn(move || {
            let cell = cells.next()?;
            let count = match cell & LARGE {
                LARGE => cells.next()?,
                small => small,
            };
            Some((cell >> COUNT_BITS, count))
        })
    }
}
