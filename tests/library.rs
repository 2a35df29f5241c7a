//! What a Rust program can do with the `lexcat` crate.

use lexcat::{
    Corpus, Document, Error, MemoryBudget, Model, Predictor, Recipe, Resources, Save, Storage,
};
use lexcat_svm::Random;

const LABELS: [&str; 3] = ["huur", "straf", "belasting"];
const NEW_TEXT: &str = "strafa strafb woordc";

/// Each label has five words of its own among twenty common ones.
fn documents() -> Vec<Document> {
    let mut random = Random::new(1, 0);
    let mut documents = Vec::new();
    for number in 0..240 {
        let label = LABELS[number % LABELS.len()];
        let mut words = Vec::new();
        for place in 0..20 {
            let (stem, kinds) = if place % 4 == 0 { (label, 5) } else { ("woord", 20) };
            words.push(format!("{stem}{}", char::from(b'a' + random.below(kinds) as u8)));
        }
        documents.push(Document::labelled(number.to_string(), words.join(" "), [label]));
    }
    documents
}

fn fit(recipe: &Recipe, resources: &Resources) -> Model {
    let corpus = Corpus::from_documents(documents(), &recipe.ingest, &resources.storage).unwrap();
    lexcat::fit(&corpus, recipe, resources).unwrap()
}

fn bytes_of(model: &Model) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.bin");
    model.save(&path).unwrap();
    std::fs::read(path).unwrap()
}

fn scores(model: &Model) -> Vec<(String, f32)> {
    let mut predictor = Predictor::new(model).unwrap();
    predictor.set_top(LABELS.len());
    let prediction = predictor.predict(NEW_TEXT).unwrap();
    prediction.scores.iter().map(|score| (prediction.name(score).into(), score.score)).collect()
}

#[test]
fn a_model_is_the_same_after_saving_and_opening() {
    let model = fit(&Recipe::default(), &Resources::default());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.bin");
    model.save(&path).unwrap();
    let opened = Model::open(&path).unwrap();
    assert_eq!(scores(&model)[0].0, "straf");
    assert_eq!(scores(&opened), scores(&model));
    assert!(bytes_of(&opened) == std::fs::read(&path).unwrap());
}

#[test]
fn jobs_with_resources_of_their_own_run_side_by_side_and_agree() {
    let folder = tempfile::tempdir().unwrap();
    let on_disk = Resources {
        storage: Storage::Beside(folder.path().join("model.bin")),
        memory: MemoryBudget::megabytes(100),
    };
    let job = |threads: usize, resources: &Resources| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bytes_of(&fit(&Recipe::default(), resources)))
    };
    std::thread::scope(|threads| {
        let streamed = threads.spawn(|| job(1, &on_disk));
        assert!(job(3, &Resources::default()) == streamed.join().unwrap());
    });
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0, "nothing was saved");
}

#[test]
fn the_library_and_the_programs_make_the_same_model() {
    let rulings = concat!(env!("CARGO_MANIFEST_DIR"), "/data/rechtspraak");
    let folder = tempfile::tempdir().unwrap();
    for (program, input, output) in [
        (env!("CARGO_BIN_EXE_lexcat-ingest"), rulings, "corpus.bin"),
        (env!("CARGO_BIN_EXE_lexcat-vectorize"), "corpus.bin", "counts.bin"),
        (env!("CARGO_BIN_EXE_lexcat-train"), "counts.bin", "model.bin"),
    ] {
        let mut command = std::process::Command::new(program);
        command.args([input, "--quiet", "-o", output]).current_dir(folder.path());
        assert!(command.status().unwrap().success());
    }
    let recipe = Recipe::load("default").unwrap();
    let resources = Resources::default();
    let corpus = lexcat::read([rulings], &recipe, &resources).unwrap();
    let model = lexcat::fit(&corpus, &recipe, &resources).unwrap();
    assert!(bytes_of(&model) == std::fs::read(folder.path().join("model.bin")).unwrap());
}

#[test]
fn reasons_and_the_intercept_add_up_to_the_score() {
    let selecting = ["train.selection=gain-ratio".into(), "train.threshold=30".into()];
    let plain = Recipe::load("tfidf-svm").unwrap();
    for recipe in [plain.clone(), plain.with_assignments(&selecting).unwrap()] {
        let model = fit(&recipe, &Resources::default());
        let mut predictor = Predictor::new(&model).unwrap();
        // Every word speaks for the label, so none is left out of the reasons.
        let explanation = predictor.explain("strafa Strafa strafb strafc").unwrap();
        let best = &explanation.prediction.scores[0];
        let reasons = explanation.reasons(best, 10);
        assert_eq!(reasons.len(), 3);
        let added: f32 = reasons.iter().map(|reason| reason.contribution).sum();
        let intercept = model.intercepts()[best.label as usize];
        assert!((added + intercept - best.score).abs() < 1e-5, "{added} {intercept} {best:?}");
    }
}

#[test]
fn errors_are_told_apart_by_their_type() {
    let recipe = Recipe::default();
    let resources = Resources::default();
    let unlabelled = [Document::unlabelled("1", "de huur")];
    let corpus = Corpus::from_documents(unlabelled, &recipe.ingest, &resources.storage).unwrap();
    assert!(matches!(
        lexcat::fit(&corpus, &recipe, &resources),
        Err(Error::Model(lexcat::model::Error::NoLabelledDocuments { .. }))
    ));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corpus.bin");
    corpus.save(&path).unwrap();
    assert!(matches!(Model::open(&path), Err(lexcat::artifact::Error::WrongKind { .. })));
    let over_corpus = fit(&recipe, &resources).save(&path);
    assert!(matches!(over_corpus, Err(lexcat::artifact::Error::Output(_))));
}
