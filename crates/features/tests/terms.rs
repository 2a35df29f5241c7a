//! What a term is.

use lexcat_features::{
    Analysis, Analyzer, Auto, Counter, Family, Form, Input, Selection, Terms, Unicode,
    VectorizeSettings, Vocabulary,
};
use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

fn analysis(settings: VectorizeSettings) -> Analysis {
    Analysis::resolve(&settings, Some("pt"), Default::default()).unwrap()
}

fn terms(settings: VectorizeSettings, text: &str, family: Family) -> String {
    Analyzer::new(&analysis(settings)).terms_of(text, family).join("|")
}

/// Counts against a vocabulary of the distinct `expected` terms.
fn counted(analysis: &Analysis, text: &str, expected: &[String]) -> Vec<(String, u32)> {
    let mut known = Terms::default();
    for term in expected {
        known.push(term.as_bytes());
    }
    let known = [Vocabulary::new(known)];
    let mut new = [Vocabulary::default()];
    let mut counter = Counter::new(analysis, &[Family::Words]);
    counter.count(Input { text, sections: &[], tagged: None }, &known, &mut new);
    assert!(new[0].is_empty(), "unexpected term {:?}", new[0].terms.get(0));
    counter
        .drain(0)
        .map(|(term, count)| (known[0].terms.get(term as usize).to_owned(), count))
        .collect()
}

/// The words by their plain definition.
fn plain_words(text: &str, min_length: usize) -> Vec<String> {
    let normal = text.nfc().collect::<String>().to_lowercase();
    let words = normal.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| word.chars().count() >= min_length).map(str::to_owned).collect()
}

/// Each word with its count, in the order of first occurrence.
fn plain_counts(words: &[String]) -> Vec<(String, u32)> {
    let mut counts: Vec<(String, u32)> = Vec::new();
    for word in words {
        match counts.iter_mut().find(|(other, _)| other == word) {
            Some((_, count)) => *count += 1,
            None => counts.push((word.clone(), 1)),
        }
    }
    counts
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn the_simd_tokenizer_equals_the_plain_definition(
        text in "([a-cA-C0-9_]{1,20}|[ -/:-@\\[-`{-~\n]|[éÇãºßİΣσ§€’中𝒜\u{301}\u{ad}\u{a0}]){0,90}",
        min_length in 1usize..4,
    ) {
        let words = plain_words(&text, min_length);
        let analysis = analysis(VectorizeSettings {
            unicode: Unicode::Nfc,
            fold_accents: false,
            min_length,
            ..Default::default()
        });
        prop_assert_eq!(counted(&analysis, &text, &words), plain_counts(&words));
    }
}

#[test]
fn each_kind_of_term() {
    let plain = VectorizeSettings::default;
    assert_eq!(
        terms(plain(), "A ﬁança da Ac\u{327}a\u{303}o e in\u{ad}demni", Family::Words),
        "a|fianca|da|acao|e|indemni"
    );
    assert_eq!(
        terms(
            VectorizeSettings { stop_words: "auto".into(), drop_digits: true, ..plain() },
            "Não é o 3º estado",
            Family::Words
        ),
        "estado"
    );
    assert_eq!(
        terms(VectorizeSettings { form: Form::Stem, ..plain() }, "informações", Family::Words),
        "inform"
    );
    assert_eq!(
        terms(
            VectorizeSettings { word_ngrams: Auto::Set(3), ..plain() },
            "um, dois três",
            Family::Phrases
        ),
        "um dois|dois tres|um dois tres"
    );
    let characters =
        VectorizeSettings { character_ngrams: Auto::Set(vec![3]), fold_accents: false, ..plain() };
    assert_eq!(terms(characters.clone(), "ré x", Family::Characters), " ré|ré | x ");
    assert_eq!(
        terms(
            VectorizeSettings { characters_cross_words: true, ..characters },
            "ré x",
            Family::Characters
        ),
        " ré|ré |é x| x "
    );
    assert_eq!(
        terms(VectorizeSettings { lead_words: 2, ..plain() }, "um dois três", Family::Lead),
        "um|dois"
    );
}

#[test]
fn the_introduction_counts_more_and_splits_no_word() {
    let analysis = analysis(VectorizeSettings {
        introduction_share: 0.2,
        introduction_weight: 3,
        ..Default::default()
    });
    let words = ["eerste", "rest"].map(str::to_owned);
    assert_eq!(
        counted(&analysis, "eerste rest rest rest", &words),
        [("eerste".into(), 3), ("rest".into(), 3)]
    );
}

#[test]
fn scorers_on_a_worked_example() {
    // Of 8 documents 4 are positive, and the term is in 2, both positive: H(C) = 1,
    // H(C|A) = 6/8 × H(1/3) = 0.688722, H(A) = H(1/4) = 0.811278.
    assert!((Selection::MutualInformation.score(2, 2, 4, 8) - 0.311278).abs() < 1e-6);
    assert!((Selection::GainRatio.score(2, 2, 4, 8) - 0.383689).abs() < 1e-6);
    assert_eq!(Selection::GainRatio.score(4, 8, 4, 8), 0.0);
    assert_eq!(lexcat_features::relevance(6, 9), 2.0);
}
