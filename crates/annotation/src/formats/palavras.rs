//! PALAVRAS: `form [lemma] <tags> CLASS features @function`.

use super::sink::Sink;
use super::tag_sets::from_palavras;
use crate::pos::Pos;
use crate::tagged::Word;

pub(super) fn parse_line(line: &str, sink: &mut Sink) -> Option<()> {
    // An indented line is a further reading of the word before.
    if line.starts_with(char::is_whitespace) && line.trim_start().starts_with('[') {
        return Some(());
    }
    let line = line.trim();
    let (written, mut rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    // `ALT` and one more word note a spelling that the parser corrected.
    while let Some(note) = rest.strip_prefix("ALT ") {
        (_, rest) = note.split_once(char::is_whitespace)?;
    }
    let (lemma, tags) = match lemma_and_tags(rest) {
        Some(reading) => reading,
        None if written.starts_with('$') && !rest.contains('\t') => ("", "PU"),
        None => return None,
    };
    let form = plain(written);
    // Paragraph signs are the parser's own.
    if form == "¶" {
        sink.end_sentence();
    } else if !form.trim().is_empty() {
        let (tag, pos) = class_among(tags);
        sink.add_word(Word { form: &form, lemma: &plain(lemma), tag, ..Word::default() }, pos);
    }
    Some(())
}

/// Splits `[lemma] tags`. A lemma is never empty, and may itself end in brackets.
fn lemma_and_tags(reading: &str) -> Option<(&str, &str)> {
    let rest = reading.trim_start().strip_prefix('[')?;
    let is_end = |at: usize| at > 0 && !rest[at + 1..].starts_with(']');
    let (end, _) = rest.match_indices(']').find(|&(at, _)| is_end(at))?;
    Some((&rest[..end], &rest[end + 1..]))
}

/// `$` starts punctuation, and `=` joins the words of a name.
fn plain(text: &str) -> String {
    match text.strip_prefix('$') {
        Some(sign) => sign.to_owned(),
        None => text.replace('=', " "),
    }
}

/// The tag that tells a word's class, and that class if it is known.
fn class_among(tags: &str) -> (&str, Option<Pos>) {
    // A second reading may follow the first.
    let tags = tags.split_whitespace().take_while(|tag| !tag.starts_with('['));
    let is_secondary = |tag: &str| tag.starts_with('<');

    let mut rest = tags.clone();
    while let Some(tag) = rest.next() {
        let Some(pos) = from_palavras(tag).filter(|_| !is_secondary(tag)) else { continue };
        // The 2005 paper prints PRP for a proper noun, which has a gender as no preposition does.
        let has_gender = matches!(rest.next(), Some("M" | "F" | "M/F"));
        return (tag, Some(if tag == "PRP" && has_gender { Pos::Propn } else { pos }));
    }
    let known_secondary = tags.clone().find(|tag| from_palavras(tag).is_some());
    let unknown_primary = tags.clone().find(|tag| !is_secondary(tag));
    let tag = known_secondary.or(unknown_primary).unwrap_or_default();
    (tag, from_palavras(tag))
}
