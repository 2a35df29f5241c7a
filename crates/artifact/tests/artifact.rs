use std::fs;
use std::path::Path;

use lexcat_artifact::{Artifact, Block, Kind, Provenance, Writer, map_in_order};

fn write(path: &Path) -> Vec<u8> {
    let mut writer = Writer::create(path, Kind::Model).unwrap();
    writer.push("a", &Block::encode(&vec![7u32; 9])).unwrap();
    writer.push("b", &Block::encode(&"text")).unwrap();
    writer.finish(&Provenance::default().with_settings("train", &1), &()).unwrap();
    fs::read(path).unwrap()
}

fn complaint(path: &Path, bytes: &[u8]) -> String {
    fs::write(path, bytes).unwrap();
    let opened = Artifact::open(path, Kind::Model).and_then(|artifact| artifact.verify());
    let message = format!("{:#}", opened.unwrap_err());
    assert!(
        message.contains("model.bin") && message.contains("; ") && !message.contains('\n'),
        "{message}"
    );
    message
}

#[test]
fn every_cut_and_every_altered_byte_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.bin");
    let whole = write(&path);
    for at in 0..whole.len() {
        complaint(&path, &whole[..at]);
        let mut altered = whole.clone();
        altered[at] ^= 1;
        complaint(&path, &altered);
    }
}

#[test]
fn newer_and_wrong_kind_files_name_the_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.bin");
    let mut bytes = write(&path);
    let wrong = Artifact::open(&path, Kind::Corpus).err().unwrap().to_string();
    assert!(
        wrong.ends_with("holds a model, not a corpus; give the output of lexcat-ingest"),
        "{wrong}"
    );
    bytes[8] += 1;
    assert!(complaint(&path, &bytes).contains("upgrade lexcat"));
}

#[test]
fn results_keep_their_order_and_the_first_error_wins() {
    let mut seen = Vec::new();
    let work = |n: u32| if n >= 500 { anyhow::bail!("failed at {n}") } else { Ok(n) };
    let outcome = map_in_order(0..10_000, work, |n| {
        seen.push(n);
        Ok(())
    });
    assert_eq!(outcome.unwrap_err().to_string(), "failed at 500");
    assert!(seen.into_iter().eq(0..500));
}
