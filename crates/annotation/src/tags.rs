//! Tags for any text, wherever they come from.

use foldhash::HashMap;
use lexcat_corpus::text_digest;

use crate::annotations::Annotations;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::learned::tagger::Tagger;
use crate::tagged::Tagged;

/// A learned tagger, which tags any text, or what another tagger made of certain texts.
pub struct Tags {
    /// For messages and the record: `learned`, `imported`, `spacy`, `frog` or `command`.
    pub source: String,
    origin: Origin,
}

enum Origin {
    Learned(Box<Tagger>),
    Cache(Cache),
    /// `places` has each text's place by its digest.
    Annotations {
        annotations: Box<Annotations>,
        places: HashMap<u128, TextPlace>,
    },
}

#[derive(Clone, Copy)]
struct TextPlace {
    block: usize,
    index: usize,
}

impl From<Tagger> for Tags {
    fn from(tagger: Tagger) -> Self {
        Self { source: "learned".into(), origin: Origin::Learned(Box::new(tagger)) }
    }
}

impl Tags {
    /// The source of tags that were read from files, whose tagger is unknown.
    pub const IMPORTED: &str = "imported";

    pub fn from_annotations(annotations: Annotations) -> Result<Self> {
        let mut places = HashMap::default();
        for block in 0..annotations.blocks() {
            for (index, (_id, digest)) in annotations.documents(block)?.into_iter().enumerate() {
                places.insert(digest, TextPlace { block, index });
            }
        }
        Ok(Self {
            source: annotations.summary.source.clone(),
            origin: Origin::Annotations { annotations: Box::new(annotations), places },
        })
    }

    pub(crate) fn from_cache(source: &str, cache: Cache) -> Self {
        Self { source: source.to_owned(), origin: Origin::Cache(cache) }
    }

    pub(crate) fn learned_tagger(&self) -> Option<&Tagger> {
        match &self.origin {
            Origin::Learned(tagger) => Some(tagger),
            _ => None,
        }
    }

    /// A reader for one thread.
    pub fn lookup(&self) -> Lookup<'_> {
        Lookup { tags: self, held_block: None, held_texts: Vec::new() }
    }
}

/// Gives one thread the [`Tags`] of one text after another.
pub struct Lookup<'a> {
    tags: &'a Tags,
    /// The block of annotations last read, as neighbours are asked for together.
    held_block: Option<usize>,
    held_texts: Vec<Tagged>,
}

impl Lookup<'_> {
    /// The tags of a text. `id` only names it in an error.
    pub fn of(&mut self, id: &str, text: &str) -> Result<Tagged> {
        match &self.tags.origin {
            Origin::Learned(tagger) => Ok(tagger.tag(text)),
            Origin::Cache(cache) => {
                let tagged = cache.get(text_digest(text))?;
                tagged.ok_or_else(|| Error::TextChanged { id: id.to_owned() })
            }
            Origin::Annotations { annotations, places } => match places.get(&text_digest(text)) {
                Some(&place) => self.read(annotations, place),
                None => Err(Error::NoTagsForText {
                    annotations: annotations.artifact.name.clone(),
                    id: id.to_owned(),
                }),
            },
        }
    }

    fn read(&mut self, annotations: &Annotations, place: TextPlace) -> Result<Tagged> {
        if self.held_block != Some(place.block) {
            self.held_texts = annotations.block(place.block)?;
            self.held_block = Some(place.block);
        }
        Ok(self.held_texts[place.index].clone())
    }
}
