//! `--memory` is kept.

use crate::support::{Lab, jsonl, need, synthetic};

/// The megabytes that a command names when it is given too few.
fn needed(lab: &Lab, command: &str) -> u64 {
    lab.fails(&format!("{command} --memory 1"), &["MB of memory at least", "the limit is 1 MB"]);
    let figure =
        lab.ok(&format!("{command} --memory 1 2>&1 | sed -n 's/.*--memory \\([0-9]*\\).*/\\1/p'"));
    figure.trim().parse().unwrap()
}

fn lab(labels: usize) -> Lab {
    let lab = Lab::empty();
    lab.write("in.jsonl", jsonl(synthetic(4000, labels, 1)));
    lab.ok("lexcat-ingest in.jsonl -o corpus.bin; lexcat-vectorize corpus.bin -o counts.bin");
    lab
}

#[test]
fn a_job_is_refused_below_the_figure_that_it_names_and_gives_the_same_bytes_at_it() {
    let lab = lab(40);
    for (name, train) in [("model", "lexcat-train"), ("heldout", "lexcat-train --validate")] {
        let command = format!("{train} counts.bin --threads 4 -o tight-{name}");
        let least = needed(&lab, &command);
        lab.fails(&format!("{command} --memory {}", least - 1), &[&format!("needs {least} MB")]);
        assert!(!lab.path(&format!("tight-{name}")).exists());
        lab.ok(&format!("{command} --memory {least}; {train} counts.bin -o {name}"));
        lab.same(name, &format!("tight-{name}"));
    }
}

#[test]
fn the_peak_stays_within_a_quarter_above_the_limit() {
    let Some(time) = need("LEXCAT_TIME", "the check of peak memory") else { return };
    let lab = lab(250);
    for train in ["lexcat-train", "lexcat-train --validate"] {
        let command = format!("{train} counts.bin --threads 2 --force -o result");
        let limit = needed(&lab, &command);
        lab.ok(&format!("{} -f %M -o peak {command} --memory {limit}", time.display()));
        let peak = lab.text("peak").trim().parse::<u64>().unwrap() / 1024;
        assert!(4 * peak <= 5 * limit, "{train} took {peak} MB of {limit}");
    }
}
