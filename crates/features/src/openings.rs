//! How much of each text gives phrases and character n-grams, where the recipe leaves that open.
//!
//! Those families cost many times what words do, and tell most where a text is short or begins. So
//! they come from its opening, which shrinks by degrees as the job grows.

use lexcat_corpus::{Corpus, CorpusSummary};
use lexcat_svm::LANES;

use crate::auto::Auto;
use crate::error::Result;
use crate::settings::VectorizeSettings;
use crate::text::input::Input;
use crate::text::kept::kept_bytes;

/// The n-grams that are counted unasked.
const USUAL_WORD_NGRAMS: usize = 2;
const USUAL_CHARACTER_NGRAMS: [usize; 2] = [4, 5];
/// In these languages a "word" is a whole clause, so character n-grams of these lengths stand for
/// words, and come from the whole text. A Han character says as much as several letters.
const WITHOUT_SPACES: [(&str, [usize; 2]); 5] = [
    ("zh", [1, 2]),
    ("jpn", [1, 2]),
    ("tha", USUAL_CHARACTER_NGRAMS),
    ("khm", USUAL_CHARACTER_NGRAMS),
    ("mya", USUAL_CHARACTER_NGRAMS),
];
/// The openings with this much text, in words. Twice the text halves them, so that n-grams never
/// take more work than they do here.
const USUAL_BYTES: f64 = 24e6;
const USUAL_PHRASE_WORDS: f64 = 600.0;
const USUAL_CHARACTER_WORDS: f64 = 200.0;
/// However small the job, so that a long text costs little to label.
const MOST_WORDS: f64 = 2000.0;
/// A shorter opening adds nothing to the lead words.
const FEWEST_WORDS: usize = 20;

/// What training will have to work through.
#[derive(Clone, Copy, Debug, Default)]
pub struct JobSize {
    pub labels: usize,
    pub text_bytes: u64,
}

impl JobSize {
    /// Sections of weight 0 do not count.
    pub(crate) fn of(corpus: &Corpus, settings: &VectorizeSettings) -> Result<Self> {
        let CorpusSummary { labels, mut text_bytes, .. } = corpus.summary;
        if settings.section_weights.values().any(|&weight| weight == 0) {
            text_bytes = 0;
            corpus.for_each_text(|_, text| -> Result<()> {
                let input = Input { text: text.text, sections: &text.sections, tagged: None };
                text_bytes += kept_bytes(input, settings) as u64;
                Ok(())
            })?;
        }
        Ok(Self { labels, text_bytes })
    }

    /// With many labels, phrases are what tells them apart, so labels do not shorten this opening.
    fn phrase_words(self) -> usize {
        whole_words(USUAL_PHRASE_WORDS * USUAL_BYTES / self.text_bytes as f64)
    }

    /// The solver passes over the documents once for each group of labels.
    fn character_words(self) -> usize {
        let groups = (self.labels as f64 / LANES as f64).max(1.0);
        whole_words(USUAL_CHARACTER_WORDS * USUAL_BYTES / self.text_bytes as f64 / groups)
    }
}

fn whole_words(words: f64) -> usize {
    words.min(MOST_WORDS).ceil() as usize
}

/// N-grams that the recipe names come from the whole text, unless it names their opening too.
pub(crate) fn choose_ngrams(settings: &mut VectorizeSettings, job: JobSize) {
    if settings.word_ngrams == Auto::Auto {
        let is_counted = settle(&mut settings.phrase_words, job.phrase_words());
        settings.word_ngrams = Auto::Set(if is_counted { USUAL_WORD_NGRAMS } else { 1 });
    }
    if settings.character_ngrams != Auto::Auto {
        return;
    }
    let language = settings.language.as_deref();
    if let Some((_, lengths)) = WITHOUT_SPACES.iter().find(|(code, _)| Some(*code) == language) {
        settings.character_ngrams = Auto::Set(lengths.to_vec());
    } else {
        let is_counted = settle(&mut settings.character_words, job.character_words());
        let lengths = if is_counted { USUAL_CHARACTER_NGRAMS.to_vec() } else { Vec::new() };
        settings.character_ngrams = Auto::Set(lengths);
    }
}

/// Sets an opening that the recipe leaves open. Returns whether its family is worth counting.
fn settle(opening: &mut Auto<usize>, affordable: usize) -> bool {
    if *opening != Auto::Auto {
        return true;
    }
    *opening = Auto::Set(affordable);
    affordable >= FEWEST_WORDS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::Family;

    fn chosen(
        mut settings: VectorizeSettings,
        documents: usize,
        labels: usize,
    ) -> VectorizeSettings {
        choose_ngrams(&mut settings, JobSize { labels, text_bytes: 12_000 * documents as u64 });
        settings
    }

    #[test]
    fn one_more_document_or_label_moves_an_opening_by_one_word_at_most() {
        let openings = |documents, labels| {
            let settings = chosen(VectorizeSettings::default(), documents, labels);
            [Family::Phrases, Family::Characters].map(|family| settings.opening(family).unwrap())
        };
        assert_eq!(openings(2000, 16), [600, 200]);
        let is_smooth = |a: [usize; 2], b: [usize; 2]| (0..2).all(|at| a[at] - b[at] <= 1);
        for size in 1500..50_000 {
            assert!(is_smooth(openings(size, 30), openings(size + 1, 30)), "{size} documents");
            assert!(is_smooth(openings(5000, size / 5), openings(5000, size / 5 + 1)), "{size}");
        }
    }

    #[test]
    fn ngrams_that_the_recipe_names_come_from_the_whole_text() {
        let named = VectorizeSettings {
            word_ngrams: Auto::Set(3),
            character_ngrams: Auto::Set(vec![3]),
            ..VectorizeSettings::default()
        };
        assert_eq!(chosen(named.clone(), 1_000_000, 5000), named);
        assert_eq!(named.opening(Family::Characters), None);
    }
}
