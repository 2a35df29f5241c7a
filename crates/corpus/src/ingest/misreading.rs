//! Noticing labels and texts that cannot be what was meant.

use foldhash::{HashMap, HashSet};

use super::labelling::Labelling;
use super::spellings::Spellings;
use crate::address::is_address;
use crate::error::{Error, Result};
use crate::place::Place;
use crate::read::fields::label_cell::between_hashes;
use crate::record::Record;
use crate::settings::IngestSettings;

/// In UTF-8: `Ã` and the first byte of a character from U+0080 to U+00BF. That is what an accented
/// letter becomes when its bytes are read as Windows-1252.
const TWICE_ENCODED: &[u8] = b"\xc3\x83\xc2";

/// Fails at a label that still has the brackets and quotes of a list. Corpora have been through this.
pub(super) fn ensure_no_lists(
    labellings: &[Labelling],
    spellings: &Spellings,
    settings: &IngestSettings,
) -> Result<()> {
    if settings.literal_labels {
        return Ok(());
    }
    let texts = spellings.texts();
    let is_list: Vec<bool> = texts.iter().map(|label| has_list_syntax(label)).collect();
    for labelling in labellings.iter().filter(|it| !it.input.is_corpus) {
        if let Some(&list) = labelling.labels.iter().find(|&&label| is_list[label as usize]) {
            let label = texts[list as usize].to_owned();
            return Err(Error::ListAsLabel { file: labelling.file.clone(), label });
        }
    }
    Ok(())
}

fn has_list_syntax(label: &str) -> bool {
    let label = label.trim();
    let is_bracketed_list = label.starts_with('[') && label.ends_with(']') && label.contains(',');
    is_bracketed_list
        || ["['", "[\"", "{'", "{\"", "c(\"", "array(["]
            .iter()
            .any(|start| label.starts_with(start))
        || ["']", "\"]"].iter().any(|end| label.ends_with(end))
}

/// doccano joins the labels of a cell with `#`, which a label may also have as its own.
pub(super) fn part_at_hashes(
    labellings: &mut [Labelling],
    spellings: &mut Spellings,
    settings: &IngestSettings,
) -> Result<()> {
    if settings.label_separator.is_some() {
        return Ok(());
    }
    let texts = spellings.texts();
    let mut joined = HashMap::<u32, Vec<String>>::default();
    let mut first = None;
    for labelling in labellings.iter().filter(|labelling| labelling.is_row) {
        for &label in &labelling.labels {
            let text = texts[label as usize];
            if text.contains('#') && !is_address(text) && between_hashes(text).count() > 1 {
                joined
                    .entry(label)
                    .or_insert_with(|| between_hashes(text).map(Into::into).collect());
                first.get_or_insert_with(|| (labelling.file.clone(), text.to_owned()));
            }
        }
    }
    let Some((file, label)) = first else { return Ok(()) };
    let alone: HashSet<&str> = texts.iter().copied().collect();
    let has_part_alone = joined.values().flatten().any(|part| alone.contains(part.as_str()));
    let is_in_a_name = texts.iter().any(|text| text.ends_with('#') || text.contains("##"));
    if is_in_a_name || !has_part_alone {
        return Err(Error::AmbiguousHash { file, label });
    }
    log::info!("{file}: '#' parts the labels of a cell such as '{label}', as doccano writes them");
    for labelling in labellings.iter_mut().filter(|labelling| labelling.is_row) {
        for label in std::mem::take(&mut labelling.labels) {
            match joined.get(&label) {
                Some(parts) => {
                    labelling.labels.extend(parts.iter().map(|it| spellings.number(it.clone())))
                }
                None => labelling.labels.push(label),
            }
        }
    }
    Ok(())
}

/// The records with text such as `petiÃ§Ã£o`.
#[derive(Default)]
pub(super) struct TwiceEncoded {
    records: usize,
    first: Option<Place>,
}

impl TwiceEncoded {
    pub fn look_at(&mut self, record: &Record, place: &Place) {
        let mut texts = [&record.text].into_iter().chain(record.labels.iter().flatten());
        if texts.any(|text| is_twice_encoded(text.as_bytes())) {
            self.records += 1;
            self.first.get_or_insert_with(|| place.clone());
        }
    }

    pub fn warn(&self) {
        if let Some(first) = &self.first {
            log::warn!(
                "{} records were encoded twice, as in 'Ã§' for 'ç', first {first}; their accented words and labels match no others, so export them again as UTF-8",
                self.records
            );
        }
    }
}

/// In capitals, `Ã` may well stand before `»`.
fn is_twice_encoded(text: &[u8]) -> bool {
    let follows_small_letter = |at: usize| at > 0 && text[at - 1].is_ascii_lowercase();
    memchr::memmem::find_iter(text, TWICE_ENCODED).any(follows_small_letter)
}
