//! The crate as another Rust program uses it.

use std::path::Path;

use lexcat_annotation::{
    AnnotateSettings, Error, External, ExternalError, Part, Pos, TaggedOutputError, Tagger, Tags,
    annotate, annotate_shard, import, learn, merge_shards, read_tagged,
};
use lexcat_artifact::{Save, Shard, Storage};
use lexcat_corpus::{Corpus, Document, IngestSettings};

/// Calls each word a noun, in TreeTagger's format.
const NOUN_TAGGER: &str = r#"awk '{ for (i = 1; i <= NF; i++) print $i "\tNN\t" tolower($i) }'"#;

fn corpus() -> Corpus {
    let documents = [
        Document::labelled("one", "Tenants owe rent", ["lease"]),
        Document::labelled("two", "Thieves steal cars", ["crime"]),
    ];
    Corpus::from_documents(documents, &IngestSettings::default(), &Storage::Memory).unwrap()
}

fn noun_tags(corpus: &Corpus, command: &str, cache: Option<&Path>) -> Result<Tags, Error> {
    let settings = AnnotateSettings::default();
    let part = Part::new(corpus, None, None);
    External::new(command, &settings, None)?.tag_corpus(corpus, part, cache)
}

fn lemmas(tags: &Tags, text: &str) -> Vec<String> {
    let tagged = tags.lookup().of("some id", text).unwrap();
    tagged.words().map(|word| word.lemma.to_owned()).collect()
}

#[test]
fn the_only_thread_of_a_pool_can_tag_and_annotate() {
    let corpus = corpus();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let annotations = pool.install(|| {
        let tags = noun_tags(&corpus, NOUN_TAGGER, None).unwrap();
        annotate(&corpus, &tags, None, &AnnotateSettings::default(), &Storage::Memory).unwrap()
    });
    assert_eq!(annotations.summary.words, 6);
    let tags = Tags::from_annotations(annotations).unwrap();
    assert_eq!(lemmas(&tags, "Thieves steal cars"), ["thieves", "steal", "cars"]);
}

#[test]
fn merged_shards_are_the_whole() {
    let corpus = corpus();
    let settings = AnnotateSettings::default();
    let tags = noun_tags(&corpus, NOUN_TAGGER, None).unwrap();
    let shards = [1, 2].map(|number| {
        let shard = Shard { number, count: 2 };
        annotate_shard(&corpus, &tags, None, shard, &settings, &Storage::Memory).unwrap()
    });
    let merged = merge_shards(&shards, &Storage::Memory).unwrap();
    let whole = annotate(&corpus, &tags, None, &settings, &Storage::Memory).unwrap();
    assert_eq!(merged.summary.documents, 2);
    assert_eq!(merged.artifact.digest, whole.artifact.digest);
}

#[derive(Debug, thiserror::Error)]
enum CallerError {
    #[error("the source ran dry")]
    Dry(#[source] std::io::Error),
    #[error(transparent)]
    Annotation(#[from] Error),
}

fn tag_one_and_fail(cache: Option<&Path>) -> CallerError {
    let settings = AnnotateSettings::default();
    let tagger = External::new(NOUN_TAGGER, &settings, None).unwrap();
    let outcome = tagger.tag(None, cache, |submit| {
        submit("one", "Tenants owe rent")?;
        Err(CallerError::Dry(std::io::Error::other("no water")))
    });
    outcome.err().unwrap()
}

#[test]
fn the_producers_own_error_comes_back() {
    assert!(matches!(tag_one_and_fail(None), CallerError::Dry(_)));
}

#[test]
fn an_interrupted_run_keeps_what_it_finished() {
    let cache = tempfile::tempdir().unwrap();
    let message = tag_one_and_fail(Some(cache.path())).to_string();
    let note = format!("finished documents are kept in {}", cache.path().display());
    assert_eq!(message, format!("the source ran dry: no water ({note})"));

    let settings = AnnotateSettings::default();
    let tagger = External::new(NOUN_TAGGER, &settings, None).unwrap();
    let tags = tagger.tag::<Error>(None, Some(cache.path()), |_| Ok(())).unwrap();
    assert_eq!(lemmas(&tags, "Tenants owe rent"), ["tenants", "owe", "rent"]);
}

#[test]
fn a_tagger_that_does_not_start_is_told_by_its_kind() {
    let error = noun_tags(&corpus(), "echo broken >&2; exit 3", None).err().unwrap();
    let Error::External(ExternalError::FailedAtStart { status, last_words, .. }) = error else {
        panic!("{error:?}");
    };
    assert_eq!(status.code(), Some(3));
    assert_eq!(last_words, "broken");
}

#[test]
fn an_import_says_which_documents_do_not_match() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("one.txt.out"), "Tenants\tNN\nowe\tVV\nrent\tNN\n").unwrap();
    std::fs::write(folder.path().join("three.txt.out"), "Judges\tNN\n").unwrap();
    let error = import(&corpus(), &[folder.path().into()], &AnnotateSettings::default());
    let Err(Error::Mismatch { mismatches, .. }) = error else { panic!("no mismatch") };
    assert_eq!(mismatches.missing, ["two"]);
    assert_eq!(mismatches.not_in_corpus.len(), 1);
}

#[test]
fn reading_ends_at_the_first_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tagged.txt");
    std::fs::write(&path, "rent\tNN\n<doc id=b>\nnot a tagged line\ncars\tNN\n").unwrap();
    let settings = AnnotateSettings::default();
    let items: Vec<_> = read_tagged(&path, &settings.tag_map).unwrap().collect();
    assert!(matches!(
        items[..],
        [Ok(_), Err(Error::TaggedOutput(TaggedOutputError::StrayLine { line: 3, .. }))]
    ));
}

#[test]
fn a_learned_tagger_tags_alike_before_and_after_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let teacher = folder.path().join("teacher.txt");
    let sentence = "the\tDT\tthe\ntenants\tNNS\ttenant\npaid\tVBD\tpay\n.\tSENT\t.\n";
    std::fs::write(&teacher, sentence.repeat(50)).unwrap();
    let learned = learn(&[teacher], &AnnotateSettings::default()).unwrap();

    let text = "the servants paid.";
    let tagged = learned.tagger.tag(text);
    let paid = tagged.words().nth(2).unwrap();
    assert_eq!((paid.lemma, paid.pos), ("pay", Pos::Verb));

    let path = folder.path().join("tagger.bin");
    learned.save(&path).unwrap();
    assert_eq!(Tagger::open(&path).unwrap().tag(text), tagged);
}
