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

#[test]
fn chinese_is_learned_from_single_characters_and_pairs() {
    let lab = Lab::empty();
    // No two of these share a run of four characters.
    let lines = [
        "__label__lease 租金尚未支付给房东",
        "__label__lease 房东要求提高租金",
        "__label__lease 双方约定每月的租金",
        "__label__theft 被告人盗窃了手机",
        "__label__theft 盗窃罪名已经成立",
        "__label__theft 夜间入户盗窃财物",
    ];
    lab.write("in.ft", lines.join("\n"));
    lab.train("in.ft", "");
    for (text, label) in [("拖欠租金三个月", "lease"), ("多次盗窃自行车", "theft")] {
        let prediction = lab.json(&format!("echo {text} | lexcat-predict --model model.bin -"));
        assert_eq!(prediction["labels"][0], label, "{text}");
    }
}
