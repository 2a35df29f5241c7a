//! A weigher as it is stored. A variant is stored as its place, so new ones go last.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result};

use crate::vectors::weighting::{Idf, Normalise, Tf, Weigher, Weighting};

#[derive(Encode, Decode)]
struct StoredWeigher<Numbers = Vec<f32>> {
    tf: StoredTf,
    idf: StoredIdf,
    normalise: StoredNormalise,
    idf_by_column: Numbers,
    mean_lengths: Numbers,
}

impl Weigher {
    pub fn to_block(&self) -> Block {
        Block::encode(&StoredWeigher {
            tf: self.weighting.tf.into(),
            idf: self.weighting.idf.into(),
            normalise: self.weighting.normalise.into(),
            idf_by_column: &self.idf,
            mean_lengths: &self.mean_lengths,
        })
    }

    pub fn read(artifact: &Artifact, section: &str) -> Result<Self> {
        let stored: StoredWeigher = artifact.get(section, 0)?;
        Ok(Self {
            weighting: Weighting {
                tf: stored.tf.into(),
                idf: stored.idf.into(),
                normalise: stored.normalise.into(),
            },
            idf: stored.idf_by_column,
            mean_lengths: stored.mean_lengths,
        })
    }
}

#[derive(Encode, Decode)]
enum StoredTf {
    Raw,
    Binary,
    Log,
    Bm25,
}

impl From<Tf> for StoredTf {
    fn from(tf: Tf) -> Self {
        match tf {
            Tf::Raw => Self::Raw,
            Tf::Binary => Self::Binary,
            Tf::Log => Self::Log,
            Tf::Bm25 => Self::Bm25,
        }
    }
}

impl From<StoredTf> for Tf {
    fn from(stored: StoredTf) -> Self {
        match stored {
            StoredTf::Raw => Self::Raw,
            StoredTf::Binary => Self::Binary,
            StoredTf::Log => Self::Log,
            StoredTf::Bm25 => Self::Bm25,
        }
    }
}

#[derive(Encode, Decode)]
enum StoredIdf {
    None,
    Smooth,
    Plain,
    Bm25,
}

impl From<Idf> for StoredIdf {
    fn from(idf: Idf) -> Self {
        match idf {
            Idf::None => Self::None,
            Idf::Smooth => Self::Smooth,
            Idf::Plain => Self::Plain,
            Idf::Bm25 => Self::Bm25,
        }
    }
}

impl From<StoredIdf> for Idf {
    fn from(stored: StoredIdf) -> Self {
        match stored {
            StoredIdf::None => Self::None,
            StoredIdf::Smooth => Self::Smooth,
            StoredIdf::Plain => Self::Plain,
            StoredIdf::Bm25 => Self::Bm25,
        }
    }
}

#[derive(Encode, Decode)]
enum StoredNormalise {
    None,
    Row,
    Family,
}

impl From<Normalise> for StoredNormalise {
    fn from(normalise: Normalise) -> Self {
        match normalise {
            Normalise::None => Self::None,
            Normalise::Row => Self::Row,
            Normalise::Family => Self::Family,
        }
    }
}

impl From<StoredNormalise> for Normalise {
    fn from(stored: StoredNormalise) -> Self {
        match stored {
            StoredNormalise::None => Self::None,
            StoredNormalise::Row => Self::Row,
            StoredNormalise::Family => Self::Family,
        }
    }
}
