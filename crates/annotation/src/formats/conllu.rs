//! CoNLL-U, in and out.

use std::io::{self, Write};

use super::{Sink, columns};
use crate::{Pos, Tagged, Word, pos};

pub(super) fn line(line: &str, sink: &mut Sink) -> Option<()> {
    let [id, form, lemma, class, tag, .., misc] = columns::<10>(line, 10)?;
    if let Some((first, last)) = id.split_once('-') {
        sink.contraction = (
            form.to_owned(),
            last.parse::<usize>().ok()?.checked_sub(first.parse().ok()?)?.checked_add(1)?,
        );
        return Some(());
    }
    // An id such as 8.1 stands for a word that is understood but not written.
    if id.parse::<u32>().is_err() {
        return id.parse::<f32>().ok().map(drop);
    }
    // Dutch treebanks mark the parts of a compound's lemma.
    let whole = (lemma.contains('_') && !form.contains('_')).then(|| lemma.replace('_', ""));
    let tag = if tag == "_" { class } else { tag };
    let contraction = std::mem::take(&mut sink.contraction.0);
    let word = Word {
        form,
        lemma: whole.as_deref().unwrap_or(lemma),
        tag,
        chunk: misc.split('|').find_map(|note| note.strip_prefix("Chunk=")).unwrap_or_default(),
        is_joined: contraction.is_empty() && sink.contraction.1 > 0,
        contraction: &contraction,
        ..Word::default()
    };
    sink.contraction.1 = sink.contraction.1.saturating_sub(1);
    let pos = match class {
        // spaCy's class for white space.
        "SPACE" => Some(Pos::X),
        _ => Pos::from_name(class)
            .or_else(|| pos::from_cgn(tag))
            .or_else(|| pos::from_treetagger(tag, lemma)),
    };
    sink.word(word, pos);
    Some(())
}

pub fn write_conllu(out: &mut impl Write, id: &str, tagged: &Tagged) -> io::Result<()> {
    writeln!(out, "# newdoc id = {}", id.replace(['\n', '\r'], " "))?;
    let words: Vec<Word> = tagged.words().collect();
    for sentence in words.chunk_by(|_, next| !next.starts_sentence) {
        for (at, word) in sentence.iter().enumerate() {
            let Word { form, lemma, chunk, contraction, .. } = word;
            if !contraction.is_empty() {
                let later = sentence[at + 1..].iter().take_while(|word| word.is_joined).count();
                writeln!(
                    out,
                    "{}-{}\t{contraction}\t_\t_\t_\t_\t_\t_\t_\t_",
                    at + 1,
                    at + 1 + later
                )?;
            }
            let tag = if word.tag.is_empty() { "_" } else { word.tag };
            let note = if chunk.is_empty() { "_" } else { "Chunk=" };
            writeln!(
                out,
                "{}\t{form}\t{lemma}\t{}\t{tag}\t_\t_\t_\t_\t{note}{chunk}",
                at + 1,
                word.pos.name()
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}
