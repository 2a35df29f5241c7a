//! The byte layout: preamble, blocks, table of contents, trailer. See docs/formats.md.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use bincode::config::{Configuration, Fixint, Limit, LittleEndian};
use bincode::{BorrowDecode, Decode, Encode};
use lexcat_output::OutputKind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const FORMAT_VERSION: u32 = 1;
pub(crate) const MAGIC: &[u8; 8] = b"LEXCAT\0\n";
/// Magic, format version, kind.
pub(crate) const PREAMBLE_BYTES: usize = 16;
/// Length of the table of contents, its digest, magic.
pub(crate) const TRAILER_BYTES: usize = 48;

const BLOCK_LIMIT: usize = 16 << 30;
const BINCODE: Configuration<LittleEndian, Fixint, Limit<BLOCK_LIMIT>> =
    bincode::config::legacy().with_limit();

/// What an artifact holds. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Corpus = 1,
    Annotations = 2,
    Tagger = 3,
    Counts = 4,
    Model = 5,
    HeldOut = 6,
    Shard = 7,
    StudyResult = 8,
}

/// Each kind, its name in messages, and the command that makes it.
const KINDS: [(Kind, &str, &str); 8] = [
    (Kind::Corpus, "a corpus", "lexcat-ingest"),
    (Kind::Annotations, "annotations", "lexcat-annotate"),
    (Kind::Tagger, "a learned tagger", "lexcat-annotate --learn"),
    (Kind::Counts, "counts", "lexcat-vectorize"),
    (Kind::Model, "a model", "lexcat-train"),
    (Kind::HeldOut, "held-out decisions", "lexcat-train --validate"),
    (Kind::Shard, "a shard", "its stage with --shard"),
    (Kind::StudyResult, "a study result", "lexcat study"),
];

impl Kind {
    pub(crate) fn from_code(code: u32) -> Option<Self> {
        KINDS.iter().map(|entry| entry.0).find(|&kind| kind as u32 == code)
    }

    pub fn name(self) -> &'static str {
        KINDS[self as usize - 1].1
    }

    pub fn maker(self) -> &'static str {
        KINDS[self as usize - 1].2
    }
}

impl OutputKind for Kind {
    fn name(&self) -> &'static str {
        Kind::name(*self)
    }

    /// By its first bytes, so that a damaged artifact can be made again.
    fn recognises(&self, path: &Path) -> bool {
        let mut start = [0; PREAMBLE_BYTES];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start.starts_with(MAGIC) && start.ends_with(&(*self as u32).to_le_bytes())
    }
}

/// A BLAKE3 digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(*blake3::hash(bytes).as_bytes())
    }

    /// The digest of settings, or of anything else that JSON can spell.
    pub fn of_json(value: &impl Serialize) -> Self {
        Self::of(&serde_json::to_vec(value).expect("maps have string keys"))
    }

    /// Enough of the digest to tell files apart in a name or a message.
    pub fn short(&self) -> String {
        self.to_string()[..16].to_owned()
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        blake3::Hash::from_bytes(self.0).fmt(f)
    }
}

/// How an artifact came to be: the settings of every stage so far, and digests of their inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub settings: BTreeMap<String, Value>,
    pub inputs: BTreeMap<String, String>,
}

impl Provenance {
    pub fn with_settings(mut self, table: &str, settings: &impl Serialize) -> Self {
        let settings = serde_json::to_value(settings).expect("maps have string keys");
        self.settings.insert(table.to_owned(), settings);
        self
    }

    pub fn with_input(mut self, name: &str, digest: Digest) -> Self {
        self.inputs.insert(name.to_owned(), digest.to_string());
        self
    }

    pub fn settings_of<T: DeserializeOwned>(&self, table: &str) -> Option<T> {
        T::deserialize(self.settings.get(table)?).ok()
    }
}

/// Encoded bytes with their checksum. Workers make blocks, so that the writer only writes.
pub struct Block {
    pub(crate) bytes: Vec<u8>,
    pub(crate) digest: Digest,
}

impl Block {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { digest: Digest::of(&bytes), bytes }
    }

    pub fn encode(value: &impl Encode) -> Self {
        Self::new(bincode::encode_to_vec(value, BINCODE).expect("writing to memory cannot fail"))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Decodes bytes whose checksum held. The value may borrow from them.
pub fn decode<'a, T: BorrowDecode<'a, ()>>(bytes: &'a [u8]) -> anyhow::Result<T> {
    Ok(bincode::borrow_decode_from_slice(bytes, BINCODE)?.0)
}

#[derive(Encode, Decode)]
pub(crate) struct Extent {
    pub offset: u64,
    pub length: u64,
    pub digest: Digest,
}

/// Provenance and summary are JSON, so that later releases can add keys.
#[derive(Default, Encode, Decode)]
pub(crate) struct Contents {
    pub provenance: String,
    pub summary: String,
    pub sections: BTreeMap<String, Vec<Extent>>,
}

pub(crate) fn preamble(kind: Kind) -> Vec<u8> {
    [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &(kind as u32).to_le_bytes()].concat()
}

/// The digest of a whole artifact. The contents hold every block's digest, so it covers all bytes.
pub(crate) fn seal(preamble: &[u8], contents: &[u8]) -> Digest {
    Digest::of(&[preamble, contents].concat())
}
