//! What needs neither make nor lexcat's programs. The tests of the command line have the rest.

use std::fs;

use lexcat_output::Guard;
use lexcat_workflow::{Error, JobArray, SlurmError, SlurmJob, init, upgrade_makefile, verify};

#[test]
fn init_writes_nothing_if_one_file_was_edited() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("recipe.toml"), "# mine").unwrap();
    assert!(init(folder, true, Guard::default()).unwrap_err().is_wrong_call());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn an_upgrade_keeps_the_old_makefile() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("Makefile"), "old:").unwrap();
    upgrade_makefile(folder, Guard::default()).unwrap();
    assert_eq!(fs::read_to_string(folder.join("Makefile.old")).unwrap(), "old:");
    assert!(fs::read_to_string(folder.join("Makefile")).unwrap().contains("lexcat make start"));
}

#[test]
fn verifying_names_the_stage_of_a_changed_output() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let file = serde_json::json!({
        "stage": "train",
        "path": "model.bin",
        "is_input": false,
        "blake3": blake3::hash(b"weights").to_string(),
    });
    let manifest =
        serde_json::json!({ "lexcat": "0.1.0", "recipe": {}, "seeds": {}, "files": [file] });
    fs::write(folder.join("manifest.json"), manifest.to_string()).unwrap();

    fs::write(folder.join("model.bin"), "weights").unwrap();
    assert_eq!(verify(folder, None).unwrap().count, 1);

    fs::write(folder.join("model.bin"), "other weights").unwrap();
    let Err(Error::Mismatch(mismatch)) = verify(folder, None) else { panic!("no mismatch") };
    assert_eq!(mismatch.stage, "train");
    assert!(!mismatch.is_missing);
}

#[test]
fn a_job_is_not_finished_until_its_tasks_are() {
    let folder = tempfile::tempdir().unwrap();
    let job = SlurmJob {
        command: vec!["lexcat-train".into()],
        output: folder.path().join("model.bin"),
        run: folder.path().into(),
        shards: Some(3),
        merge: true,
        stamp: None,
        sbatch_options: Vec::new(),
    };
    let error = JobArray::prepare(&job).unwrap().finish().unwrap_err();
    let Error::Slurm(SlurmError::TasksFailed { tasks, log, .. }) = error else { panic!("{error}") };
    assert_eq!(tasks, [1, 2, 3]);
    assert!(log.ends_with("slurm-logs/lexcat-model-1.log"));
}
