//! Languages, named by their two-letter codes where they have stop lists or stemmers.

use anyhow::Context;
use whatlang::Lang;

/// Each language's two-letter code, three-letter code and English name.
const LANGUAGES: &str = "sq sqi albanian,ar ara arabic,az aze azerbaijani,eu eus basque,\
be bel belarusian,bn ben bengali,ca cat catalan,zh cmn chinese,da dan danish,nl nld dutch,\
en eng english,fi fin finnish,fr fra french,de deu german,el ell greek,he heb hebrew,\
hinglish hinglish hinglish,hu hun hungarian,id ind indonesian,it ita italian,kk kaz kazakh,\
ne nep nepali,no nob norwegian,pt por portuguese,ro ron romanian,ru rus russian,sl slv slovenian,\
es spa spanish,sv swe swedish,tg tgk tajik,ta tam tamil,tr tur turkish,uz uzb uzbek";

fn spellings(language: &str) -> Option<std::str::Split<'static, char>> {
    let mut all = LANGUAGES.split(',').map(|line| line.split(' '));
    all.find(|names| names.clone().any(|name| name.eq_ignore_ascii_case(language)))
}

/// The code of a language given by code or by English name.
pub fn code(language: &str) -> crate::Result<&'static str> {
    let listed = spellings(language).and_then(|mut names| names.next());
    Ok(listed.or_else(|| Lang::from_code(language).map(|lang| lang.code())).with_context(|| {
        format!(
            "'{language}' is not a known language; write a code or a name, such as nl or portuguese"
        )
    })?)
}

pub fn name(code: &str) -> &str {
    spellings(code).and_then(Iterator::last).unwrap_or(code)
}

/// `None` if the text is too short or too mixed to tell.
pub fn detect(text: &str) -> Option<&'static str> {
    code(whatlang::detect(text).filter(whatlang::Info::is_reliable)?.lang().code()).ok()
}

/// Passages from a few texts spread over a corpus, enough to tell its language.
#[derive(Default)]
pub struct Sample(std::collections::BTreeMap<u128, String>);

impl Sample {
    const TEXTS: usize = 24;
    const BYTES: usize = 300;

    /// Keeps the texts with the lowest digests: a fair draw that needs no random state.
    pub fn offer(&mut self, digest: u128, text: &str) {
        if self.0.len() < Self::TEXTS
            || self.0.last_key_value().is_some_and(|(last, _)| digest < *last)
        {
            let start = text.ceil_char_boundary(text.len().saturating_sub(Self::BYTES) / 2);
            self.0.insert(
                digest,
                text[start..text.floor_char_boundary(start + Self::BYTES)].to_owned(),
            );
            if self.0.len() > Self::TEXTS {
                self.0.pop_last();
            }
        }
    }

    pub fn language(self) -> Option<&'static str> {
        detect(&self.0.into_values().collect::<Vec<_>>().join(" "))
    }
}
