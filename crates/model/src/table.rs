//! A number for each column and label, laid out for scoring one document at a time.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use fearless_simd::dispatch;
use lexcat_artifact::{Artifact, Block, Writer};
use lexcat_svm::{Entry, simd};
use rayon::prelude::*;

use crate::fit::MANY_LABELS;

/// Columns by labels. A full column has the bits of an `f32` for each of `width` labels. A sparse
/// one is shorter, and each of its cells has a label in place of the lowest bits of its value.
pub struct Table {
    width: usize,
    starts: Vec<u64>,
    cells: Vec<u32>,
}

/// Threads fill bands of this many columns, each small enough to stay in cache.
const BAND: usize = 2048;
/// One plane of a stored block is then one of zstd's own blocks, with a code of its own.
const BLOCK_CELLS: usize = 128 << 10;

/// With [`MOST_LABELS`] a value keeps five bits after its first, which pruning dwarfs.
fn label_mask(width: usize) -> u32 {
    width.next_power_of_two() as u32 - 1
}

pub const MOST_LABELS: usize = 1 << 18;

impl Table {
    #[inline(always)]
    fn unpack(&self, cell: u32) -> (u32, f32) {
        (cell & label_mask(self.width), f32::from_bits(cell & !label_mask(self.width)))
    }

    pub fn new(columns: usize, by_label: &[&[(u32, f32)]]) -> Self {
        let width = by_label.len().next_multiple_of(8);
        let (mask, length) =
            (
                label_mask(width),
                |cells: u64| if 3 * cells > 2 * width as u64 { width as u64 } else { cells },
            );
        let mut starts = vec![0; columns + 1];
        by_label.iter().flat_map(|cells| *cells).for_each(|cell| starts[cell.0 as usize + 1] += 1);
        (0..columns)
            .for_each(|column| starts[column + 1] = starts[column] + length(starts[column + 1]));

        let mut cells = vec![0; starts[columns] as usize];
        let (mut rest, mut bands) = (&mut cells[..], Vec::new());
        for first in (0..columns).step_by(BAND) {
            let starts = &starts[first..=columns.min(first + BAND)];
            bands.extend(
                rest.split_off_mut(..(starts[starts.len() - 1] - starts[0]) as usize)
                    .map(|cells| (first, starts, cells)),
            );
        }
        bands.into_par_iter().for_each(|(first, starts, cells)| {
            let mut next: Vec<usize> =
                starts.iter().map(|start| (start - starts[0]) as usize).collect();
            for (label, own) in by_label.iter().enumerate() {
                let [from, to] = [first, first + BAND]
                    .map(|edge| own.partition_point(|cell| (cell.0 as usize) < edge));
                for (column, value) in own[from..to]
                    .iter()
                    .map(|&(column, value)| (column as usize - first, value.to_bits()))
                {
                    let at = next[column];
                    if starts[column + 1] - starts[column] == width as u64 {
                        cells[at + label] = value;
                    } else {
                        (cells[at], next[column]) =
                            ((value + mask / 2) & !mask | label as u32, at + 1);
                    }
                }
            }
        });
        Self { width, starts, cells }
    }

    #[inline(always)]
    fn cells(&self, column: usize) -> &[u32] {
        &self.cells[self.starts[column] as usize..self.starts[column + 1] as usize]
    }

    /// For each label, `Σ cell × map(value)`, added in the order of the row.
    pub fn sum(&self, row: &[Entry], labels: usize, map: impl Fn(f32) -> f32, sums: &mut Vec<f32>) {
        sums.clear();
        sums.resize(self.width, 0.0);
        row.iter().for_each(|entry| simd::prefetch(self.cells(entry.column as usize).as_ptr()));
        dispatch!(simd::level(), _simd => {
            for entry in row {
                let (cells, value) = (self.cells(entry.column as usize), map(entry.value));
                if cells.len() == self.width {
                    for (sums, cells) in sums.as_chunks_mut::<8>().0.iter_mut().zip(cells.as_chunks::<8>().0) {
                        *sums = std::array::from_fn(|i| sums[i] + f32::from_bits(cells[i]) * value);
                    }
                } else {
                    cells.iter().map(|&cell| self.unpack(cell)).for_each(|(label, cell)| sums[label as usize] += cell * value);
                }
            }
        });
        sums.truncate(labels);
    }

    /// The labels that have a value in a column.
    pub fn column(&self, column: usize) -> Vec<(u32, f32)> {
        match self.cells(column) {
            cells if cells.len() == self.width => (0..)
                .zip(cells.iter().map(|&cell| f32::from_bits(cell)))
                .filter(|cell| cell.1 != 0.0)
                .collect(),
            cells => cells.iter().map(|&cell| self.unpack(cell)).collect(),
        }
    }

    pub fn value(&self, column: u32, label: u32) -> f32 {
        match self.cells(column as usize) {
            cells if cells.len() == self.width => f32::from_bits(cells[label as usize]),
            cells => cells
                .binary_search_by_key(&label, |&cell| self.unpack(cell).0)
                .map_or(0.0, |at| self.unpack(cells[at]).1),
        }
    }

    /// A block holds its cells' first bytes, then their second, and so on. That lets zstd shrink
    /// the rounded weights of many labels; with few it would only slow the start.
    pub fn write(&self, section: &str, writer: &mut Writer) -> Result<()> {
        let is_compressed = self.width > MANY_LABELS;
        writer.push(section, &Block::encode(&(self.width, &self.starts, is_compressed)))?;
        let block = |cells: &[u32]| {
            let planes = [0, 8, 16, 24]
                .map(|shift| cells.iter().map(|cell| (cell >> shift) as u8).collect::<Vec<_>>())
                .concat();
            Ok(Block::new(if is_compressed { zstd::bulk::compress(&planes, 1)? } else { planes }))
        };
        for some in self.cells.chunks(32 * BLOCK_CELLS) {
            some.par_chunks(BLOCK_CELLS)
                .map(block)
                .collect::<Result<Vec<_>>>()?
                .iter()
                .try_for_each(|block| writer.push(section, block))?;
        }
        Ok(())
    }

    pub fn read(section: &str, artifact: &Artifact) -> Result<Self> {
        let (width, starts, is_compressed): (usize, Vec<u64>, bool) = artifact.get(section, 0)?;
        let mut cells = vec![0; starts.last().copied().unwrap_or(0) as usize];
        cells.par_chunks_mut(BLOCK_CELLS).enumerate().try_for_each_init(
            Vec::new,
            |buffer, (block, cells)| {
                let stored = artifact.read(section, block + 1, buffer)?;
                let planes: Cow<[u8]> = if is_compressed {
                    zstd::bulk::decompress(stored, 4 * cells.len())?.into()
                } else {
                    stored.into()
                };
                ensure!(planes.len() == 4 * cells.len(), artifact.unknown_layout());
                let [a, b, c, d] =
                    [0, 1, 2, 3].map(|plane| &planes[plane * cells.len()..][..cells.len()]);
                (0..cells.len())
                    .for_each(|at| cells[at] = u32::from_le_bytes([a[at], b[at], c[at], d[at]]));
                Ok(())
            },
        )?;
        Ok(Self { width, starts, cells })
    }
}
