//! Why an artifact could not be read or written.

use std::{fmt, io};

use crate::kind::Kind;
use crate::migrations::FORMAT_VERSION;
use crate::shard::Shard;

pub type Result<T> = std::result::Result<T, Error>;

/// `file` is an artifact's [name](crate::Artifact::name), and `wanted` the kind that was asked for.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot open {file}")]
    CannotOpen { file: String, source: io::Error },
    #[error("cannot read {file}")]
    CannotRead { file: String, source: io::Error },
    #[error("{file} is a folder; {}, which may lie in it", remedy(*wanted))]
    Folder { file: String, wanted: Option<Kind> },
    #[error("{file} is not a lexcat artifact, or its start is damaged; {}", remedy(*wanted))]
    NotAnArtifact { file: String, wanted: Option<Kind> },
    #[error(
        "{file} has the newer format version {version}, and this lexcat reads up to {FORMAT_VERSION}; upgrade lexcat, or make the file again with this one"
    )]
    NewerVersion { file: String, version: u32 },
    #[error("{file} is damaged or from a newer lexcat; make it again")]
    UnknownKind { file: String },
    #[error("{file} {damage}; make it again with {}", kind.maker())]
    Damaged { file: String, kind: Kind, damage: Damage },
    #[error("{file} holds {}, not {}; {}", found.name(), wanted.name(), remedy(Some(*wanted)))]
    WrongKind { file: String, found: Kind, wanted: Kind },
    #[error("{file} holds a shard, not {}; join the shards with lexcat merge", wanted.name())]
    UnmergedShard { file: String, wanted: Kind },
    #[error("no shard was given")]
    NoShards,
    #[error(
        "{file} is a foreign shard: its stage, inputs, settings or shard count differ from those of {other}; run it again"
    )]
    ForeignShard { file: String, other: String },
    #[error("shard {shard} is repeated, as {first} and {second}; give it once")]
    RepeatedShard { shard: Shard, first: String, second: String },
    #[error("shard {0} is missing; run its stage with --shard {0}")]
    MissingShard(Shard),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
}

impl Error {
    pub fn is_wrong_call(&self) -> bool {
        matches!(self, Self::Output(error) if error.is_wrong_call())
    }
}

fn remedy(wanted: Option<Kind>) -> String {
    format!("give the output of {}", wanted.map_or("a lexcat stage", Kind::maker))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    /// The table of contents is not there, or not as it was written.
    End,
    /// A block is not as it was written.
    Checksum,
    /// The bytes are whole, but they are not what this release expects.
    UnknownLayout,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::End => "is cut off or damaged",
            Self::Checksum => "is damaged (a checksum differs)",
            Self::UnknownLayout => "has contents that this lexcat cannot read",
        })
    }
}
