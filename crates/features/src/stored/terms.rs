//! A list of terms as it is stored.

use std::borrow::Cow;

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result};

use crate::terms::Terms;

#[derive(Encode, Decode)]
struct StoredTerms<'a> {
    bytes: Cow<'a, [u8]>,
    ends: Cow<'a, [u32]>,
}

impl Terms {
    pub fn to_block(&self) -> Block {
        Block::encode(&StoredTerms {
            bytes: Cow::Borrowed(&self.bytes),
            ends: Cow::Borrowed(&self.ends),
        })
    }

    pub fn read(artifact: &Artifact, section: &str, index: usize) -> Result<Self> {
        let StoredTerms { bytes, ends } = artifact.get(section, index)?;
        Ok(Self { bytes: bytes.into_owned(), ends: ends.into_owned() })
    }
}
