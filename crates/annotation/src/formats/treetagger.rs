//! TreeTagger: form, tag and perhaps a lemma.

use super::columns::columns;
use super::sink::Sink;
use super::tag_sets::from_treetagger;
use crate::tagged::Word;

pub(super) fn parse_line(line: &str, sink: &mut Sink) -> Option<()> {
    let [form, tag, lemma] = columns(line, 2)?;
    if form.is_empty() || tag.is_empty() {
        return None;
    }
    let lemma = match lemma {
        "<unknown>" | "@card@" | "@ord@" => form,
        // Of several candidates the first is as good as any.
        _ => lemma.split('|').next().unwrap_or_default(),
    };
    sink.add_word(Word { form, lemma, tag, ..Word::default() }, from_treetagger(tag, lemma));
    if matches!(tag, "SENT" | "$." | "Fp") {
        sink.end_sentence();
    }
    Some(())
}
