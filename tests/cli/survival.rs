//! A stage that is killed, runs out of disk or has a rival leaves the old artifact or the new one.

use std::time::{Duration, Instant};

use lexcat_svm::Random;

use crate::support::{Lab, jsonl, need, synthetic};

const STAGES: [&str; 7] = [
    "lexcat-ingest in.jsonl",
    "lexcat-annotate corpus.bin --learned tagger.bin --set annotate.language=nl",
    "lexcat-vectorize corpus.bin",
    "lexcat-train counts.bin --recipe tfidf-svm",
    "lexcat-train counts.bin --recipe tfidf-svm --validate",
    "lexcat-evaluate --model model.bin test.bin --json",
    "lexcat-predict --model model.bin in.jsonl",
];

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("in.jsonl", jsonl(synthetic(4000, 100, 1)));
    lab.write("test.jsonl", jsonl(synthetic(2000, 100, 2)));
    lab.train("in.jsonl", "--recipe tfidf-svm");
    lab.ok("lexcat-ingest test.jsonl -o test.bin; lexcat-annotate --learn data/tagged/rechtspraak.conllu.gz -o tagger.bin; mkdir out");
    lab
}

#[test]
fn kills_and_rivals() {
    let lab = lab();
    let mut random = Random::new(1, 0);
    for stage in STAGES {
        let start = Instant::now();
        lab.ok(&format!("{stage} -q --force -o new"));
        let took = start.elapsed();
        let new = lab.bytes("new");
        for _ in 0..6 {
            lab.write("out/result", "old");
            let mut child =
                lab.command(&format!("exec {stage} -q --force -o out/result")).spawn().unwrap();
            std::thread::sleep(Duration::from_secs_f64(took.as_secs_f64() * random.share()));
            child.kill().unwrap();
            child.wait().unwrap();
            assert!([&b"old"[..], &new].contains(&&lab.bytes("out/result")[..]), "{stage}");
        }
        assert_eq!(
            lab.ok(&format!("rm out/result; {stage} -o out/result & {stage} -o out/result; wait $!; ls -A out | grep -vx .lexcat-files")),
            "result\n",
            "{stage}"
        );
        lab.same("new", "out/result");
    }
    assert_eq!(
        lab.ok("umask 027; lexcat-ingest test.jsonl -o shared.bin; ls -l shared.bin | cut -c1-10"),
        "-rw-r-----\n"
    );
}

#[test]
fn a_full_disk() {
    let lab = lab();
    // A limit on file size fails a write as a full disk does. A real one is tried where one is given.
    let disks = [("trap '' XFSZ; ulimit -f 16;", lab.path("out"))]
        .into_iter()
        .chain(need("LEXCAT_SMALL_DISK", "a really full disk").map(|folder| ("", folder)));
    for (limit, folder) in disks {
        let result = folder.join("result");
        for stage in STAGES {
            std::fs::write(&result, "old").unwrap();
            lab.fails(
                &format!("{limit} {stage} --force -o {}", result.display()),
                &["cannot write", "result"],
            );
            assert_eq!(
                (std::fs::read(&result).unwrap(), std::fs::read_dir(&folder).unwrap().count()),
                (b"old".to_vec(), 1),
                "{stage}"
            );
        }
    }
}

#[test]
fn damaged_and_mismatched_artifacts_name_the_remedy() {
    let lab = Lab::new();
    lab.train("data/rechtspraak", "");
    let mut bytes = lab.bytes("corpus.bin");
    lab.write("cut.bin", &bytes[..bytes.len() / 2]);
    bytes[500] ^= 1;
    lab.write("altered.bin", bytes);
    lab.fails("lexcat-vectorize cut.bin -o x", &["cut.bin is cut off", "lexcat-ingest"]);
    lab.fails("lexcat-vectorize altered.bin -o x", &["altered.bin is damaged", "lexcat-ingest"]);
    lab.fails("lexcat inspect altered.bin", &["altered.bin is damaged"]);
    lab.fails(
        "lexcat-train corpus.bin -o x",
        &["corpus.bin holds a corpus, not counts", "lexcat-vectorize"],
    );
    lab.fails("lexcat-predict --model Makefile data/new", &["Makefile is not a lexcat artifact"]);
    assert_eq!(lab.ok("lexcat export model.bin 2>errors | head -c 1; cat errors"), "{");
}
