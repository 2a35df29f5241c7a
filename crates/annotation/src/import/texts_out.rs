//! Writing a corpus's texts as files for a tagger.

use lexcat_corpus::{Corpus, text_digest};
use lexcat_output::{OutputFolder, Purpose, TextKind};

use crate::error::Result;

/// File systems allow 255 bytes, and taggers add endings of their own.
const LONGEST_STEM: usize = 200;
/// What a longer stem keeps, which leaves room for a digest of the whole id.
const KEPT_OF_LONG_STEM: usize = 160;

/// The kind of output that [`export_texts`] writes.
pub static TEXTS_FOR_TAGGER: TextKind = TextKind::new("a text for a tagger", Purpose::Copies);

/// Writes each document as a text file whose name [`import`](crate::import()) knows again.
pub fn export_texts(corpus: &Corpus, folder: &OutputFolder) -> Result<()> {
    let documents = &corpus.catalogue.documents;
    let name = |document: usize| file_stem(&documents[document].id) + ".txt";
    folder.check((0..documents.len()).map(name))?;
    let mut writer = folder.writer()?;
    let mut buffer = Vec::new();
    for block in 0..corpus.blocks() {
        for (document, text) in corpus.block_range(block).zip(corpus.texts(block, &mut buffer)?) {
            writer.write(&name(document), format!("{}\n", text.text).as_bytes())?;
        }
    }
    writer.finish();
    Ok(())
}

/// An id as a file name that every system accepts. Different ids give different names.
pub(super) fn file_stem(id: &str) -> String {
    let mut stem = String::new();
    for (at, byte) in id.bytes().enumerate() {
        let is_plain = byte.is_ascii_alphanumeric() || (at > 0 && b"-_.".contains(&byte));
        if is_plain {
            stem.push(char::from(byte));
        } else {
            stem.push_str(&format!("%{byte:02X}"));
        }
    }
    if stem.len() <= LONGEST_STEM {
        return stem;
    }
    format!("{}~{:032x}", &stem[..KEPT_OF_LONG_STEM], text_digest(id))
}
