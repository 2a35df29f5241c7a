//! Frog's columns: number, form, lemma, morphemes, tag, confidence, entity, chunk and so on.

use super::columns::columns;
use super::sink::Sink;
use super::tag_sets::from_cgn;
use crate::tagged::Word;

/// The columns after the confidence depend on which of Frog's modules ran.
const LEAST_COLUMNS: usize = 6;
const MOST_COLUMNS: usize = 16;
/// Where Frog may add a column with the kind of compound, before the tag.
const COMPOUND: usize = 4;

pub(super) fn parse_line(line: &str, sink: &mut Sink) -> Option<()> {
    let mut columns = columns::<MOST_COLUMNS>(line, LEAST_COLUMNS)?;
    if columns[COMPOUND] == "0" || columns[COMPOUND].contains("-compound") {
        columns[COMPOUND..].rotate_left(1);
    }
    let [number, form, lemma, _, tag, confidence, _, eighth, ninth, ..] = columns;
    if number.parse::<u32>().is_err() || confidence.parse::<f32>().is_err() {
        return None;
    }
    // Frog 0.20 puts the chunk one column later when it skips named entities.
    let chunk = [eighth, ninth].into_iter().find(|column| column.starts_with(['B', 'I', 'O']));
    let whole = Word { form, lemma, tag, chunk: chunk.unwrap_or_default(), ..Word::default() };
    match words_of_phrase(&whole) {
        Some(words) => words.into_iter().for_each(|word| add(word, sink)),
        None => add(whole, sink),
    }
    Some(())
}

fn add(word: Word, sink: &mut Sink) {
    let pos = from_cgn(word.tag);
    sink.add_word(word, pos);
}

/// A name or a fixed phrase has its words joined by underscores in every column.
fn words_of_phrase<'a>(phrase: &Word<'a>) -> Option<Vec<Word<'a>>> {
    let tags: Vec<&str> = phrase.tag.split_inclusive(")_").collect();
    if tags.len() < 2 {
        return None;
    }
    let split = |column: &'a str| {
        let parts: Vec<&str> = column.split('_').collect();
        (parts.len() == tags.len()).then_some(parts)
    };
    let blanks = || vec![""; tags.len()];
    let forms = split(phrase.form)?;
    let lemmas = split(phrase.lemma).unwrap_or_else(blanks);
    let chunks = split(phrase.chunk).unwrap_or_else(blanks);
    let word = |at: usize| Word {
        form: forms[at],
        lemma: lemmas[at],
        tag: tags[at].trim_end_matches('_'),
        chunk: chunks[at],
        ..Word::default()
    };
    Some((0..tags.len()).map(word).collect())
}
