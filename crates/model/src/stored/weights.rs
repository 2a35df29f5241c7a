//! The SVMs of a model, and of a shard.

use std::borrow::Cow;

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};
use rayon::prelude::*;

use crate::svms::effort::MANY_LABELS;
use crate::svms::linear::{LabelWeights, Linear};
use crate::svms::table::WeightTable;

const WEIGHTS: &str = "weights";
const UNIT_COLUMNS: &str = "selected";
const INTERCEPTS: &str = "intercepts";
const SHARD_WEIGHTS: &str = "solved";

/// One plane of a block is then one of zstd's own blocks, with a code of its own.
const BLOCK_CELLS: usize = 128 << 10;
const BLOCKS_AT_ONCE: usize = 32;
const CELL_BYTES: usize = 4;
const ZSTD_LEVEL: i32 = 1;

/// A table's first block. Its cells follow, each block of them in planes: their first bytes, then
/// their second, and so on. That lets zstd shrink the rounded weights of many labels.
#[derive(Encode, Decode)]
struct TableHead {
    width: usize,
    starts: Vec<u64>,
    is_compressed: bool,
}

#[derive(Encode, Decode)]
struct ShardLabel {
    weights: Vec<(u32, f32)>,
    intercept: f32,
    unit_columns: Option<Vec<u32>>,
    converged: bool,
}

pub fn write_linear(linear: &Linear, writer: &mut Writer) -> Result<()> {
    write_table(&linear.weights, WEIGHTS, writer)?;
    if let Some(table) = &linear.unit_columns {
        write_table(table, UNIT_COLUMNS, writer)?;
    }
    writer.push(INTERCEPTS, &Block::encode(&linear.intercepts))
}

pub fn read_linear(artifact: &Artifact) -> Result<Linear> {
    let has_unit_columns = artifact.blocks(UNIT_COLUMNS) > 0;
    Ok(Linear {
        weights: read_table(WEIGHTS, artifact)?,
        intercepts: artifact.get(INTERCEPTS, 0)?,
        unit_columns: has_unit_columns.then(|| read_table(UNIT_COLUMNS, artifact)).transpose()?,
    })
}

fn write_table(table: &WeightTable, section: &str, writer: &mut Writer) -> Result<()> {
    // With few labels, compression would only slow the start.
    let is_compressed = table.width > MANY_LABELS;
    let head = TableHead { width: table.width, starts: table.starts.clone(), is_compressed };
    writer.push(section, &Block::encode(&head))?;
    for cells in table.cells.chunks(BLOCKS_AT_ONCE * BLOCK_CELLS) {
        let blocks: Vec<Block> =
            cells.par_chunks(BLOCK_CELLS).map(|cells| pack(cells, is_compressed)).collect();
        for block in &blocks {
            writer.push(section, block)?;
        }
    }
    Ok(())
}

fn pack(cells: &[u32], is_compressed: bool) -> Block {
    let mut planes = Vec::with_capacity(CELL_BYTES * cells.len());
    for plane in 0..CELL_BYTES {
        planes.extend(cells.iter().map(|cell| (cell >> (8 * plane)) as u8));
    }
    if is_compressed {
        planes =
            zstd::bulk::compress(&planes, ZSTD_LEVEL).expect("compressing in memory cannot fail");
    }
    Block::new(planes)
}

fn read_table(section: &str, artifact: &Artifact) -> Result<WeightTable> {
    let TableHead { width, starts, is_compressed } = artifact.get(section, 0)?;
    let mut cells = vec![0; starts.last().copied().unwrap_or(0) as usize];
    let fill = |buffer: &mut Vec<u8>, (number, cells): (usize, &mut [u32])| {
        let block = artifact.read(section, number + 1, buffer)?;
        unpack(block, is_compressed, cells).ok_or_else(|| artifact.unknown_layout())
    };
    cells.par_chunks_mut(BLOCK_CELLS).enumerate().try_for_each_init(Vec::new, fill)?;
    Ok(WeightTable { width, starts, cells })
}

fn unpack(block: &[u8], is_compressed: bool, cells: &mut [u32]) -> Option<()> {
    let length = CELL_BYTES * cells.len();
    let planes: Cow<[u8]> = if is_compressed {
        zstd::bulk::decompress(block, length).ok()?.into()
    } else {
        block.into()
    };
    if planes.len() != length {
        return None;
    }
    let [a, b, c, d] = std::array::from_fn(|plane| &planes[plane * cells.len()..][..cells.len()]);
    for at in 0..cells.len() {
        cells[at] = u32::from_le_bytes([a[at], b[at], c[at], d[at]]);
    }
    Some(())
}

pub fn write_shard_weights(labels: &[LabelWeights], writer: &mut Writer) -> Result<()> {
    let mut stored = Vec::new();
    for label in labels {
        stored.push(ShardLabel {
            weights: label.weights.clone(),
            intercept: label.intercept,
            unit_columns: label.unit_columns.clone(),
            converged: label.converged,
        });
    }
    writer.push(SHARD_WEIGHTS, &Block::encode(&stored))
}

pub fn read_shard_weights(shard: &Artifact) -> Result<Vec<LabelWeights>> {
    let stored: Vec<ShardLabel> = shard.get(SHARD_WEIGHTS, 0)?;
    let label = |stored: ShardLabel| LabelWeights {
        weights: stored.weights,
        intercept: stored.intercept,
        unit_columns: stored.unit_columns,
        converged: stored.converged,
    };
    Ok(stored.into_iter().map(label).collect())
}
