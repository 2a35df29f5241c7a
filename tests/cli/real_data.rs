//! Real rulings, pages and tagger output, from the folder that `LEXCAT_DATA` names.

use lexcat_annotation::{Pos, Tagged, read_tagged};
use serde_json::{Value, json};

use crate::support::{Lab, has, need, number};

fn lab(what: &str) -> Option<Lab> {
    let data = need("LEXCAT_DATA", what)?;
    let lab = Lab::new();
    std::os::unix::fs::symlink(data.canonicalize().unwrap(), lab.path("real")).unwrap();
    Some(lab)
}

fn assert_not_garbled(documents: &[Value]) {
    for document in documents {
        let text = document["text"].as_str().unwrap();
        assert!(
            !["\u{fffd}", "Ã«", "Ã©", "Ã§", "Ã£", "&amp;", "<para"]
                .iter()
                .any(|sign| text.contains(sign)),
            "{}",
            document["id"]
        );
    }
}

#[test]
fn real_corpora_run_to_a_report_and_a_model() {
    let Some(lab) = lab("the runs on real corpora") else { return };
    for (corpus, least) in [
        ("rechtspraak/xml", 0.7),
        ("rechtspraak/rulings.jsonl.gz", 0.9),
        ("dgsi/records.json", 0.01),
    ] {
        let report = lab.json(&format!(
            "make CORPUS=real/{corpus} NEW=data/new OUT=run >&2; cat run/report.json"
        ));
        assert!(
            number(&report["runs"][0]["micro"]["f1"]) > least,
            "{corpus}: {}",
            report["runs"][0]["micro"]
        );
        assert_eq!(lab.lines("cat run/predictions.jsonl").len(), 4);
    }
}

#[test]
fn real_files_of_every_kind() {
    let Some(lab) = lab("the reading of real files") else { return };
    lab.fails("lexcat-ingest real/rechtspraak/xml-odd -o c", &["declares UTF-8", "--encoding"]);
    let counts = [
        ("rechtspraak/xml", 149),
        ("rechtspraak/xml-odd --encoding windows-1252", 12),
        ("rechtspraak/exports", 108),
        ("dgsi/records.json", 142),
        ("dgsi/pages", 1),
    ];
    for (input, count) in counts {
        let documents = lab.ingested(&format!("real/{input}"));
        assert_eq!(documents.len(), count, "{input}");
        assert_not_garbled(&documents);
    }
    let page = &lab.ingested("real/dgsi/pages --strict")[0];
    assert_eq!(
        (&page["id"], &page["labels"]),
        (
            &json!("jstj:23748/18.9T8LSB-A.L1.S2:2020-11-11"),
            &json!(["RELEVÂNCIA JURÍDICA", "REVISTA EXCECIONAL"])
        )
    );
    has(page["text"].as_str().unwrap(), &["4ª Secção\nCM/LD/JG\nAcordam na formação"]);
    let hierarchy = lab.json("lexcat-ingest real/rechtspraak/rulings.jsonl.gz --set ingest.hierarchy=real/rechtspraak/api/rechtsgebieden.xml -o c; lexcat inspect c --json")["hierarchy"].clone();
    assert_eq!(hierarchy.as_array().unwrap().len(), 18);
}

#[test]
fn real_tagger_output() {
    let Some(lab) = lab("the reading of real tagger output") else { return };
    let read = |name: &str| {
        let tag_map = Default::default();
        let documents = read_tagged(&lab.path(name), &tag_map).unwrap();
        let texts: Vec<Tagged> = documents.map(|document| document.unwrap().tagged).collect();
        let words: Vec<_> = texts.iter().flat_map(Tagged::words).collect();
        assert!(words.iter().filter(|word| word.pos == Pos::X).count() * 8 < words.len(), "{name}");
        words
            .iter()
            .map(|word| format!("{}/{}/{}", word.form, word.lemma, word.pos.name()))
            .collect::<Vec<_>>()
            .join(" ")
    };
    // The treebanks' own columns are the oracle.
    for name in lab.ok("ls real/taggers/conllu/*.gz").lines() {
        let columns = r#"$1 ~ /^[0-9]+$/ { if ($2 !~ /_/) gsub("_", "", $3); printf " %s/%s/%s", $2, $3 == "" ? $2 : $3, $4 }"#;
        assert!(
            read(name) == lab.ok(&format!("gzip -dc {name} | awk -F'\t' '{columns}'"))[1..],
            "{name}"
        );
    }
    let all: String = lab
        .ok("ls real/taggers/*/*.ok real/taggers/*/*.cg real/taggers/*/*.tt real/taggers/*/*.tab")
        .lines()
        .map(read)
        .collect();
    has(
        &all,
        &[
            "Jimmy/Jimmy/PROPN Wales/Wales/PROPN",
            "zegt/zeggen/VERB",
            "Porto Alegre/Porto Alegre/PROPN",
            "em/em/ADP as/o/DET",
            "bevindt/bevinden/VERB",
            "1923/1923/NUM",
            "was/be/VERB",
        ],
    );
    lab.ok("lexcat-ingest real/taggers/frog/tst.txt -o c; lexcat-annotate c --from real/taggers/frog/tst.ok -o a");
    lab.fails("lexcat-annotate c --from real/taggers/frog/issue103.ok.xml -o a", &["FoLiA"]);
}
