//! Tagging a text: its words, then their classes, then their lemmas.

use lexcat_svm::simd::prefetch;

use super::lemmas::Endings;
use super::lexicon::{Lexicon, Reading};
use super::perceptron::Perceptron;
use super::tokens::{self, Token};
use super::traits::KnownTraits;
use crate::pos::Pos;
use crate::tagged::{Tagged, Word};

/// A tagger that was [learned](crate::learn) from another's output.
pub struct Tagger {
    /// The code of the language that it was taught, if that is known.
    pub language: Option<String>,
    pub(crate) lexicon: Lexicon,
    pub(crate) endings: Endings,
    pub(crate) perceptron: Perceptron,
    traits: KnownTraits,
}

impl Tagger {
    pub(crate) fn new(
        language: Option<String>,
        lexicon: Lexicon,
        endings: Endings,
        perceptron: Perceptron,
    ) -> Self {
        Self { traits: KnownTraits::new(&lexicon), language, lexicon, endings, perceptron }
    }

    /// Each known form with its lemma and class, once for every class that it was seen with.
    pub fn readings(&self) -> impl Iterator<Item = (&str, &str, Pos)> {
        self.lexicon.forms().iter().flat_map(|known| {
            known.readings.iter().map(|reading| (&*known.form, &*reading.lemma, reading.pos))
        })
    }

    pub fn tag(&self, text: &str) -> Tagged {
        self.tag_tokens(tokens::split(text, &self.lexicon))
    }

    /// Tags the words as another tagger cut them.
    pub(super) fn retag(&self, text: &Tagged) -> Tagged {
        self.tag_tokens(text.words().map(|word| Token::new(word, &self.lexicon)).collect())
    }

    fn tag_tokens(&self, tokens: Vec<Token>) -> Tagged {
        let forms = tokens.iter().map(|token| (token.word.form, token.known));
        let traits = self.traits.of_text(forms, &self.lexicon);
        for known in tokens.iter().filter_map(|token| token.known) {
            prefetch(known.readings.as_ptr());
        }
        let classes = self.perceptron.classify(&traits);
        let readings = readings_of(&tokens, &classes);
        let mut tagged = Tagged::default();
        let mut guessed = String::new();
        for ((Token { word, .. }, pos), reading) in tokens.into_iter().zip(classes).zip(readings) {
            let (lemma, tag) = match reading {
                Some(reading) => (&*reading.lemma, &*reading.tag),
                None => {
                    self.endings.guess_lemma(word.form, pos, &self.lexicon, &mut guessed);
                    (&*guessed, "")
                }
            };
            tagged.push(&Word { lemma, tag, pos, chunk: "", ..word });
        }
        tagged
    }
}

/// A rare word's lemma is in no cache. Asked for together, they arrive together.
fn readings_of<'a>(tokens: &[Token<'a>], classes: &[Pos]) -> Vec<Option<&'a Reading>> {
    let reading = |(token, &pos): (&Token<'a>, &Pos)| {
        let reading = token.known?.reading(pos)?;
        prefetch(reading.lemma.as_ptr());
        prefetch(reading.tag.as_ptr());
        Some(reading)
    };
    tokens.iter().zip(classes).map(reading).collect()
}
