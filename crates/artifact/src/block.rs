//! The unit in which artifacts are written, checked and read.

use bincode::config::{Configuration, Fixint, Limit, LittleEndian};
use bincode::{BorrowDecode, Encode};

use crate::digest::Digest;

const BLOCK_LIMIT: usize = 16 << 30;
pub(crate) const BINCODE: Configuration<LittleEndian, Fixint, Limit<BLOCK_LIMIT>> =
    bincode::config::legacy().with_limit();

/// Encoded bytes with their checksum. Workers make blocks, so that the writer only writes.
#[derive(Clone)]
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

    pub fn digest(&self) -> Digest {
        self.digest
    }
}

/// Decodes bytes whose checksum held: bincode would allocate whatever a damaged length asks for.
/// The value may borrow from them.
pub fn decode<'a, T: BorrowDecode<'a, ()>>(bytes: &'a [u8]) -> Option<T> {
    let (value, _length) = bincode::borrow_decode_from_slice(bytes, BINCODE).ok()?;
    Some(value)
}
