//! TreeTagger: form, tag and lemma.

use super::{Sink, columns};
use crate::{Word, pos};

pub(super) fn line(line: &str, sink: &mut Sink) -> Option<()> {
    let [form, tag, lemma] =
        columns::<3>(line, 2).filter(|[form, tag, _]| !form.is_empty() && !tag.is_empty())?;
    let lemma = match lemma {
        "<unknown>" | "@card@" | "@ord@" => form,
        // Of several candidates the first is as good as any.
        _ => lemma.split('|').next().unwrap_or_default(),
    };
    sink.word(Word { form, lemma, tag, ..Word::default() }, pos::from_treetagger(tag, lemma));
    sink.starts_sentence |= matches!(tag, "SENT" | "$." | "Fp");
    Some(())
}
