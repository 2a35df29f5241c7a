//! Which Snowball stemmer a language has.

use lexcat_corpus::language;
use rust_stemmers::{Algorithm, Stemmer};

use crate::error::{Error, Result};
use crate::settings::{Form, VectorizeSettings};

/// `None` if the settings do not ask for stems.
pub(crate) fn stemmer_for(settings: &VectorizeSettings) -> Result<Option<Stemmer>> {
    if settings.form != Form::Stem {
        return Ok(None);
    }
    let code = settings.language.as_deref().ok_or(Error::UnknownLanguage)?;
    let algorithm = match language::name(code) {
        "arabic" => Algorithm::Arabic,
        "danish" => Algorithm::Danish,
        "dutch" => Algorithm::Dutch,
        "english" => Algorithm::English,
        "finnish" => Algorithm::Finnish,
        "french" => Algorithm::French,
        "german" => Algorithm::German,
        "greek" => Algorithm::Greek,
        "hungarian" => Algorithm::Hungarian,
        "italian" => Algorithm::Italian,
        "norwegian" => Algorithm::Norwegian,
        "portuguese" => Algorithm::Portuguese,
        "romanian" => Algorithm::Romanian,
        "russian" => Algorithm::Russian,
        "spanish" => Algorithm::Spanish,
        "swedish" => Algorithm::Swedish,
        "tamil" => Algorithm::Tamil,
        "turkish" => Algorithm::Turkish,
        other => return Err(Error::NoStemmer { language: other.to_owned() }),
    };
    Ok(Some(Stemmer::create(algorithm)))
}
