use std::fs;
use std::path::Path;

use lexcat_artifact::{
    Artifact, Block, Error, Kind, Provenance, Save, Storage, Writer, map_in_order,
};

fn made_in(storage: &Storage) -> Artifact {
    let mut writer = Writer::new(storage, Kind::Model).unwrap();
    writer.push("a", &Block::encode(&vec![7u32; 9])).unwrap();
    writer.push("b", &Block::encode(&"text")).unwrap();
    writer.finish(&Provenance::default().with_settings("train", &1), &()).unwrap()
}

fn write(path: &Path) -> Vec<u8> {
    made_in(&Storage::Memory).save(path).unwrap();
    fs::read(path).unwrap()
}

fn complaint(path: &Path, bytes: &[u8]) -> Error {
    fs::write(path, bytes).unwrap();
    let opened = Artifact::open(path, Kind::Model).and_then(|artifact| artifact.verify());
    let error = opened.unwrap_err();
    let message = error.to_string();
    assert!(message.contains("model.bin") && message.contains("; "), "{message}");
    error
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
    assert!(wrong.ends_with("holds a model, not a corpus; give the output of lexcat-ingest"));
    bytes[8] += 1;
    assert!(matches!(complaint(&path, &bytes), Error::NewerVersion { .. }));
}

#[test]
fn storage_changes_no_byte_and_leaves_nothing_unless_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    drop(made_in(&Storage::Beside(path("dropped"))));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    let on_disk = made_in(&Storage::Beside(path("renamed")));
    for name in ["copied before", "renamed", "copied after"] {
        on_disk.save(path(name)).unwrap();
        assert_eq!(fs::read(path(name)).unwrap(), write(&path("from memory")));
    }
    assert_eq!(on_disk.get::<String>("b", 0).unwrap(), "text");

    fs::write(path("mine"), "notes").unwrap();
    assert!(matches!(on_disk.save(path("mine")), Err(Error::Output(_))));
}

#[test]
fn results_keep_their_order_and_the_first_error_wins_in_any_pool() {
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let work = |number: u32| {
            assert!(pool.current_thread_index().is_some());
            if number >= 500 { Err(number) } else { Ok(number) }
        };
        let mut seen = Vec::new();
        let consume = |number| {
            seen.push(number);
            Ok(())
        };
        assert_eq!(pool.install(|| map_in_order(0..10_000, work, consume)), Err(500));
        assert!(seen.into_iter().eq(0..500));
    }
}
