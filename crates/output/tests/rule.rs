use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;

use lexcat_output::{
    AtomicFile, Error, Guard, Obstacle, Output, OutputFolder, Purpose, TextKind, remove_own,
};

static NOTE: TextKind = TextKind::new("a note", Purpose::Results);
static LIST: TextKind = TextKind::new("a list", Purpose::Results);

fn obstacle<T>(outcome: Result<T, Error>) -> Option<Obstacle> {
    match outcome {
        Ok(_) => None,
        Err(Error::WouldOverwrite { obstacle, .. }) => Some(obstacle),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn only_an_empty_file_or_an_unedited_output_of_the_same_kind_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let claim = |kind, guard| Output::claim(&path, kind, guard);
    fs::write(&path, "").unwrap();
    claim(&NOTE, Guard::default()).unwrap().write("one").unwrap();

    assert_eq!(obstacle(claim(&NOTE, Guard::default())), None);
    assert_eq!(obstacle(claim(&LIST, Guard::default())), Some(Obstacle::NotOfKind("a list")));
    let reading = Guard { force: false, inputs: &[folder.path().join(".").join("a")] };
    assert_eq!(obstacle(Output::claim(&path, &NOTE, reading)), Some(Obstacle::Input));

    fs::write(&path, "One").unwrap();
    assert_eq!(obstacle(claim(&NOTE, Guard::default())), Some(Obstacle::Edited));
    remove_own(&path, &NOTE).unwrap();
    assert!(path.exists());

    claim(&NOTE, Guard { force: true, inputs: &[] }).unwrap().write("two").unwrap();
    remove_own(&path, &NOTE).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn an_edit_made_during_the_work_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let output = Output::claim(&path, &NOTE, Guard::default()).unwrap();
    output.write("first").unwrap();
    let mut file = output.create().unwrap();
    file.write_all(b"second").unwrap();
    fs::write(&path, "first, corrected").unwrap();
    assert_eq!(obstacle(file.commit()), Some(Obstacle::Edited));
    assert_eq!(fs::read_to_string(&path).unwrap(), "first, corrected");
}

#[test]
fn a_private_file_is_private_while_it_is_replaced_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let mode = |path: &std::path::Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&path, "").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let file = AtomicFile::create(&path).unwrap();
    assert_eq!(mode(file.temporary_path()), 0o600);
    file.commit().unwrap();
    assert_eq!(mode(&path), 0o640);
}

#[test]
fn litter_goes_but_a_live_writer_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.bin");
    let litter = folder.path().join(".model.bin.abcdef.lexcat-tmp");
    let live = AtomicFile::create(&path).unwrap();
    fs::write(&litter, "half").unwrap();
    AtomicFile::create(&path).unwrap().commit().unwrap();
    assert!(!litter.exists() && live.temporary_path().exists());
    drop(live);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_folder_whose_writer_was_killed_can_be_written_again() {
    let scratch = tempfile::tempdir().unwrap();
    let claim = || OutputFolder::claim(scratch.path(), &NOTE, Guard::default()).unwrap();
    let files = |text: &str| ["a", "b", "c"].map(|name| (name.to_owned(), text.to_owned()));
    claim().replace_with(&files("old")).unwrap();
    let folder = claim();
    let mut writer = folder.writer().unwrap();
    writer.write("a", b"new").unwrap();
    writer.write("b", b"new").unwrap();
    drop(writer);

    fs::write(scratch.path().join("mine"), "mine").unwrap();
    claim().replace_with(&files("newest")[..1]).unwrap();
    let exists = |name: &str| scratch.path().join(name).exists();
    assert_eq!(["a", "b", "c", "mine"].map(exists), [true, false, false, true]);
}
