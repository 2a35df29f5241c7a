//! Phrases and character n-grams come from a text's opening.

use crate::support::Lab;

/// The terms of one family that a document has.
fn terms(lab: &Lab, settings: &str, family: &str) -> Vec<String> {
    let recipe = format!(
        "--set train.min_word_documents=1 --set train.min_ngram_documents=1 --set train.prune=0 {settings}"
    );
    lab.train("in.ft", &recipe);
    let exported = lab.lines("lexcat export model.bin");
    let of_family = exported.iter().filter(|line| line["family"] == family);
    of_family.map(|line| line["term"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn an_opening_limits_ngrams_but_not_words() {
    let lab = Lab::empty();
    lab.write("in.ft", "__label__a aa bb cc dd\n__label__b ee\n");
    let openings = "--set vectorize.phrase_words=3 --set vectorize.character_words=2";
    assert_eq!(terms(&lab, openings, "words"), ["aa", "bb", "cc", "dd", "ee"]);
    assert_eq!(terms(&lab, openings, "phrases"), ["aa bb", "bb cc"]);
    assert_eq!(terms(&lab, openings, "characters"), [" aa ", " bb ", " ee "]);
    assert_eq!(terms(&lab, "", "phrases"), ["aa bb", "bb cc", "cc dd"]);
}

#[test]
fn a_long_text_gives_all_its_phrases_only_when_asked() {
    let lab = Lab::empty();
    lab.write("in.ft", format!("__label__a {}bb cc\n__label__b ee\n", "aa ".repeat(20_000)));
    assert_eq!(terms(&lab, "", "phrases"), ["aa aa"]);
    for whole in ["--set vectorize.phrase_words=0", "--set vectorize.word_ngrams=2"] {
        assert_eq!(terms(&lab, whole, "phrases"), ["aa aa", "aa bb", "bb cc"], "{whole}");
    }
}
