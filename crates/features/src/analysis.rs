//! What a term is: the settings with every choice made and every word list loaded.

use foldhash::{HashMap, HashSet};
use lexcat_corpus::{fold_accents, language};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::family::Family;
use crate::openings::{JobSize, choose_ngrams};
use crate::settings::{Form, VectorizeSettings};
use crate::stemmer::stemmer_for;
use crate::word_lists::{load_lexicon, load_stop_words};

/// Counts and models carry one, so that new texts get the terms that the training texts got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analysis {
    pub settings: VectorizeSettings,
    /// Where the annotations came from, if terms need any.
    pub tagger: Option<String>,
    #[serde(skip)]
    pub(crate) stop_words: HashSet<String>,
    /// From form to lemma.
    #[serde(skip)]
    pub(crate) lexicon: HashMap<String, String>,
}

impl Analysis {
    /// Makes the choices that `settings` leave open, for a corpus of this language and size.
    pub fn resolve(
        settings: &VectorizeSettings,
        language_of_texts: Option<&str>,
        job: JobSize,
    ) -> Result<Self> {
        settings.validate()?;
        let language = settings.language.as_deref().or(language_of_texts);
        let language = language.map(language::code).transpose()?;
        let mut settings = settings.clone();
        settings.language = language.map(str::to_owned);
        choose_ngrams(&mut settings, job);

        let mut stop_words = load_stop_words(&settings.stop_words, language)?;
        if settings.fold_accents {
            stop_words = stop_words.iter().map(|word| fold_accents(word)).collect();
        }
        let mut lexicon = HashMap::default();
        if let Some(path) = &settings.lexicon {
            lexicon = load_lexicon(path)?;
            if settings.form == Form::Surface {
                settings.form = Form::Lemma;
            }
        }
        // A language without a stemmer is refused here, before any text is read.
        stemmer_for(&settings)?;
        Ok(Self { settings, tagger: None, stop_words, lexicon })
    }

    /// The families that are counted.
    pub fn families(&self) -> Vec<Family> {
        let is_counted = |family: &Family| match family {
            Family::Words => true,
            Family::Phrases => self.settings.longest_phrase() > 1,
            Family::Characters => !self.settings.character_lengths().is_empty(),
            Family::Lead => self.settings.lead_words > 0,
        };
        Family::ALL.into_iter().filter(is_counted).collect()
    }
}
