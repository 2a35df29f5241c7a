//! A study's saved work, as a library's user meets it.

use lexcat_artifact::{Shard, Storage};
use lexcat_corpus::{Corpus, Document};
use lexcat_model::MemoryBudget;
use lexcat_study::{Error, Study, StudyReport, Workspace};

fn corpus() -> Corpus {
    let mut documents = Vec::new();
    for number in 0..10 {
        for (label, text) in
            [("huur", "de woning is opgezegd"), ("straf", "de diefstal is bewezen")]
        {
            let text = format!("{text} op dag{number} in zaak{number}");
            documents.push(Document::labelled(format!("{label}{number}"), text, [label]));
        }
    }
    Corpus::from_documents(documents, &Default::default(), &Storage::Memory).unwrap()
}

#[test]
fn saved_results_serve_only_the_program_that_made_them() {
    let corpus = corpus();
    let study = Study::load("intro", None, &["validate.splits=3".into()], false).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let workspace =
        |program| Workspace::prepare(&study, &corpus, None, folder.path(), program).unwrap();
    workspace("one").train(Shard::WHOLE, MemoryBudget::default()).unwrap();

    let results = workspace("one").results().unwrap();
    let json = StudyReport::new(&study, &corpus, &results).unwrap().to_json();
    assert_eq!(json["runs"][1]["levels"]["introduction"], "weighted");
    assert_eq!(json["runs"][1]["micro"]["f1"], 1.0);
    assert!(matches!(workspace("other").results(), Err(Error::MissingResult { split: 1, .. })));
}
