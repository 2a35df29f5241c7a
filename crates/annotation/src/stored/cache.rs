//! A cache's log is a series of records. Each is a head, and then a packed text as its body.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use bincode::{Decode, Encode};
use lexcat_artifact::{Block, decode};
use xxhash_rust::xxh3::xxh3_64;

use super::compression::{USUAL_LEVEL, pack, unpack};
use super::tagged::StoredTagged;
use crate::tagged::Tagged;

pub(crate) const LOG_SUFFIX: &str = ".tags";
const HEAD_BYTES: usize = 32;

#[derive(Encode, Decode)]
struct Head {
    text_digest: u128,
    body_checksum: u64,
    body_length: u64,
}

/// A record that is ready to be appended.
pub(crate) struct NewRecord(Vec<u8>);

impl NewRecord {
    pub fn new(text_digest: u128, tagged: &Tagged) -> Self {
        let body = pack(&StoredTagged::of(tagged), USUAL_LEVEL);
        let head =
            Head { text_digest, body_checksum: xxh3_64(&body), body_length: body.len() as u64 };
        Self([Block::encode(&head).bytes(), &body].concat())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Where its body lies once the record is written at `offset`.
    pub fn body_at(&self, offset: u64) -> Body {
        Body { offset: offset + HEAD_BYTES as u64, length: self.0.len() - HEAD_BYTES }
    }
}

/// The place of a record's body in its log.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    offset: u64,
    length: usize,
}

impl Body {
    /// Where the next record starts.
    pub fn end(self) -> u64 {
        self.offset + self.length as u64
    }

    pub fn read(self, log: &File) -> io::Result<Tagged> {
        let bytes = unpack(&self.packed(log)?).ok_or(io::ErrorKind::InvalidData)?;
        let stored: StoredTagged = decode(&bytes).ok_or(io::ErrorKind::InvalidData)?;
        Ok(stored.into_tagged())
    }

    fn packed(self, log: &File) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.length];
        log.read_exact_at(&mut bytes, self.offset)?;
        Ok(bytes)
    }
}

/// The text digest and body of the record at `offset`, unless it is cut off or damaged.
pub(crate) fn whole_record_at(log: &File, offset: u64, log_length: u64) -> Option<(u128, Body)> {
    let mut head = [0; HEAD_BYTES];
    log.read_exact_at(&mut head, offset).ok()?;
    let head: Head = decode(&head)?;
    if !(1..log_length).contains(&head.body_length) {
        return None;
    }
    let body = Body { offset: offset + HEAD_BYTES as u64, length: head.body_length as usize };
    let is_whole = xxh3_64(&body.packed(log).ok()?) == head.body_checksum;
    is_whole.then_some((head.text_digest, body))
}
