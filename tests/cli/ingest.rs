//! What becomes of rulings, repeats, labels and faulty records.

use serde_json::json;

use crate::support::{Lab, has, jsonl, ruling};

#[test]
fn a_ruling_keeps_its_words_whole_and_apart() {
    let lab = Lab::empty();
    let body = "<para>on<emphasis>der</emphasis>zoek<footnote-ref/>naar A&amp;B &#233;én</para><section role=\"beslissing\"><title><nr>1</nr>Be\u{ad}slissing</title>\
                <para>regel<?linebreak?>twee</para><row><entry>cel</entry><entry>ook</entry></row></section>";
    lab.write("a.xml", ruling("1", "2020", "Civiel recht; Arbeidsrecht", body));
    let expected = json!({
        "id": "ECLI:NL:XXX:1",
        "text": "onderzoek naar A&B één\n1\nBeslissing\nregel\ntwee\ncel\nook",
        "labels": ["Arbeidsrecht", "Civiel recht"],
        "date": "2020-02-03",
        "sections": [{ "role": "beslissing", "start": 25, "end": 56 }],
    });
    assert_eq!(lab.ingested("a.xml"), [expected]);
    assert_eq!(
        lab.json("lexcat inspect corpus.bin --json")["hierarchy"],
        json!([{ "child": "Arbeidsrecht", "parent": "Civiel recht" }])
    );
    assert_eq!(lab.ingested("a.xml --set ingest.text=summary")[0]["text"], "Samenvatting.");
}

#[test]
fn every_record_is_kept_or_listed() {
    let lab = Lab::empty();
    lab.write("in/good.xml", ruling("1", "2020", "Strafrecht", "<para>tekst</para>"));
    lab.write("in/unlabelled.xml", ruling("2", "2020", "", "<para>meer</para>"));
    lab.write("in/bodiless.xml", ruling("3", "2020", "Strafrecht", " "));
    lab.write(
        "in/cut.xml",
        ruling("4", "2020", "Strafrecht", "<para>tekst").split("</uit").next().unwrap(),
    );
    lab.write("in/empty.xml", "");
    lab.write("in/rows.jsonl", "{\"id\":5,\"text\":\"niets\",\"labels\":[]}\n\n{\"id\":6,\"text\n");
    lab.says(
        "lexcat-ingest in -o corpus.bin",
        &["no text: 1, empty file: 1, corrupt: 2", "1 documents are unlabelled"],
    );
    has(
        &lab.text("corpus.set-aside.tsv"),
        &["in/bodiless.xml\t1\tno text", "in/cut.xml\t4\tcorrupt", "in/rows.jsonl\t3\tcorrupt"],
    );
    let labels: Vec<_> = lab
        .lines("lexcat export corpus.bin")
        .into_iter()
        .map(|row| row["labels"].clone())
        .collect();
    assert_eq!(labels, [json!(["Strafrecht"]), json!([]), json!(null)]);
    lab.fails("lexcat-ingest in --strict -o corpus.bin", &["in/bodiless.xml:1"]);
    lab.fails("lexcat-ingest in/bodiless.xml -o corpus.bin", &["no usable document"]);
    lab.fails("lexcat-ingest nowhere -o corpus.bin", &["cannot open nowhere"]);
    lab.write("bad.jsonl", "{\"text\":\"goed\"}\n{\n{]\n");
    lab.fails(
        "lexcat-ingest in bad.jsonl -o corpus.bin",
        &["2 of 3 records in bad.jsonl are unreadable", "bad.jsonl:2"],
    );
    lab.ok("lexcat-ingest in/good.xml -o corpus.bin; test ! -e corpus.set-aside.tsv");
    lab.refuses("lexcat-ingest bad.jsonl -o bad.jsonl", &["would be overwritten"]);
}

#[test]
fn repeated_ids() {
    let lab = Lab::empty();
    let row =
        |text: &str, label: &str| jsonl([json!({ "id": "a", "text": text, "labels": [label] })]);
    lab.write("first.jsonl", row("zelfde", "oud"));
    lab.write("later.jsonl", row("zelfde", "nieuw"));
    lab.write("other.jsonl", row("anders", "oud"));
    assert_eq!(
        lab.ingested("first.jsonl later.jsonl"),
        [json!({ "id": "a", "text": "zelfde", "labels": ["nieuw"] })]
    );
    lab.fails(
        "lexcat-ingest first.jsonl other.jsonl -o corpus.bin",
        &["first.jsonl:1", "other.jsonl:1"],
    );

    lab.write(
        "old.xml",
        ruling("1", "2020-01-01T00:00:00", "Strafrecht", "<para>geheimenaam</para>"),
    );
    lab.write("new.xml", ruling("1", "2021-01-01T00:00:00", "Civiel recht", "<para>[naam]</para>"));
    lab.fails("cat old.xml new.xml | lexcat-ingest - -o corpus.bin", &["several rulings"]);
    lab.ok("lexcat-ingest old.xml first.jsonl -o earlier.bin");
    for order in
        ["old.xml first.jsonl new.xml", "first.jsonl new.xml old.xml", "earlier.bin new.xml"]
    {
        let documents = lab.ingested(order);
        assert_eq!(
            (documents.len(), &documents[1]["text"], &documents[1]["labels"]),
            (2, &json!("[naam]"), &json!(["Civiel recht"]))
        );
        assert!(!String::from_utf8_lossy(&lab.bytes("corpus.bin")).contains("geheimenaam"));
    }
}

#[test]
fn spellings_merge_and_inspect_describes_the_corpus() {
    let lab = Lab::empty();
    let rows = [
        ("een", "AÇÃO CIVIL."),
        ("een", "Ação civil"),
        ("drie", "Ação civil"),
        ("vier", "acao  civil"),
        ("vijf", "Outro"),
    ];
    lab.write(
        "in.jsonl",
        jsonl((1..).zip(rows).map(
            |(id, (text, label))| json!({ "id": id, "text": text, "labels": [label, "Direito"] }),
        )),
    );
    lab.write("tree.txt", "# parents first\nDIREITO; Acao Civil\n");
    lab.says(
        "lexcat-ingest in.jsonl --set ingest.hierarchy=tree.txt -o corpus.bin",
        &["'AÇÃO CIVIL.' into 'Ação civil'"],
    );
    let facts = lab.json("lexcat inspect corpus.bin --json");
    assert_eq!(
        (&facts["label_histogram"][1]["label"], &facts["label_histogram"][1]["documents"]),
        (&json!("Ação civil"), &json!(4))
    );
    assert_eq!(facts["duplicate_texts"], json!([{ "documents": 2, "ids": "1, 2" }]));
    assert_eq!(
        facts["labels_that_imply_another"],
        json!([{ "label": "Ação civil", "always with": "Direito" }])
    );
    assert_eq!(facts["hierarchy"], json!([{ "child": "Ação civil", "parent": "Direito" }]));
    assert_eq!(facts["labels_per_document"], json!([{ "labels": 2, "documents": 5 }]));
}

#[test]
fn recipes_name_their_faults() {
    let lab = Lab::new();
    lab.refuses(
        "lexcat-ingest data/new --set train.tolerence=1 -o c",
        &["did you mean train.tolerance"],
    );
    lab.refuses(
        "lexcat-ingest data/new --set train.loss=log -o c",
        &["train.loss", "squared-hinge"],
    );
    lab.refuses("lexcat-ingest data/new --set train.c=-1 -o c", &["train.c must be"]);
    lab.refuses("lexcat-ingest data/new --recipe tfidf -o c", &["tfidf-svm"]);
    lab.write("mine.toml", "base = \"nouns\"\n[vectorise]\n\nform = \"stem\"\n");
    lab.fails(
        "lexcat-ingest data/new --recipe mine.toml -o c",
        &["mine.toml:4", "did you mean vectorize.form"],
    );
    lab.write("mine.toml", "base = \"mine.toml\"\n");
    lab.fails("lexcat-ingest data/new --recipe mine.toml -o c", &["builds on itself"]);
}
