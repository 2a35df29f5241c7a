//! Languages, named by their two-letter codes where they have stop lists or stemmers.

use std::collections::BTreeMap;

use whatlang::Lang;

use crate::error::{Error, Result};

struct Language {
    code: &'static str,
    /// The three letters by which the detector knows it.
    long_code: &'static str,
    name: &'static str,
}

const fn language(code: &'static str, long_code: &'static str, name: &'static str) -> Language {
    Language { code, long_code, name }
}

const LANGUAGES: &[Language] = &[
    language("sq", "sqi", "albanian"),
    language("ar", "ara", "arabic"),
    language("az", "aze", "azerbaijani"),
    language("eu", "eus", "basque"),
    language("be", "bel", "belarusian"),
    language("bn", "ben", "bengali"),
    language("ca", "cat", "catalan"),
    language("zh", "cmn", "chinese"),
    language("da", "dan", "danish"),
    language("nl", "nld", "dutch"),
    language("en", "eng", "english"),
    language("fi", "fin", "finnish"),
    language("fr", "fra", "french"),
    language("de", "deu", "german"),
    language("el", "ell", "greek"),
    language("he", "heb", "hebrew"),
    language("hinglish", "hinglish", "hinglish"),
    language("hu", "hun", "hungarian"),
    language("id", "ind", "indonesian"),
    language("it", "ita", "italian"),
    language("kk", "kaz", "kazakh"),
    language("ne", "nep", "nepali"),
    language("no", "nob", "norwegian"),
    language("pt", "por", "portuguese"),
    language("ro", "ron", "romanian"),
    language("ru", "rus", "russian"),
    language("sl", "slv", "slovenian"),
    language("es", "spa", "spanish"),
    language("sv", "swe", "swedish"),
    language("tg", "tgk", "tajik"),
    language("ta", "tam", "tamil"),
    language("tr", "tur", "turkish"),
    language("uz", "uzb", "uzbek"),
];

fn listed(spelling: &str) -> Option<&'static Language> {
    LANGUAGES.iter().find(|language| {
        let spellings = [language.code, language.long_code, language.name];
        spellings.iter().any(|known| known.eq_ignore_ascii_case(spelling))
    })
}

/// The code of a language given by code or by English name.
pub fn code(language: &str) -> Result<&'static str> {
    if let Some(listed) = listed(language) {
        return Ok(listed.code);
    }
    match Lang::from_code(language) {
        Some(detectable) => Ok(detectable.code()),
        None => Err(Error::UnknownLanguage(language.to_owned())),
    }
}

/// The English name, or else the code itself.
pub fn name(code: &str) -> &str {
    listed(code).map_or(code, |language| language.name)
}

/// `None` if the text is too short or too mixed to tell.
pub fn detect(text: &str) -> Option<&'static str> {
    let detected = whatlang::detect(text).filter(whatlang::Info::is_reliable)?;
    code(detected.lang().code()).ok()
}

/// Passages from a few texts spread over a corpus, enough to tell its language.
#[derive(Default)]
pub struct Sample {
    by_digest: BTreeMap<u128, String>,
}

impl Sample {
    /// Together some kilobytes: plenty for the detector, and no single text decides.
    const PASSAGES: usize = 24;
    const PASSAGE_BYTES: usize = 300;

    /// Keeps the texts with the lowest digests: a fair draw that needs no random state.
    pub fn offer(&mut self, digest: u128, text: &str) {
        let has_room = self.by_digest.len() < Self::PASSAGES;
        let is_lower = self.by_digest.last_key_value().is_some_and(|(last, _)| digest < *last);
        if !has_room && !is_lower {
            return;
        }
        let start = text.ceil_char_boundary(text.len().saturating_sub(Self::PASSAGE_BYTES) / 2);
        let end = text.floor_char_boundary(start + Self::PASSAGE_BYTES);
        self.by_digest.insert(digest, text[start..end].to_owned());
        if self.by_digest.len() > Self::PASSAGES {
            self.by_digest.pop_last();
        }
    }

    /// `None` if the passages do not tell.
    pub fn language(self) -> Option<&'static str> {
        let passages: Vec<String> = self.by_digest.into_values().collect();
        detect(&passages.join(" "))
    }
}
