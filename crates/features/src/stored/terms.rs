//! A list of terms as it is stored.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result};

use crate::terms::Terms;

#[derive(Encode, Decode)]
struct StoredTerms<Bytes = Vec<u8>, Numbers = Vec<u32>> {
    bytes: Bytes,
    ends: Numbers,
}

impl Terms {
    pub fn to_block(&self) -> Block {
        Block::encode(&StoredTerms { bytes: &self.bytes, ends: &self.ends })
    }

    pub fn read(artifact: &Artifact, section: &str, index: usize) -> Result<Self> {
        let StoredTerms { bytes, ends }: StoredTerms = artifact.get(section, index)?;
        Ok(Self { bytes, ends })
    }
}
