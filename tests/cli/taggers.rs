//! Outside taggers: they end with lexcat, are stopped at its limits, and have a version.

use std::time::Duration;

use lexcat_annotation::{AnnotateSettings, tagger_version};

use crate::support::{Lab, has, need};

/// Calls every word a noun, in TreeTagger's format.
const TAGGER: &str = r#"tr -s ' ' '\n' | awk 'NF { print $1 "\tNN\t" $1 }'"#;
const ANNOTATE: &str = "lexcat-annotate corpus.bin --threads 1 -o tags.bin";

fn lab_with_a_document() -> Lab {
    let lab = Lab::empty();
    lab.write("tag.sh", TAGGER);
    lab.ok("echo de huur > one.txt; lexcat-ingest one.txt -o corpus.bin");
    lab
}

fn eventually(what: &str, is_so: impl Fn() -> bool) {
    for _ in 0..3000 {
        if is_so() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("gave up waiting until {what}");
}

#[test]
fn a_signal_to_lexcat_ends_all_of_a_taggers_processes() {
    let lab = Lab::new();
    lab.write("tag.sh", TAGGER);
    lab.ok("lexcat-ingest data/rechtspraak -o corpus.bin; lexcat-ingest data/new -o new.bin
            lexcat-annotate corpus.bin --tagger 'sh tag.sh' -o tags.bin
            lexcat-vectorize corpus.bin --annotations tags.bin --recipe nouns -o counts.bin
            lexcat-train counts.bin --recipe nouns -o model.bin");
    // Each process inherits the lock, so it is free only when all are gone. `timeout` starts a
    // process group of its own.
    lab.write(
        "stuck.sh",
        "trap '' HUP INT TERM; exec 9> lock; flock 9; sleep 200 | timeout 200 sh -c ': > started; sleep 200'",
    );
    let cases = [
        ("INT", "lexcat-annotate new.bin -o new-tags.bin"),
        ("TERM", "lexcat-predict --model model.bin data/new"),
        ("HUP", "lexcat-evaluate --model model.bin test.bin"),
        ("KILL", "lexcat-annotate new.bin -o new-tags.bin"),
    ];
    lab.ok("lexcat export corpus.bin | sed s/ECLI/TEST/ | lexcat-ingest - -o test.bin");
    for (signal, command) in cases {
        // The tests themselves may run where a signal is ignored, as under nohup.
        let script =
            format!("exec env --default-signal {command} --threads 1 --tagger 'sh stuck.sh'");
        let mut lexcat = lab.command(&script).spawn().unwrap();
        eventually("the tagger runs", || lab.path("started").exists());
        lab.ok(&format!("rm started; kill -s {signal} {}", lexcat.id()));
        assert!(!lexcat.wait().unwrap().success());
        lab.ok("flock --timeout 60 lock true");
    }
}

#[test]
fn a_tagger_that_prints_without_end_is_stopped() {
    let lab = lab_with_a_document();
    let endless = [
        ("yes 'de\tDT\tde'", "standard output"),
        ("yes ''", "standard output"),
        ("yes '# a comment'", "standard output"),
        ("yes '# newdoc id = a'", "standard output"),
        ("yes | tr -d '\\n'", "standard output"),
        ("yes >&2", "standard error"),
        ("yes | tr -d '\\n' >&2", "standard error"),
        ("sh tag.sh; yes ''", "after its last document"),
    ];
    for (script, place) in endless {
        lab.write("endless.sh", script);
        lab.fails(&format!("{ANNOTATE} --tagger 'sh endless.sh'"), &[place, "limit of 8 MiB"]);
    }
    lab.fails(
        &format!(
            "{ANNOTATE} --tagger 'while echo; do sleep 0.1; done' --set annotate.timeout_seconds=2"
        ),
        &["at document one", "annotate.timeout_seconds"],
    );
}

#[test]
fn a_tagger_that_has_done_its_work_is_not_waited_for() {
    let lab = lab_with_a_document();
    // This process leaves the tagger's family, and keeps its pipes open until the test is over.
    let stray = "(setsid sh -c 'while [ -e one.txt ]; do sleep 1; done' &)";
    lab.write("lingers.sh", format!("{stray}; sh tag.sh; sleep 1000"));
    lab.says(&format!("{ANNOTATE} --tagger 'sh lingers.sh'"), &["tagged 1 texts"]);
}

#[test]
fn the_cache_follows_the_files_that_a_command_names() {
    let lab = lab_with_a_document();
    lab.write("my model.txt", "1");
    lab.write("bin/tagger", "#!/bin/sh\nsh \"$1\"; date +%N >&2\n");
    lab.ok("chmod +x bin/tagger");
    let command = r#"'tagger ./tag.sh --model="$MODEL" 2>>log'"#;
    let annotate =
        format!("MODEL='my model.txt' PATH=$PWD/bin:$PATH {ANNOTATE} --tagger {command}");
    lab.says(&annotate, &["tagged 1 texts"]);
    for file in ["tag.sh", "bin/tagger", "my model.txt"] {
        lab.says(&annotate, &["tagged 0 texts"]);
        lab.write(file, lab.text(file) + "\n");
        lab.says(&annotate, &["tagged 1 texts"]);
    }
    lab.says(&format!("{annotate} --set annotate.tagger_version=2"), &["tagged 1 texts"]);
    let marks = lab.ok("for folder in tagger-cache/*; do head -1 $folder/CACHEDIR.TAG; done");
    assert_eq!(marks, "Signature: 8a477f597d28d172789f06886806bc55\n".repeat(5));
}

#[test]
fn the_cache_follows_the_versions_of_spacy_and_frog() {
    let lab = lab_with_a_document();
    let mock = "#!/bin/sh\ncase \"$*\" in *--version*|*importlib*) cat $LAB/version;; *) sh $LAB/tag.sh;; esac\n";
    lab.write("bin/frog", mock);
    lab.ok("chmod +x bin/frog");
    for tagger in ["spacy", "frog"] {
        let annotate = format!(
            "LAB=$PWD PATH=$PWD/bin:$PATH LEXCAT_PYTHON=frog {ANNOTATE} --tagger {tagger} --set annotate.language=nl"
        );
        for (version, tagged) in [("0.20", "tagged 1"), ("0.20", "tagged 0"), ("0.21", "tagged 1")]
        {
            lab.write("version", format!("frog {version}\n"));
            lab.says(&annotate, &[tagged]);
        }
    }
}

#[test]
fn the_real_taggers_tell_their_versions() {
    let settings = AnnotateSettings::default();
    if need("LEXCAT_PYTHON", "spaCy's version").is_some() {
        has(&tagger_version("spacy", &settings), &["spacy 3.", "pt_core_news_md 3."]);
    }
    if need("LEXCAT_FROG", "Frog's version").is_some() {
        has(&tagger_version("frog", &settings), &["frog 0.", "ucto"]);
    }
}
