//! Data sets as other tools export them.

use serde_json::Value;

use crate::support::{Lab, has, zip};

const FOUR: &str = "tax, lease, lease+tax, none";

fn with_cases() -> Lab {
    let lab = Lab::empty();
    lab.ok("cp -r $CHECKOUT/tests/cases/misread/* $CHECKOUT/tests/cases/unread/* .");
    lab
}

/// Each document's labels, with `none` for a negative example and `?` for an unlabelled one.
pub fn labels(lab: &Lab, arguments: &str) -> String {
    let shown = |document: &Value| match document["labels"].as_array() {
        None => "?".to_owned(),
        Some(labels) if labels.is_empty() => "none".to_owned(),
        Some(labels) => Vec::from_iter(labels.iter().filter_map(Value::as_str)).join("+"),
    };
    let all: Vec<String> = lab.ingested(arguments).iter().map(shown).collect();
    all.join(", ").replace("http://example.org/v/", "")
}

#[test]
fn every_case_gives_its_labels() {
    let lab = with_cases();
    let three = "tax, lease, lease+tax";
    for (arguments, right) in [
        ("prodigy-reject.jsonl", "tax, none, tax, ?"),
        ("prodigy-reject.jsonl --label-field label", "tax, none, tax, ?"),
        ("multi-hot.jsonl", "0, 1, 0+1, none"),
        ("doccano-hash.csv", three),
        ("numpy-numbers.csv", "3, 12, 12+3, none"),
        ("label-studio-min.json", three),
        ("label-studio-full.json", three),
        ("spacy-cats.jsonl", FOUR),
        ("annif-folder", "lease+tax, tax, lease"),
        ("annif-short.tsv", three),
        ("annif-subjects.jsonl", three),
        ("quote-open.tsv", "tax, lease, permit, tax"),
        ("quote-start.tsv", "lease, tax, lease, tax"),
        ("short-row.tsv", "tax, tax"),
        ("libmultilabel.txt", FOUR),
        ("fasttext-commas.txt", "lease+tax, lease+tax, lease"),
        ("fasttext-prefix.txt --set ingest.label_prefix=class__", three),
        ("one-hot.csv --label-field tax,lease", FOUR),
        ("one-hot.csv --label-field tax --label-field lease", FOUR),
        ("language-map.jsonl --text-field text.en --label-field eurovoc_concepts.level_1", "11"),
        ("table.parquet", FOUR),
        ("- < table.parquet", FOUR),
        ("text.arff", "tax, lease"),
        ("akoma-ntoso.xml", "tax"),
        ("eurlex.html", "?"),
        ("opinion-portal.html", "CARTA DE CONDUÇÃO"),
    ] {
        assert_eq!(labels(&lab, arguments), right, "{arguments}");
    }
    assert_eq!(lab.ingested("pzstd.jsonl.zst").len(), 1);
    let said = lab.ok("lexcat-ingest annif-uris.csv -o c 2>&1");
    assert!(said.contains("with 12 labels") && !said.contains("warning"), "{said}");
}

#[test]
fn every_case_gives_its_text() {
    let lab = with_cases();
    let barge = "The inspector raised the levy on the barge.";
    for (arguments, right) in [
        ("title-body.jsonl --text-field title,text", &format!("Barge levy\n{barge}")[..]),
        ("language-map.jsonl --text-field text.nl", "De heffing op de schuit ging omhoog."),
        ("akoma-ntoso.xml", barge),
        ("eurlex.html", &format!("{barge}\n(1)\nThe tenant kept the attic after notice.")),
        ("quote-start.tsv", "\"Fair rent\" was the issue."),
        ("opinion-portal.html", "Texto inventado do parecer."),
    ] {
        assert_eq!(lab.ingested(arguments)[0]["text"], right, "{arguments}");
    }
    assert_eq!(lab.ingested("opinion-portal.html")[0]["id"], "22/2019");
    let tag = "echo De rechtbank > a.txt; mv frog-compounds.out a.out; lexcat-ingest a.txt -o c; lexcat-annotate c --from a.out -o a";
    has(
        &lab.ok(&format!("{tag}; lexcat export a")),
        &["De\tde\tDET", "rechtbank\trechtbank\tNOUN"],
    );
}

#[test]
fn what_cannot_be_meant_is_named() {
    let lab = with_cases();
    let ingest = |input: &str| format!("lexcat-ingest {input} -o c");
    lab.says(&ingest("short-row.tsv"), &["short-row.tsv:4"]);
    lab.fails(&ingest("short-row.tsv --strict"), &["short-row.tsv:4"]);
    lab.says(&ingest("fasttext-commas.txt"), &["fasttext-commas.txt:4"]);
    lab.says(
        &ingest("fasttext-prefix.txt"),
        &["warning: the input is one document", "label_prefix"],
    );
    lab.says(&ingest("mojibake.csv"), &["encoded twice", "mojibake.csv:3"]);
    lab.fails(&ingest("language-map.jsonl"), &["--text-field text.en"]);
    lab.write(
        "same.jsonl",
        "{\"text\":\"a\",\"labels\":[0,1]}\n{\"text\":\"b\",\"labels\":[1,0]}\n",
    );
    lab.says(&ingest("same.jsonl"), &["every document has the same labels", "label_vectors=true"]);
}

#[test]
fn an_ambiguous_file_stops_with_advice_that_works() {
    let lab = Lab::empty();
    let pairs = "{\"text\":\"a\",\"labels\":[0,1]}\n{\"text\":\"b\",\"labels\":[1,1]}\n";
    let answer = |name| {
        format!(r#"{{"from_name":"{name}","type":"choices","value":{{"choices":["{name}"]}}}}"#)
    };
    let answers = ["area", "sure"].map(answer).join(",");
    let questions =
        format!(r#"[{{"data":{{"text":"a"}},"annotations":[{{"result":[{answers}]}}]}}]"#);
    let hashes = "id,text,label\n1,a,C#\n2,b,tax#lease\n3,c,C##tax\n";
    let areas = "Civil law\tthe first long text\nCivil law\tthe second long text\n";
    for (name, contents, advice, right) in [
        ("a.json", &questions[..], "--label-field area", "area"),
        ("a.jsonl", pairs, "ingest.label_vectors=true", "1, 0+1"),
        ("a.csv", hashes, "ingest.label_separator='#'", "C#, lease+tax, C#+tax"),
        ("a.csv", hashes, "ingest.label_separator=';'", "C#, tax#lease, C##tax"),
        ("a.csv", "text,label\na,\"[tax, lease]\"\n", "ingest.literal_labels=true", "[tax, lease]"),
        ("a.txt", areas, "--no-header --text-field 2 --label-field 1", "Civil law, Civil law"),
        ("a.csv", "2,\"a; b; c\"\n1,d\n", "--no-header --text-field 2 --label-field 1", "2, 1"),
    ] {
        lab.write(name, contents);
        lab.fails(&format!("lexcat-ingest {name} -o c"), &[advice]);
        let option = if advice.starts_with("--") { "" } else { "--set" };
        assert_eq!(labels(&lab, &format!("{name} {option} {advice}")), right);
    }
}

#[test]
fn other_layouts_of_the_same_tools() {
    let lab = Lab::empty();
    let rows = r#"[{"text":"a","label":"x"},{"text":"b","label":"y"}]"#;
    let vote = |choice: &str, more: &str| {
        format!(r#"{{"result":[{{"type":"choices","value":{{"choices":["{choice}"]}}}}]{more}}}"#)
    };
    let votes =
        [vote("x", ""), vote("x", ""), vote("y", ""), vote("y", r#","was_cancelled":true"#)];
    let sparse = "% a\n@RELATION r\n@ATTRIBUTE note STRING\n@attribute 'x' {0,1}\n@attribute y {0,1}\n@data\n{0 'it\\'s, a', 2 1}\n% b\n{0 b}, {3}\n'c',1,1\n";
    for (name, contents, right) in [
        (
            "a.json",
            format!(r#"{{"schema":{{"fields":[{{"name":"text"}}]}},"data":{rows},"n":2}}"#),
            "x, y",
        ),
        ("a.json", format!("{{\n \"content\": {rows}\n}}\n"), "x, y"),
        ("a.jsonl", format!(r#"{{"parts":{rows},"text":"whole","label":"z"}}"#), "z"),
        (
            "a.json",
            format!(r#"[{{"data":{{"zaak":"a"}},"annotations":[{}]}}]"#, votes.join(",")),
            "x",
        ),
        ("a.jsonl", r#"{"text":"a","accept":["x","y"],"answer":"accept"}"#.into(), "x+y"),
        (
            "a.jsonl",
            ["x", "y"]
                .map(|it| format!(r#"{{"text":"a","label":"{it}","answer":"accept"}}"#))
                .join("\n"),
            "x+y",
        ),
        ("a.jsonl", r#"{"id":1,"data":"a","label":["x"]}"#.into(), "x"),
        (
            "a.csv",
            "text,label\na,\"{\"\"choices\"\":[\"\"x\"\",\"\"y\"\"]}\"\nb,[0. 0. 1.]\n".into(),
            "x+y, 2",
        ),
        ("a.txt", "0,2\tthe first text\n2\tthe second text\n".into(), "0+2, 2"),
        ("a.txt", "1\tThe first paragraph.\n2\tThe second paragraph.\n".into(), "?"),
        ("a.tsv", "label\ttext\nx\t\"two\nlines\"\ny\t\"a \"\"b\"\"\"\n".into(), "x, y"),
        ("a.jsonl", r#"{"text":"a","labels":["0","0","1"]}"#.into(), "2"),
        ("a.arff", sparse.replace("RELATION r", "RELATION 'r: -C -1'"), "y, none, y"),
        ("a.csv", "text,label\na,set()\n".into(), "none"),
        (
            "a.jsonl",
            r#"{"text":"a","options":[{"id":0,"text":"x"}],"accept":[0],"answer":"accept"}"#.into(),
            "x",
        ),
        ("a.json", r#"[{"data":{"text":"a","label":"guess"},"annotations":[]}]"#.into(), "?"),
        ("a.html", "<table><tr><td>Subject<td>A v B<tr><td>Summary<td>c</table><p>All".into(), "?"),
        ("a.arff", sparse.into(), "y, none, x+y"),
    ] {
        lab.write(name, &contents);
        assert_eq!(labels(&lab, &format!("{name} --strict")), right, "{contents}");
    }
    lab.write("two.json", format!(r#"{{"train":{rows},"test":{rows}}}"#));
    lab.fails("lexcat-ingest two.json -o c", &["has more records"]);
    lab.write("a.zip", zip(&[("d/a.key", b"tax\n"), ("d/a.txt", b"one"), ("d/b.txt", b"two")]));
    assert_eq!(labels(&lab, "a.zip"), "tax, ?");
}

#[test]
fn damaged_parquet_costs_only_its_file() {
    let lab = with_cases();
    let whole = lab.bytes("table.parquet");
    for at in (4..whole.len()).step_by(7) {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x55;
        lab.write(&format!("damaged/{at}.parquet"), damaged);
    }
    let said = lab.ok("lexcat-ingest damaged --set ingest.max_unreadable_share=1 -o c 2>&1");
    assert!(said.contains("corrupt") && !said.contains("panic"), "{said}");
}

#[test]
fn a_whole_number_is_one_label_with_or_without_its_decimal() {
    let lab = Lab::empty();
    lab.write("a.csv", "text,label\neen,1\ntwee,1\ndrie,1.0\nvier,1.10\nvijf,1.1\nzes,1.1.0\n");
    assert_eq!(labels(&lab, "a.csv"), "1, 1, 1, 1.10, 1.1, 1.1.0");
}
