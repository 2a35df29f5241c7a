//! The occurrences that counting notes.

use std::collections::BTreeMap;

use lexcat_annotation::{Pos, Tagged, Word};
use lexcat_corpus::Section;
use lexcat_features::{
    Analysis, Auto, Counter, Family, Form, Input, Occurrence, VectorizeSettings, Vocabulary,
};
use proptest::prelude::*;

const FAMILIES: [Family; 4] = [Family::Words, Family::Phrases, Family::Characters, Family::Lead];
const ROLES: [&str; 3] = ["procesverloop", "overwegingen", "beslissing"];
const PARAGRAPH: &str =
    "(de|huur|[a-cA-C1_]{1,4}|x{90}|[ .,'\n]| |[éÇßİΣ½ﬁ§’中\u{301}\u{338}\u{ad}\u{a0}]){0,40}";

#[derive(Debug, Default)]
struct Ruling {
    text: String,
    sections: Vec<Section>,
    tagged: Option<Tagged>,
}

impl Ruling {
    /// Each paragraph is a section.
    fn of(paragraphs: &[impl AsRef<str>]) -> Self {
        let mut ruling = Self::default();
        for (paragraph, role) in paragraphs.iter().zip(ROLES) {
            let start = ruling.text.len() as u32;
            ruling.text += paragraph.as_ref();
            let end = ruling.text.len() as u32;
            ruling.sections.push(Section { role: role.into(), start, end });
            ruling.text.push('\n');
        }
        ruling
    }

    /// Calls all between white space a noun.
    fn tag(&mut self) {
        let mut tagged = Tagged::default();
        for form in self.text.split_whitespace() {
            let start = (form.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
            let span = start..start + form.len() as u32;
            tagged.push(&Word { form, lemma: form, pos: Pos::Noun, span, ..Word::default() });
        }
        self.tagged = Some(tagged);
    }

    fn input(&self) -> Input<'_> {
        Input { text: &self.text, sections: &self.sections, tagged: self.tagged.as_ref() }
    }
}

/// By family and term.
type TermCounts = BTreeMap<(usize, u32), u32>;

fn drain(counter: &mut Counter) -> TermCounts {
    let mut counts = TermCounts::new();
    for family in 0..FAMILIES.len() {
        counts.extend(counter.drain(family).map(|(term, count)| ((family, term), count)));
    }
    counts
}

/// A ruling counted twice: first to learn its terms, and then while noting their occurrences.
struct Counted {
    vocabularies: [Vocabulary; 4],
    plainly: TermCounts,
    while_noting: TermCounts,
    occurrences: Vec<Occurrence>,
}

fn count(settings: &VectorizeSettings, ruling: &Ruling) -> Counted {
    let analysis = Analysis::resolve(settings, Some("nl"), Default::default()).unwrap();
    let mut counter = Counter::new(&analysis, &FAMILIES);
    let none: [Vocabulary; 4] = Default::default();
    let mut vocabularies: [Vocabulary; 4] = Default::default();
    counter.count(ruling.input(), &none, &mut vocabularies);
    let plainly = drain(&mut counter);
    assert!(counter.occurrences().is_empty());
    counter.note_occurrences(true);
    counter.count(ruling.input(), &vocabularies, &mut []);
    let while_noting = drain(&mut counter);
    Counted { vocabularies, plainly, while_noting, occurrences: counter.occurrences().to_vec() }
}

/// A family's occurrences, each as `term<source count`.
fn noted(settings: &VectorizeSettings, ruling: &Ruling, family: Family) -> Vec<String> {
    let counted = count(settings, ruling);
    let mut lines = Vec::new();
    for Occurrence { family: at, term, count, source } in counted.occurrences {
        if FAMILIES[at] == family {
            let term = counted.vocabularies[at].terms.get(term as usize);
            lines.push(format!("{term}<{} {count}", &ruling.text[source]));
        }
    }
    lines
}

prop_compose! {
    fn any_settings()(
        section_weights in prop::collection::btree_map(
            prop::sample::select(&ROLES[..]).prop_map(String::from), 0u32..4, 0..3,
        ),
        introduction_weight in 1u32..4,
        form in prop::sample::select(&[Form::Surface, Form::Stem, Form::Lemma][..]),
        stop_words in "none|auto",
        min_length in 1usize..4,
        word_ngrams in 2usize..4,
        fold_accents: bool,
        characters_cross_words: bool,
    ) -> VectorizeSettings {
        VectorizeSettings {
            section_weights,
            introduction_weight,
            introduction_share: 0.4,
            form,
            stop_words,
            min_length,
            word_ngrams: Auto::Set(word_ngrams),
            fold_accents,
            characters_cross_words,
            ..Default::default()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn the_occurrences_add_up_to_the_counts(
        settings in any_settings(),
        paragraphs in prop::collection::vec(PARAGRAPH, ROLES.len()),
    ) {
        let mut ruling = Ruling::of(&paragraphs);
        if settings.needs_annotations() {
            ruling.tag();
        }
        let counted = count(&settings, &ruling);
        let mut sums = TermCounts::new();
        for occurrence in &counted.occurrences {
            *sums.entry((occurrence.family, occurrence.term)).or_default() += occurrence.count;
            prop_assert!(ruling.text.get(occurrence.source.clone()).is_some());
            prop_assert!(occurrence.source.len() <= 80);
        }
        prop_assert_eq!(&sums, &counted.plainly);
        prop_assert_eq!(&counted.while_noting, &counted.plainly);
        prop_assert!(counted.occurrences.is_sorted_by_key(|occurrence| occurrence.family));
    }
}

#[test]
fn a_source_is_the_words_as_they_are_written() {
    let settings = VectorizeSettings { stop_words: "auto".into(), ..Default::default() };
    let ruling = Ruling::of(&["De ﬁets, het Cafe\u{301} ½"]);
    assert_eq!(
        noted(&settings, &ruling, Family::Words),
        ["fiets<ﬁets 1", "cafe<Cafe\u{301} 1", "1<½ 1", "2<½ 1"]
    );
    assert_eq!(noted(&settings, &ruling, Family::Phrases)[0], "fiets cafe<ﬁets, het Cafe\u{301} 1");
}

#[test]
fn a_place_in_the_introduction_counts_more() {
    let settings =
        VectorizeSettings { introduction_share: 0.2, introduction_weight: 3, ..Default::default() };
    assert_eq!(
        noted(&settings, &Ruling::of(&["Huur en huur"]), Family::Words),
        ["huur<Huur 1", "en<en 1", "huur<huur 1", "huur<Huur 2"]
    );
}

#[test]
fn no_source_reaches_into_a_dropped_section() {
    let section_weights = [(ROLES[1].to_owned(), 0)].into();
    let settings = VectorizeSettings { section_weights, ..Default::default() };
    assert_eq!(
        noted(&settings, &Ruling::of(&["Voor", "geheim", "Na afloop"]), Family::Phrases),
        ["voor na<Voor 1", "na afloop<Na afloop 1"]
    );
}
