//! A corpus as JSON Lines, or as texts for a tagger.

use std::io::Write;

use lexcat_annotation::with_end_mark;
use lexcat_corpus::{Catalogue, Corpus, DocumentInfo, Section};
use serde::Serialize;

use super::parts::write_parts;
use crate::error::{Error, Result};
use crate::json;

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    text: &'a str,
    labels: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label_ids: Option<Vec<Option<&'a str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    split: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sections: Vec<Section>,
}

pub(crate) fn write(corpus: &Corpus, out: &mut dyn Write) -> Result<()> {
    write_parts(0..corpus.blocks(), |block| lines_of(corpus, block), out)
}

fn lines_of(corpus: &Corpus, block: usize) -> Result<Vec<u8>> {
    let documents = &corpus.catalogue.documents[corpus.block_range(block)];
    let mut buffer = Vec::new();
    let texts = corpus.texts(block, &mut buffer)?;
    let mut lines = Vec::new();
    for (document, text) in documents.iter().zip(texts) {
        let line = Line {
            id: &document.id,
            text: text.text,
            labels: corpus.catalogue.label_names(document),
            label_ids: ids_of(document, &corpus.catalogue),
            date: document.date.map(|date| date.to_string()),
            group: corpus.catalogue.group_name(document),
            split: document.part.map(|part| part.to_string()),
            sections: text.sections,
        };
        json::push_line(&mut lines, &line);
    }
    Ok(lines)
}

/// `None` without a vocabulary, or for an unlabelled document.
fn ids_of<'a>(document: &DocumentInfo, catalogue: &'a Catalogue) -> Option<Vec<Option<&'a str>>> {
    let concepts = catalogue.concepts.as_ref()?;
    Some(document.labels.as_ref()?.iter().map(|&label| concepts.id_of(label)).collect())
}

pub(crate) fn write_texts(corpus: &Corpus, out: &mut dyn Write) -> Result<()> {
    corpus.for_each_text(|_, text| {
        out.write_all(with_end_mark(text.text).as_bytes()).map_err(Error::Write)
    })
}
