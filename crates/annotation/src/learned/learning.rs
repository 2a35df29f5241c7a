//! Learning a tagger from a teacher's output, and saving it.

use std::path::PathBuf;

use lexcat_artifact::{Kind, Provenance, Save, Storage, Writer};
use lexcat_output::Output;

use super::agreement::Agreement;
use super::tagger::Tagger;
use super::teach::{split_off_every, teach};
use super::teacher::{HELD_OUT_EVERY, detect_language, read_teacher};
use crate::error::{Error, Result};
use crate::settings::AnnotateSettings;
use crate::stored::tagged::digest_of;
use crate::tagged::Tagged;

/// A new tagger, and how well it follows its teacher. [`Tagger::open`] reads what it saves.
pub struct LearnedTagger {
    pub tagger: Tagger,
    pub agreement: Agreement,
    provenance: Provenance,
}

/// Learns from tagged files or annotations. The agreement is that of a twin taught without the
/// held-out documents, on the teacher's own words.
pub fn learn(inputs: &[PathBuf], settings: &AnnotateSettings) -> Result<LearnedTagger> {
    let texts = read_teacher(inputs, settings)?;
    if texts.len() < 2 {
        return Err(Error::TooFewWords { input: inputs.first().cloned().unwrap_or_default() });
    }
    let language = settings.language_for(detect_language(&texts))?.map(str::to_owned);

    let all: Vec<&Tagged> = texts.iter().collect();
    let (held_out, rest) = split_off_every(HELD_OUT_EVERY, 0, &all);
    let (tagger, twin) = rayon::join(|| teach(&all, language.clone()), || teach(&rest, None));

    let agreement = Agreement {
        language,
        taught_words: texts.iter().map(Tagged::len).sum(),
        ..Agreement::of(&twin, &held_out)
    };
    let provenance = Provenance::default()
        .with_settings("annotate", settings)
        .with_input("teacher", digest_of(&texts));
    Ok(LearnedTagger { tagger, agreement, provenance })
}

impl Save for LearnedTagger {
    fn kind(&self) -> Kind {
        Kind::Tagger
    }

    fn save_to(&self, output: &Output) -> lexcat_artifact::Result<()> {
        let mut writer = Writer::new(&Storage::for_output(output), Kind::Tagger)?;
        writer.push(Tagger::SECTION, &self.tagger.to_block())?;
        writer.finish(&self.provenance, &self.agreement)?.save_to(output)
    }
}
