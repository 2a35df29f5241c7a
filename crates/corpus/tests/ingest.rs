//! A corpus is the same however it is made, and its errors can be told apart.

use std::path::{Path, PathBuf};

use lexcat_artifact::{Save, Shard, Storage};
use lexcat_corpus::{
    Corpus, Document, Error, IngestSettings, SET_ASIDE_LIST, SetAsideReason, Sources, SyntaxFault,
    merge_shards,
};
use lexcat_output::{Guard, Output};
use serde_json::json;

const RENT: &str = "De kantonrechter oordeelt dat de huurovereenkomst van de woning terecht is \
    opgezegd, omdat de huurder al een jaar geen huur heeft betaald en het gehuurde niet bewoont.";
const THEFT: &str = "De rechtbank acht wettig en overtuigend bewezen dat de verdachte de fiets \
    heeft weggenomen, en veroordeelt hem daarvoor tot een taakstraf van veertig uren.";

fn write(folder: &Path, name: &str, contents: &str) -> PathBuf {
    let path = folder.join(name);
    std::fs::write(&path, contents).unwrap();
    path
}

fn in_memory(documents: impl IntoIterator<Item = Document>) -> Result<Corpus, Error> {
    Corpus::from_documents(documents, &IngestSettings::default(), &Storage::Memory)
}

fn from_file(name: &str, contents: &str) -> Result<Corpus, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), name, contents);
    Corpus::from_files([path], &IngestSettings::default(), &Storage::Memory)
}

fn json_lines(documents: &[Document]) -> String {
    let line = |Document { id, text, labels, date, .. }: &Document| {
        json!({ "id": id, "text": text, "labels": labels, "date": date }).to_string() + "\n"
    };
    documents.iter().map(line).collect()
}

/// One for each rule that a record goes through.
fn awkward_documents() -> Vec<Document> {
    vec![
        Document::labelled(" 1 ", RENT, ["Civiel recht; Huur"]).dated("13/02/2021"),
        Document::labelled("2", THEFT, ["Straf", "huur."]).dated("01/02/2021"),
        Document::labelled("2", THEFT, ["Huur"]),
        Document::labelled("negative", "Dit gaat nergens over.", [""; 0]),
        Document::unlabelled("", "Dit stuk heeft geen kenmerk."),
        Document::labelled("blank", " \n", ["Straf"]),
        Document::labelled("ECLI:NL:HR:2021:1", "De aanslag.", ["Belastingrecht", "Bestuursrecht"]),
    ]
}

#[test]
fn documents_in_memory_give_the_corpus_of_their_json_lines() {
    let documents = awkward_documents();
    let read = from_file("documents.jsonl", &json_lines(&documents)).unwrap();
    let made = in_memory(documents).unwrap();

    assert_eq!(made.catalogue, read.catalogue);
    assert_eq!(made.summary.language, read.summary.language);
    assert_eq!(made.artifact.digest, read.artifact.digest);

    assert_eq!(made.summary.language.as_deref(), Some("nl"));
    assert_eq!(made.summary.documents, 5);
    assert_eq!(made.summary.unlabelled, 1);
    assert_eq!(made.summary.set_aside[&SetAsideReason::NoText], 1);
    assert_eq!(made.catalogue.parents.len(), 2);
    let theft = &made.catalogue.documents[1];
    assert_eq!(made.catalogue.label_names(theft).unwrap(), ["Huur", "Straf"]);
    assert_eq!(theft.date.unwrap().to_string(), "2021-02-01");
}

#[test]
fn a_saved_corpus_opens_as_it_was_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corpus.bin");
    let made = in_memory(awkward_documents()).unwrap();
    made.save(&path).unwrap();

    let opened = Corpus::open(&path).unwrap();
    assert_eq!(opened.catalogue, made.catalogue);
    assert_eq!(opened.texts(0, &mut Vec::new()).unwrap()[1].text, THEFT);
}

#[test]
fn merged_shards_give_the_corpus_and_the_list_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = vec![
        write(folder.path(), "a.jsonl", &json_lines(&awkward_documents())),
        write(folder.path(), "b.csv", "id,text,labels\n7,Een vonnis.,Straf\n8,,Huur\n"),
    ];
    let corrections = vec![write(folder.path(), "queue.csv", "id,labels\n7,Huur\n")];
    let sources = Sources { inputs, corrections, ..Sources::default() };
    let settings = IngestSettings::default();
    let claim = |name: &str| {
        Output::claim(&folder.path().join(name), &SET_ASIDE_LIST, Guard::default()).unwrap()
    };
    let whole_list = claim("whole.tsv");
    let whole = sources.ingest(&settings, &Storage::Memory, Some(&whole_list)).unwrap();

    let shards = [1, 2].map(|number| {
        sources.ingest_shard(&settings, Shard { number, count: 2 }, &Storage::Memory).unwrap()
    });
    let merged_list = claim("merged.tsv");
    let merged = merge_shards(&shards, &Storage::Memory, Some(&merged_list)).unwrap();

    assert_eq!(merged.artifact.digest, whole.artifact.digest);
    let listed = std::fs::read_to_string(whole_list.path()).unwrap();
    assert!(listed.contains("b.csv\t3\tno text\t8 has no text"), "{listed}");
    assert_eq!(std::fs::read_to_string(merged_list.path()).unwrap(), listed);
}

#[test]
fn files_are_read_from_the_only_thread_of_a_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let documents: Vec<_> =
        (0..9000).map(|id| Document::unlabelled(id.to_string(), RENT)).collect();
    let corpus = pool.install(|| from_file("many.jsonl", &json_lines(&documents))).unwrap();
    assert_eq!(corpus.summary.documents, documents.len());
}

#[test]
fn errors_are_told_apart_by_their_variants() {
    let namesakes = [Document::unlabelled("1", RENT), Document::unlabelled("1", THEFT)];
    assert!(
        matches!(in_memory(namesakes), Err(Error::RepeatedId { second, .. }) if second.line == 2)
    );
    assert!(matches!(in_memory([]), Err(Error::EmptyInput { .. })));
    assert!(matches!(
        from_file("cut.json", "[{\"text\": \"a\"},"),
        Err(Error::Syntax { fault: SyntaxFault::OpenArray, .. })
    ));
    assert!(matches!(
        from_file("twice.csv", "id,text,text\n1,a,b\n"),
        Err(Error::RepeatedColumn { name, .. }) if name == "text"
    ));
}
