//! What becomes of rulings, repeats, labels and faulty records.

use serde_json::json;

use crate::support::{Lab, has, jsonl, ruling, zip};

const FAULTS: &str = "$CHECKOUT/tests/cases/faults";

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
        "group": "XXX",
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

#[test]
fn repeats_add_their_labels_within_a_file_of_any_format() {
    let lab = Lab::empty();
    lab.write("a.csv", "id,text,labels\n1,aa bb,X\n1,aa bb,Y\n");
    let row = |label: &str| json!({ "id": 1, "text": "aa bb", "labels": [label] });
    lab.write("a.json", json!([row("X"), row("Y")]).to_string());
    lab.write("later.jsonl", jsonl([row("Z")]));
    for input in [&format!("{FAULTS}/repeated-id.jsonl"), "a.csv", "a.json"] {
        assert_eq!(
            lab.ingested(input),
            [json!({ "id": "1", "text": "aa bb", "labels": ["X", "Y"] })]
        );
        assert_eq!(lab.ingested(&format!("{input} later.jsonl"))[0]["labels"], json!(["Z"]));
    }
    for folder in ["first/X", "first/Y", "later/Z"] {
        lab.write(&format!("{folder}/1.txt"), "aa bb");
    }
    assert_eq!(lab.ingested("first")[0]["labels"], json!(["X", "Y"]));
    assert_eq!(lab.ingested("first later")[0]["labels"], json!(["Z"]));
}

#[test]
fn two_decisions_with_one_number_are_two_documents() {
    let lab = Lab::empty();
    lab.ok(&format!("cp {FAULTS}/same-id/* ."));
    assert_eq!(lab.ingested("1.html")[0]["id"], "90X003:SJ199400000000003");
    let both = lab.ingested(&format!("{FAULTS}/same-id"));
    assert_eq!(both.len(), 2);
    assert_ne!(both[0]["id"], both[1]["id"]);
    assert_eq!(both[0]["labels"], json!(["PENHORA"]));
    assert_eq!(both[1]["labels"], json!(["DESPEDIMENTO"]));
    assert_eq!(lab.ingested("2.html 1.html 2.html"), [both[1].clone(), both[0].clone()]);
    lab.ok("lexcat-ingest 1.html -o one.bin; lexcat-ingest 1.html 2.html -o both.bin");
    for input in ["one.bin 2.html", "both.bin 2.html 1.html"] {
        assert_eq!(lab.ingested(input), both, "{input}");
    }
}

#[test]
fn a_hierarchy_is_read_rightly_or_refused() {
    let lab = Lab::empty();
    lab.write("in.csv", "id,text,labels\n1,een,Civiel|Huur\n2,twee,Civiel\n");
    let ingest = "lexcat-ingest in.csv -o c --set ingest.hierarchy";
    lab.fails(&format!("{ingest}={FAULTS}/thesaurus.csv"), &["thesaurus.csv:1", "Parent; Child"]);
    for (contents, line) in [
        ("Child;Parent\nHuur;Civiel\n", 1),
        ("skos:prefLabel@nl\tskos:broader\nHuur\tCiviel\n", 1),
        ("http://ex.org/2;Huur;Civiel\n", 1),
        ("Civiel; Koop\nHuur;;Civiel\n", 2),
        ("Civiel\n\tHuur\n", 1),
        ("Civiel,Huur\n", 1),
        ("Civiel; Huur\nHuur; Pacht\npacht; CIVIEL\n", 3),
        ("Huur; Huur\n", 1),
    ] {
        lab.write("tree.csv", contents);
        lab.fails(&format!("{ingest}=tree.csv"), &[&format!("tree.csv:{line}:")]);
    }
    for contents in [
        "Parent;Child\r\n\"Civiel\";\"Huur\";;\r\n;;\r\n",
        "Civiel\tKoop\rCiviel\tHuur\r",
        "Recht; Civiel; Huur\nRecht; Bestuur; Huur\n",
    ] {
        lab.write("tree.csv", contents);
        let facts = lab.json(&format!("{ingest}=tree.csv; lexcat inspect c --json"));
        assert_eq!(facts["hierarchy"], json!([{ "child": "Huur", "parent": "Civiel" }]));
    }
    for (contents, warning) in [
        ("Onderwerp;Valt onder\nHuur;Civiel\n", "if that is a header"),
        ("Huur;Civiel\n", "more documents than their parents"),
        ("Straf;Diefstal\n", "no effect"),
    ] {
        lab.write("tree.csv", contents);
        lab.says(&format!("{ingest}=tree.csv"), &[warning]);
    }
}

#[test]
fn binary_data_never_becomes_a_document() {
    let lab = Lab::empty();
    lab.write("in/huur/good.txt", "Een tekst met\u{c}een nieuwe bladzijde.");
    for bytes in [
        b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n".to_vec(),
        b"{\\rtf1\\ansi Een tekst.}".to_vec(),
        b"\x89PNG\r\n\x1a\nIHDR".to_vec(),
        (1..=255).collect(),
        zip(&[("[Content_Types].xml", b"<Types/>"), ("word/note.txt", b"tekst")]),
    ] {
        for name in ["scan", "scan.txt", "in/scan.txt", "in/huur/scan.txt"] {
            lab.write(name, &bytes);
        }
        for input in ["- < scan", "scan", "scan.txt"] {
            let advice =
                if bytes.starts_with(b"%PDF") { "get it again" } else { "save its text as" };
            lab.fails(&format!("lexcat-ingest {input} -o c"), &[advice]);
        }
        assert_eq!(lab.ingested("in --set ingest.max_unreadable_share=1").len(), 1);
    }
    let wide: Vec<u8> = "Één tekst".encode_utf16().flat_map(u16::to_le_bytes).collect();
    lab.write("wide.txt", wide);
    assert_eq!(lab.ingested("wide.txt --encoding utf-16le")[0]["text"], "Één tekst");
}

#[test]
fn a_named_field_that_no_record_has_is_an_error() {
    let lab = Lab::new();
    lab.write("a.jsonl", jsonl([json!({ "nr": 1, "text": "een", "tema": "A" })]));
    for role in ["id", "text", "summary", "label", "date"] {
        lab.fails(
            &format!("lexcat-ingest a.jsonl --set ingest.{role}_field=typo -o c"),
            &["no record has a field 'typo'", "nr, tema, text"],
        );
    }
    lab.fails(
        "lexcat-ingest data/pagod/*.html --label-field typo -o c",
        &["'typo'", "Descritores"],
    );
    lab.fails("lexcat-ingest data/new --label-field typo -o c", &["'typo'"]);
    let sharded = |field: &str| {
        format!(
            "for n in 1 2; do lexcat-ingest data/new a.jsonl --label-field {field} --shard $n/2 -o $n.part; done
            lexcat merge 1.part 2.part -o c"
        )
    };
    lab.ok(&sharded("tema"));
    lab.fails(&sharded("typo"), &["'typo'", "nr, tema, text"]);
    lab.train("data/rechtspraak", "");
    lab.fails("lexcat-predict --model model.bin a.jsonl --id-field typo", &["'typo'"]);
}
