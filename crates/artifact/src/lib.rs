//! The files that lexcat's stages exchange, and the means to stream them in parallel.
//!
//! An artifact is a series of checksummed bincode [`Block`]s in named sections, followed by a
//! table of contents that holds its [`Provenance`] and a summary.
//!
//! ```
//! use lexcat_artifact::{Artifact, Block, Kind, Provenance, Writer};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("counts.bin");
//! let mut writer = Writer::create(&path, Kind::Counts)?;
//! writer.push("numbers", &Block::encode(&vec![1u32, 2, 3]))?;
//! writer.finish(&Provenance::default(), &"three numbers")?;
//!
//! let artifact = Artifact::open(&path, Kind::Counts)?;
//! assert_eq!(artifact.get::<Vec<u32>>("numbers", 0)?, [1, 2, 3]);
//! # anyhow::Ok(())
//! ```

mod format;
mod pipeline;
mod reader;
mod shard;
mod writer;

pub use format::{Block, Digest, FORMAT_VERSION, Kind, Provenance, decode};
pub use pipeline::{Jobs, in_order, map_in_order, progress};
pub use reader::Artifact;
pub use shard::{Shard, ShardOf, open_shards};
pub use writer::Writer;
