//! Frog's columns: number, form, lemma, morphemes, tag, confidence, entity, chunk and so on.

use super::{Sink, columns};
use crate::{Word, pos};

pub(super) fn line(line: &str, sink: &mut Sink) -> Option<()> {
    let [number, form, lemma, _, tag, confidence, _, eighth, ninth, ..] = columns::<16>(line, 6)?;
    // Frog 0.20 puts the chunk one column later when it skips named entities.
    let chunk = [eighth, ninth]
        .into_iter()
        .find(|column| column.starts_with(['B', 'I', 'O']))
        .unwrap_or_default();
    number.parse::<u32>().ok().zip(confidence.parse::<f32>().ok())?;
    // A name or a fixed phrase has its words joined by underscores in every column.
    let tags: Vec<&str> = tag.split_inclusive(")_").map(|tag| tag.trim_end_matches('_')).collect();
    let parts = |column| {
        Some(str::split(column, '_').collect::<Vec<_>>()).filter(|parts| parts.len() == tags.len())
    };
    let Some(forms) = parts(form).filter(|_| tags.len() > 1) else {
        sink.word(Word { form, lemma, tag, chunk, ..Word::default() }, pos::from_cgn(tag));
        return Some(());
    };
    let (lemmas, chunks) = (parts(lemma), parts(chunk));
    for (at, (&form, &tag)) in forms.iter().zip(&tags).enumerate() {
        let [lemma, chunk] =
            [&lemmas, &chunks].map(|parts| parts.as_ref().map_or("", |parts| parts[at]));
        sink.word(Word { form, lemma, tag, chunk, ..Word::default() }, pos::from_cgn(tag));
    }
    Some(())
}
