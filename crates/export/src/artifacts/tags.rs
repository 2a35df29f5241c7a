//! Annotations as CoNLL-U, and a learned tagger's lexicon as tab-separated lines.

use std::io::Write;

use lexcat_annotation::{Annotations, Tagger, write_conllu};

use super::parts::write_parts;
use crate::error::{Error, Result};

pub(crate) fn write_annotations(annotations: &Annotations, out: &mut dyn Write) -> Result<()> {
    write_parts(0..annotations.blocks(), |block| conllu_of(annotations, block), out)
}

fn conllu_of(annotations: &Annotations, block: usize) -> Result<Vec<u8>> {
    let documents = annotations.documents(block)?;
    let mut lines = Vec::new();
    for ((id, _), tagged) in documents.iter().zip(annotations.block(block)?) {
        write_conllu(&mut lines, id, &tagged).map_err(Error::Write)?;
    }
    Ok(lines)
}

pub(crate) fn write_lexicon(tagger: &Tagger, out: &mut dyn Write) -> Result<()> {
    for (form, lemma, class) in tagger.readings() {
        writeln!(out, "{form}\t{lemma}\t{}", class.name()).map_err(Error::Write)?;
    }
    Ok(())
}
