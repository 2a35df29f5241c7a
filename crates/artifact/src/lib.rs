//! The artifacts that lexcat's stages exchange, and the means to stream them in parallel.
//!
//! An [`Artifact`] is a series of checksummed bincode [`Block`]s in named sections, followed by a
//! table of contents that holds its [`Provenance`] and a summary. A [`Writer`] makes one in some
//! [`Storage`], where it can be used at once. [Saving](Save) it is a call of its own.
//!
//! ```
//! use lexcat_artifact::{Artifact, Block, Kind, Provenance, Save, Storage, Writer};
//!
//! let mut writer = Writer::new(&Storage::Memory, Kind::Counts)?;
//! writer.push("numbers", &Block::encode(&vec![1u32, 2, 3]))?;
//! let artifact = writer.finish(&Provenance::default(), &"three numbers")?;
//! assert_eq!(artifact.get::<Vec<u32>>("numbers", 0)?, [1, 2, 3]);
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("counts.bin");
//! artifact.save(&path)?;
//! assert_eq!(Artifact::open(&path, Kind::Counts)?.digest, artifact.digest);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod artifact;
mod block;
mod digest;
mod error;
mod kind;
mod migrations;
mod pipeline;
mod progress;
mod provenance;
mod save;
mod shard;
mod shard_set;
mod storage;
mod stored;
mod writer;

pub use artifact::Artifact;
pub use block::{Block, decode};
pub use digest::Digest;
pub use error::{Damage, Error, Result};
pub use kind::Kind;
pub use migrations::FORMAT_VERSION;
pub use pipeline::{Jobs, Stopped, in_order, map_in_order};
pub use progress::progress;
pub use provenance::Provenance;
pub use save::Save;
pub use shard::{Shard, ShardOf};
pub use shard_set::open_shards;
pub use storage::Storage;
pub use writer::Writer;
