//! make through a real Slurm, on the partition that `LEXCAT_SLURM` names, and through a mock.

use std::os::unix::process::CommandExt;

use crate::support::{Lab, has, need};

#[test]
fn slurm_gives_the_local_bytes_also_after_a_cancelled_task() {
    let Some(partition) = need("LEXCAT_SLURM", "the runs through Slurm") else { return };
    let lab = Lab::new();
    let goals = "all study-intro SET=validate.splits=12";
    let make = format!(
        "make SLURM=1 PARTITION={} CPUS=1 TIME=5 MEMORY=500M SHARDS=3 OUT=cluster",
        partition.display()
    );
    lab.ok(&format!("make OUT=local {goals}; {make} all SET=validate.splits=12"));

    // Held tasks wait until the test has cancelled one.
    let held = "until job=$(squeue -h -u $(id -u) -o '%F %Z' | grep \" $PWD$\" | cut -d' ' -f1 | head -1); test -n \"$job\"; do sleep 0.1; done";
    lab.refuses(&format!("{make} {goals} SBATCH=--hold & {held}; scancel ${{job}}_2; scontrol release ${{job}}_1 ${{job}}_3; wait $!"), &["task 2 of study-intro failed or was cancelled"]);
    lab.says(&format!("{make} {goals}"), &["submitting 1 of 3 tasks"]);
    lab.ok("diff -r -x .lexcat -x slurm-logs local cluster");
    has(&lab.text("cluster/slurm-logs/lexcat-study-intro-2.log"), &["results to train"]);

    let mut interrupted = lab
        .command(&format!("exec {make} SBATCH=--hold SET=train.c=2"))
        .process_group(0)
        .spawn()
        .unwrap();
    lab.ok(&format!("{held}; kill -s INT -- -{}", interrupted.id()));
    assert!(!interrupted.wait().unwrap().success());
    lab.ok("for i in $(seq 100); do squeue -h -o %Z | grep -qx $PWD || exit 0; sleep 0.1; done; exit 1");
}

/// The Slurm of `.ci/slurm` allows no index above 3.
#[test]
fn more_shards_than_an_array_holds_run_whatever_the_users_defaults() {
    let Some(partition) = need("LEXCAT_SLURM", "the runs through Slurm") else { return };
    let lab = Lab::new();
    let defaults = "SQUEUE_STATES=S SQUEUE_USERS=nobody SBATCH_EXPORT=NONE SLURM_MEM_PER_NODE=1";
    let make = format!("make SLURM=1 PARTITION={} CPUS=1 SHARDS=8 train", partition.display());
    lab.ok(&format!(
        "make OUT=local train; {defaults} {make} OUT=cluster SBATCH=--mem-per-cpu=500"
    ));
    lab.same("local/model.bin", "cluster/model.bin");
    assert!(lab.path("cluster/slurm-logs/lexcat-corpus-6+2.log").exists());
    lab.refuses(&format!("{make} OUT=cluster SET=train.c=2 SBATCH=--mem-per-cpu=1"), &["--memory"]);
}

/// Its job 7 on the cluster `far` does its work a second after it is submitted.
fn with_mock(squeue: &str) -> (Lab, &'static str) {
    let lab = Lab::new();
    let sbatch = "cat > job; (sleep 1; SLURM_ARRAY_TASK_ID=1 sh job) >/dev/null 2>&1 &\necho 'Welcome'; echo '7;far'";
    for (name, script) in
        [("sbatch", sbatch), ("squeue", squeue), ("scontrol", ""), ("scancel", "")]
    {
        lab.write(
            &format!("mock/{name}"),
            format!("#!/bin/sh\necho {name} \"$@\" >> calls\n{script}\n"),
        );
    }
    lab.ok("chmod +x mock/*");
    (
        lab,
        "PATH=$PWD/mock:$PATH lexcat slurm --state run -o corpus.bin -- lexcat-ingest data/rechtspraak",
    )
}

#[test]
fn a_job_is_followed_by_its_id_and_its_mark_may_come_late() {
    let forgotten = "echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1";
    for squeue in ["echo 'CLUSTER: far'; echo '1 COMPLETED'", forgotten] {
        let (lab, job) = with_mock(&format!(
            "test -e asked || {{ touch asked; echo down >&2; exit 1; }}\n{squeue}"
        ));
        lab.says(job, &["Slurm job is 7", "will be asked again: down"]);
        assert!(lab.path("corpus.bin").exists());
        has(&lab.text("calls"), &["squeue --clusters=far", "--jobs=7"]);
    }
    let (lab, job) = with_mock("echo '1 OUT_OF_MEMORY'");
    lab.fails(job, &["task 1 of corpus failed"]);
}

#[test]
fn an_interruption_cancels_that_job_alone() {
    let (lab, job) = with_mock("kill -s TERM $PPID; echo '1 PENDING'");
    lab.fails(job, &["interrupted"]);
    assert!(lab.text("calls").ends_with("scancel --clusters=far --quiet 7\n"));
}

#[test]
fn memory_by_the_cpu_is_a_budget() {
    let lab = Lab::new();
    lab.train("data/rechtspraak", "");
    let train = "SLURM_MEM_PER_CPU=1 lexcat-train counts.bin -o model.bin";
    lab.fails(&format!("SLURM_CPUS_PER_TASK=2 {train}"), &["2 MB"]);
    lab.fails(&format!("SLURM_CPUS_ON_NODE=3 {train}"), &["3 MB"]);
    lab.ok(&format!("{train} --memory 500"));
}
