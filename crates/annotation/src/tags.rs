//! Tags for any text, wherever they come from.

use anyhow::{Context, Result};
use lexcat_corpus::text_digest;

use crate::store::Store;
use crate::{Annotations, Tagged, Tagger};

pub struct Tags {
    /// For messages and the record: `learned`, `imported`, `spacy`, `frog` or `command`.
    pub source: String,
    pub(crate) origin: Origin,
}

pub(crate) enum Origin {
    Learned(Box<Tagger>),
    Store(Store),
    Annotations(Box<Annotations>, foldhash::HashMap<u128, (usize, usize)>),
}

impl From<Tagger> for Tags {
    fn from(tagger: Tagger) -> Self {
        Self { source: "learned".into(), origin: Origin::Learned(Box::new(tagger)) }
    }
}

impl Tags {
    pub fn from_annotations(annotations: Annotations) -> Result<Self> {
        let places = annotations.places()?;
        Ok(Self {
            source: annotations.summary.source.clone(),
            origin: Origin::Annotations(Box::new(annotations), places),
        })
    }

    /// A reader for one thread.
    pub fn lookup(&self) -> Lookup<'_> {
        Lookup { tags: self, block: None }
    }
}

pub struct Lookup<'a> {
    tags: &'a Tags,
    /// The block of annotations last read, as neighbours are asked for together.
    block: Option<(usize, Vec<Tagged>)>,
}

impl Lookup<'_> {
    pub fn of(&mut self, id: &str, text: &str) -> Result<Tagged> {
        match &self.tags.origin {
            Origin::Learned(tagger) => Ok(tagger.tag(text)),
            Origin::Store(store) => store.get(text_digest(text))?.with_context(|| {
                format!("{id} changed while it was being tagged; run the command again")
            }),
            Origin::Annotations(annotations, places) => {
                let &(block, at) = places.get(&text_digest(text)).with_context(|| {
                    format!("{} has no tags for the text of {id}; annotate these documents, or give --tagger", annotations.artifact.path.display())
                })?;
                let held = self.block.take().filter(|(held, _)| *held == block);
                let (_, texts) = self.block.insert(
                    held.map_or_else(|| annotations.block(block).map(|texts| (block, texts)), Ok)?,
                );
                Ok(texts[at].clone())
            }
        }
    }
}
