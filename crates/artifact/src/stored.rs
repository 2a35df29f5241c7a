//! The bytes around the blocks: preamble, table of contents and trailer. See docs/formats.md.

use std::collections::BTreeMap;
use std::fs::File;
use std::os::unix::fs::FileExt;

use bincode::{Decode, Encode};

use crate::block::{Block, decode};
use crate::digest::Digest;

const MAGIC: &[u8; 8] = b"LEXCAT\0\n";

/// What a file begins with, after the magic.
#[derive(Clone, Copy)]
pub(crate) struct Preamble {
    pub version: u32,
    pub kind: u32,
}

impl Preamble {
    pub const BYTES: usize = 16;

    pub fn to_bytes(self) -> Vec<u8> {
        [&MAGIC[..], &self.version.to_le_bytes(), &self.kind.to_le_bytes()].concat()
    }

    /// `None` if the file is no artifact.
    pub fn read(file: &File) -> Option<Self> {
        let mut bytes = [0; Self::BYTES];
        file.read_exact_at(&mut bytes, 0).ok()?;
        let (version, kind) = decode(bytes.strip_prefix(MAGIC)?)?;
        Some(Self { version, kind })
    }

    /// The digest of a whole artifact. The contents hold every block's digest, so it covers all bytes.
    fn seal(self, contents: &[u8]) -> Digest {
        Digest::of(&[&self.to_bytes(), contents].concat())
    }
}

/// Where a block lies.
#[derive(Encode, Decode)]
pub(crate) struct Extent {
    pub offset: u64,
    pub length: u64,
    pub digest: [u8; 32],
}

/// Provenance and summary are JSON, so that later releases can add keys.
#[derive(Default, Encode, Decode)]
pub(crate) struct Contents {
    pub provenance: String,
    pub summary: String,
    pub sections: BTreeMap<String, Vec<Extent>>,
}

#[derive(Encode, Decode)]
struct Trailer {
    contents_length: u64,
    digest: [u8; 32],
    magic: [u8; 8],
}

impl Trailer {
    const BYTES: usize = 48;
}

impl Contents {
    /// The bytes that end the artifact, and its digest.
    pub fn to_end(&self, preamble: Preamble) -> (Vec<u8>, Digest) {
        let mut bytes = Block::encode(self).bytes;
        let digest = preamble.seal(&bytes);
        let trailer =
            Trailer { contents_length: bytes.len() as u64, digest: digest.0, magic: *MAGIC };
        bytes.extend(Block::encode(&trailer).bytes);
        (bytes, digest)
    }

    /// The contents and the artifact's digest, or `None` if the file's end is damaged.
    pub fn read(file: &File, size: u64, preamble: Preamble) -> Option<(Self, Digest)> {
        let mut trailer = [0; Trailer::BYTES];
        let end = size.checked_sub(Trailer::BYTES as u64)?;
        file.read_exact_at(&mut trailer, end).ok()?;
        let trailer = decode::<Trailer>(&trailer).filter(|trailer| trailer.magic == *MAGIC)?;
        let start = end.checked_sub(trailer.contents_length)?;
        let mut contents = vec![0; trailer.contents_length as usize];
        file.read_exact_at(&mut contents, start).ok()?;
        let digest = preamble.seal(&contents);
        if digest.0 != trailer.digest {
            return None;
        }
        Some((decode(&contents)?, digest))
    }
}
