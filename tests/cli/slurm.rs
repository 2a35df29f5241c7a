//! make through a real Slurm, on the partition that `LEXCAT_SLURM` names.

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
