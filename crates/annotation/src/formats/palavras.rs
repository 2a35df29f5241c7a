//! PALAVRAS: `form [lemma] <tags> CLASS features @function`.

use super::Sink;
use crate::{Pos, Word, pos};

pub(super) fn line(line: &str, sink: &mut Sink) -> Option<()> {
    // An indented line is a further reading of the word before.
    if line.starts_with(char::is_whitespace) && line.trim_start().starts_with('[') {
        return Some(());
    }
    let line = line.trim();
    let (written, mut rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    // `ALT` and one more word note a spelling that the parser corrected.
    while let Some(note) = rest.strip_prefix("ALT ") {
        rest = note.split_once(char::is_whitespace)?.1;
    }
    let reading = rest.trim_start().strip_prefix('[').and_then(|rest| {
        let end = rest
            .char_indices()
            .skip(1)
            .find(|&(at, c)| c == ']' && !rest[at + 1..].starts_with(']'))?
            .0;
        Some((&rest[..end], &rest[end + 1..]))
    });
    let (lemma, rest) = match reading {
        Some(reading) => reading,
        None if written.starts_with('$') && !rest.contains('\t') => ("", "PU"),
        None => return None,
    };
    // `$` starts punctuation, and `=` joins the words of a name.
    let [form, lemma] = [written, lemma].map(|text| match text.strip_prefix('$') {
        Some(sign) => sign.to_owned(),
        None => text.replace('=', " "),
    });
    // A second reading may follow the first. Paragraph signs are the parser's own.
    let mut tags = rest.split_whitespace().take_while(|tag| !tag.starts_with('['));
    if form.trim().is_empty() || form == "¶" {
        sink.starts_sentence |= form == "¶";
        return Some(());
    }
    let secondary =
        tags.clone().find(|tag| tag.starts_with('<') && pos::from_palavras(tag).is_some());
    let first = tags.clone().find(|tag| !tag.starts_with('<'));
    let tag = tags
        .find(|tag| !tag.starts_with('<') && pos::from_palavras(tag).is_some())
        .or(secondary)
        .or(first)
        .unwrap_or_default();
    // The 2005 paper prints PRP for a proper noun, which has a gender as no preposition does.
    let has_gender = matches!(tags.next(), Some("M" | "F" | "M/F"));
    let pos = if tag == "PRP" && has_gender { Some(Pos::Propn) } else { pos::from_palavras(tag) };
    sink.word(Word { form: &form, lemma: &lemma, tag, ..Word::default() }, pos);
    Some(())
}
