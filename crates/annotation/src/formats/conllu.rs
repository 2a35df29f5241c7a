//! CoNLL-U, in and out.

use std::io::{self, Write};

use super::columns::columns;
use super::sink::{Contraction, Sink};
use super::tag_sets::{from_cgn, from_treetagger};
use crate::pos::Pos;
use crate::tagged::{Tagged, Word};

const COLUMNS: usize = 10;
/// Stands in a column that has no value.
const BLANK: &str = "_";
/// Starts the note in the last column that holds a word's chunk.
const CHUNK_NOTE: &str = "Chunk=";

pub(super) fn parse_line(line: &str, sink: &mut Sink) -> Option<()> {
    let [id, form, lemma, class, tag, .., notes] = columns::<COLUMNS>(line, COLUMNS)?;
    // An id such as 3-4 announces a contraction of those words.
    if let Some((first, last)) = id.split_once('-') {
        let later_words = last.parse::<usize>().ok()?.checked_sub(first.parse().ok()?)?;
        let words_to_come = later_words.checked_add(1)?;
        sink.contraction = Contraction { form: form.to_owned(), words_to_come };
        return Some(());
    }
    // An id such as 8.1 stands for a word that is understood but not written.
    if id.parse::<u32>().is_err() {
        return id.parse::<f32>().is_ok().then_some(());
    }
    // Dutch treebanks mark the parts of a compound's lemma.
    let is_compound = lemma.contains('_') && !form.contains('_');
    let compound = is_compound.then(|| lemma.replace('_', ""));
    let tag = if tag == BLANK { class } else { tag };
    let contraction = std::mem::take(&mut sink.contraction.form);
    let word = Word {
        form,
        lemma: compound.as_deref().unwrap_or(lemma),
        tag,
        chunk: notes.split('|').find_map(|note| note.strip_prefix(CHUNK_NOTE)).unwrap_or_default(),
        is_joined: contraction.is_empty() && sink.contraction.words_to_come > 0,
        contraction: &contraction,
        ..Word::default()
    };
    sink.contraction.words_to_come = sink.contraction.words_to_come.saturating_sub(1);
    sink.add_word(word, pos_of(class, tag, lemma));
    Some(())
}

/// A tagger that gives no universal class may still give a known tag of its own.
fn pos_of(class: &str, tag: &str, lemma: &str) -> Option<Pos> {
    // spaCy's class for white space.
    if class == "SPACE" {
        return Some(Pos::X);
    }
    Pos::from_name(class).or_else(|| from_cgn(tag)).or_else(|| from_treetagger(tag, lemma))
}

/// Writes one document.
pub fn write_conllu(out: &mut impl Write, id: &str, tagged: &Tagged) -> io::Result<()> {
    writeln!(out, "# newdoc id = {}", id.replace(['\n', '\r'], " "))?;
    let words: Vec<Word> = tagged.words().collect();
    for sentence in words.chunk_by(|_, next| !next.starts_sentence) {
        write_sentence(out, sentence)?;
    }
    Ok(())
}

fn write_sentence(out: &mut impl Write, sentence: &[Word]) -> io::Result<()> {
    for (at, word) in sentence.iter().enumerate() {
        let Word { form, lemma, chunk, contraction, .. } = word;
        let number = at + 1;
        if !contraction.is_empty() {
            let later_words = sentence[at + 1..].iter().take_while(|word| word.is_joined);
            let last = number + later_words.count();
            writeln!(out, "{number}-{last}\t{contraction}\t_\t_\t_\t_\t_\t_\t_\t_")?;
        }
        let class = word.pos.name();
        let tag = if word.tag.is_empty() { BLANK } else { word.tag };
        let note = if chunk.is_empty() { BLANK } else { CHUNK_NOTE };
        writeln!(out, "{number}\t{form}\t{lemma}\t{class}\t{tag}\t_\t_\t_\t_\t{note}{chunk}")?;
    }
    writeln!(out)
}
