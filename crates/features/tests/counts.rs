//! From a corpus in memory to counts and vectors.

use lexcat_artifact::{Save, Storage};
use lexcat_corpus::{Corpus, Document};
use lexcat_features::{
    Counts, Error, Family, Form, Idf, Normalise, Space, SpaceSettings, Tf, VectorizeSettings,
    Weighting, vectorize,
};
use lexcat_svm::Entry;

fn corpus(texts: &[&str]) -> Corpus {
    let document = |(id, &text): (usize, &&str)| Document::labelled(id.to_string(), text, ["a"]);
    let documents = texts.iter().enumerate().map(document);
    Corpus::from_documents(documents, &Default::default(), &Storage::Memory).unwrap()
}

fn counts(texts: &[&str]) -> Counts {
    vectorize(&corpus(texts), None, &Default::default(), &Storage::Memory).unwrap()
}

#[test]
fn saved_counts_open_with_small_and_large_counts() {
    let text = "huur ".repeat(14) + &"koop ".repeat(15) + &"ruil ".repeat(70_000);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("counts.bin");
    counts(&[&text]).save(&path).unwrap();

    let opened = Counts::open(&path).unwrap();
    let mut buffer = Vec::new();
    let rows = opened.rows(Family::Words, 0, &mut buffer).unwrap();
    assert_eq!(rows.row(0).collect::<Vec<_>>(), [(0, 14), (1, 15), (2, 70_000)]);
    assert_eq!(opened.terms(Family::Words).unwrap().get(1), "koop");
}

#[test]
fn a_space_knows_only_its_training_rows() {
    let counts = counts(&["huur koop", "huur ruil", "koop huur huur pacht"]);
    let settings = SpaceSettings {
        families: vec![Family::Words],
        weighting: Weighting { tf: Tf::Raw, idf: Idf::None, normalise: Normalise::None },
        min_word_documents: 2,
        min_ngram_documents: 1,
        count_copies: false,
        keeps_name_words: false,
        min_occurrences: 1,
    };
    let space = Space::fit(&counts, &[0, 1], &settings).unwrap();
    assert_eq!(space.frequencies, [2]);
    assert_eq!(space.vectors(&counts, &[2]).unwrap().rows(), [[Entry { column: 0, value: 2.0 }]]);
}

#[test]
fn lemmas_need_annotations() {
    let settings = VectorizeSettings { form: Form::Lemma, ..Default::default() };
    let refused = vectorize(&corpus(&["huur"]), None, &settings, &Storage::Memory);
    assert!(matches!(refused, Err(Error::NeedsAnnotations)));
}
