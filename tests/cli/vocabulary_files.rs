//! Reading a vocabulary, in every format.

use serde_json::{Value, json};

use crate::support::{Lab, has, jsonl, need, sheet_rows, workbook};

const TABLE: &str = "\
URI;Termo;Sinónimos;TG;Use
http://ex.org/1;ARRENDAMENTO;LOCAÇÃO | ALUGUER;;
http://ex.org/2;ARRENDAMENTO URBANO;;ARRENDAMENTO;
http://ex.org/3;INQUILINATO;;;http://ex.org/2
http://ex.org/4;PAÍS;;;
http://ex.org/5;PAIS;;;
";

const TURTLE: &str = r#"@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix : <http://ex.org/> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Tesauro"@pt .
:1 a skos:Concept ; skos:prefLabel "ARRENDAMENTO"@pt, "lease"@en ;
  skos:altLabel "LOCAÇÃO"@pt ; skos:hiddenLabel "ALUGUER"@pt ; skos:narrower :2 .
:2 a skos:Concept ; skos:prefLabel "ARRENDAMENTO URBANO"@pt .
:3 a skos:Concept ; skos:prefLabel "INQUILINATO"@pt ; dct:isReplacedBy :2 .
:4 a skos:Concept ; skos:prefLabel "PAÍS"@pt .
:5 a skos:Concept ; skos:prefLabel "PAIS"@pt .
"#;

const SKOS_XL: &str = r#"PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX xl: <http://www.w3.org/2008/05/skos-xl#>
BASE <http://ex.org/>
<a> a xl:Label ; xl:literalForm "ARRENDAMENTO"@pt .
<1> xl:prefLabel <a> ; xl:altLabel [ xl:literalForm "LOCAÇÃO"@pt ], [ xl:literalForm "ALUGUER"@pt ] .
<2> xl:prefLabel [ xl:literalForm "ARRENDAMENTO URBANO"@pt ] ; skos:broader <1> ;
  <http://purl.org/dc/terms/replaces> <3> .
<3> xl:prefLabel [ xl:literalForm "INQUILINATO"@pt ] .
<4> xl:prefLabel [ xl:literalForm "PAÍS"@pt ] .
<5> xl:prefLabel [ xl:literalForm "PAIS"@pt ] .
"#;

const RDF_XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE rdf:RDF [ <!ENTITY ex "http://ex.org/"> ]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:lang="pt"
  xmlns:skos="http://www.w3.org/2004/02/skos/core#" xmlns:dct="http://purl.org/dc/terms/">
<skos:Concept rdf:about="&ex;1"><skos:prefLabel>ARRENDAMENTO</skos:prefLabel>
  <skos:altLabel>LOCAÇÃO</skos:altLabel><skos:altLabel>ALUGUER</skos:altLabel></skos:Concept>
<skos:Concept rdf:about="&ex;2"><skos:prefLabel>ARRENDAMENTO URBANO</skos:prefLabel>
  <skos:broader rdf:resource="&ex;1"/></skos:Concept>
<skos:Concept rdf:about="&ex;3"><skos:prefLabel>INQUILINATO</skos:prefLabel>
  <dct:isReplacedBy rdf:resource="&ex;2"/></skos:Concept>
<skos:Concept rdf:about="&ex;4"><skos:prefLabel>PAÍS</skos:prefLabel></skos:Concept>
<skos:Concept rdf:about="&ex;5"><skos:prefLabel>PAIS</skos:prefLabel></skos:Concept>
</rdf:RDF>
"#;

fn triples() -> String {
    let skos = |name: &str| format!("<http://www.w3.org/2004/02/skos/core#{name}>");
    let statements = [
        (1, skos("prefLabel"), "\"ARRENDAMENTO\"@pt"),
        (1, skos("altLabel"), r#""LOCA\u00C7\u00C3O"@pt"#),
        (1, skos("altLabel"), "\"ALUGUER\"@pt"),
        (2, skos("prefLabel"), "\"ARRENDAMENTO URBANO\"@pt"),
        (2, skos("broader"), "<http://ex.org/1>"),
        (3, skos("prefLabel"), "\"INQUILINATO\"@pt"),
        (3, "<http://purl.org/dc/terms/isReplacedBy>".into(), "<http://ex.org/2>"),
        (4, skos("prefLabel"), "\"PAÍS\"@pt"),
        (5, skos("prefLabel"), "\"PAIS\"@pt"),
    ];
    statements
        .map(|(id, verb, object)| format!("<http://ex.org/{id}> {verb} {object} .\n"))
        .concat()
}

/// Each label is one document's.
fn write_labels(lab: &Lab, labels: &[&str]) {
    let row =
        |label: &&str| json!({"id": label, "text": format!("sobre {label}"), "labels": [label]});
    lab.write("in.jsonl", jsonl(labels.iter().map(row)));
}

fn first_of(documents: &[Value], key: &str) -> Vec<Value> {
    documents.iter().map(|document| document[key][0].clone()).collect()
}

#[test]
fn every_format_gives_the_same_concepts() {
    let lab = Lab::empty();
    let cells: Vec<Vec<&str>> = TABLE.lines().map(|line| line.split(';').collect()).collect();
    let rows: Vec<&[&str]> = cells.iter().map(Vec::as_slice).collect();
    let a_row_each = "id,skos:prefLabel@pt,Synonym 1,broader,replaced_by\n\
        http://ex.org/1,ARRENDAMENTO,LOCAÇÃO\nhttp://ex.org/1,ARRENDAMENTO,ALUGUER\n\
        http://ex.org/2,ARRENDAMENTO URBANO,,http://ex.org/1\n,INQUILINATO,,,arrendamento urbano\n\
        http://ex.org/4,PAÍS\nhttp://ex.org/5,PAIS\n";
    let files: [(&str, Vec<u8>); 8] = [
        ("a.csv", TABLE.into()),
        ("b.csv", format!("Tesauro de 2024\r\n\r\n{}", TABLE.replace('\n', "\r\n")).into()),
        ("c.csv", a_row_each.into()),
        ("d.xlsx", workbook(&sheet_rows(&rows))),
        ("e.ttl", TURTLE.into()),
        ("f.ttl", SKOS_XL.into()),
        ("g.rdf", RDF_XML.into()),
        ("h.nt", triples().into()),
    ];
    write_labels(
        &lab,
        &["<http://ex.org/1>", "locacao", "Aluguer.", "Inquilinato", "2", "país", "pais"],
    );
    for (name, contents) in files {
        lab.write(name, contents);
        let documents = lab.ingested(&format!("in.jsonl --vocabulary {name} --strict"));
        let (lease, urban) = ("ARRENDAMENTO", "ARRENDAMENTO URBANO");
        let terms = [lease, lease, lease, urban, urban, "PAÍS", "PAIS"];
        // Its texts are too short to show a language, so English would be taken where there is any.
        if name != "e.ttl" {
            assert_eq!(first_of(&documents, "labels"), terms, "{name}");
        }
        let ids = [1, 1, 1, 2, 2, 4, 5].map(|id| format!("http://ex.org/{id}"));
        assert_eq!(first_of(&documents, "label_ids"), ids, "{name}");
        let described = lab.json("lexcat inspect corpus.bin --json");
        assert_eq!(described["hierarchy"][0]["child"], urban, "{name}");
        has(&lab.ok(&format!("lexcat vocabulary check {name}")), &["concepts: 4\n", "faults: 0\n"]);
    }
}

#[test]
fn a_label_may_be_in_any_language_and_is_shown_in_that_of_the_texts() {
    let lab = Lab::empty();
    lab.write("v.ttl", TURTLE);
    write_labels(&lab, &["Lease"]);
    let shown = |options: &str| {
        first_of(&lab.ingested(&format!("in.jsonl --vocabulary v.ttl {options}")), "labels")
    };
    assert_eq!(shown("--set ingest.language=pt"), ["ARRENDAMENTO"]);
    assert_eq!(shown("--set ingest.language=pt --set ingest.vocabulary_language=en"), ["lease"]);
}

#[test]
fn annifs_lists_and_a_plain_list_are_read() {
    let lab = Lab::empty();
    write_labels(&lab, &["HUUR", "Koop, ruil"]);
    for (name, contents, ids) in [
        (
            "a.tsv",
            "<urn:1>\tHuur\t10.2\n<urn:2>\tKoop, ruil\n<urn:3>\t\"Pacht\n",
            ["urn:1", "urn:2"],
        ),
        (
            "b.csv",
            "uri,notation,label_nl\nurn:1,,Huur\nurn:2,,\"Koop, ruil\"\nurn:3,,\n",
            ["urn:1", "urn:2"],
        ),
        ("c.txt", "Huur\n\nKoop, ruil\nPacht\n", ["Huur", "Koop, ruil"]),
        ("d.csv", "Trefwoord\nHuur\nKoop, ruil\n", ["Huur", "Koop, ruil"]),
    ] {
        lab.write(name, contents);
        let documents = lab.ingested(&format!("in.jsonl --vocabulary {name}"));
        assert_eq!(first_of(&documents, "labels"), ["Huur", "Koop, ruil"], "{name}");
        assert_eq!(first_of(&documents, "label_ids"), ids, "{name}");
    }
    has(&lab.ok("lexcat vocabulary check b.csv"), &["concepts: 2\n", "retired: 1\n"]);
}

#[test]
fn faults_are_named_with_their_places() {
    let lab = Lab::empty();
    let cycle = TURTLE.replace(
        "\"ARRENDAMENTO URBANO\"@pt .",
        "\"ARRENDAMENTO URBANO\"@pt ;\n skos:narrower :1 .",
    );
    let bomb = RDF_XML.replace("]>", "<!ENTITY big \"&ex;&ex;\"> ]>");
    for (name, contents, message) in [
        ("a.csv", "id,term,broader\n1,A,B\n2,B,A\n", &["a.csv:", "closes a cycle"][..]),
        ("b.csv", "id,term,use\n1,A,2\n2,B,1\n3,C,\n", &["b.csv:", "be replaced by itself"]),
        ("c.csv", "id,term\n1,A\n\n1,B\n", &["c.csv:4: the id 1 is repeated", "'A' at c.csv:2"]),
        ("d.csv", "id,term\n1,A,B\n", &["d.csv:2: the row has 3 cells"]),
        ("e.csv", "id,term\n1,\"A\n2,B\n", &["e.csv:2: a quote opens"]),
        ("f.csv", "nr;wat\n1;A\n", &["f.csv has no header", "call the columns id, term"]),
        ("g.csv", "", &["g.csv has no concept"]),
        ("h.ttl", &cycle, &["h.ttl:", "closes a cycle"]),
        ("i.ttl", &TURTLE.replace(":4 a", "x:4 a"), &["i.ttl:9: "]),
        ("j.rdf", &RDF_XML.replace("</rdf:RDF>", ""), &["j.rdf:", "cut off"]),
        ("k.rdf", &bomb, &["k.rdf:2: this entity"]),
    ] {
        lab.write(name, contents);
        lab.fails(&format!("lexcat vocabulary check {name}"), message);
    }

    lab.write("l.csv", "id,term,synonyms,broader\n1,Bank,Oever,\n2,Kade,Oever,\n3,Sluis,,Haven\n");
    lab.write("m.ttl", format!("{TURTLE}:5 skos:prefLabel \"MÃES\"@pt .\n:4 skos:broader :9 .\n"));
    lab.write(
        "n.rdf",
        RDF_XML.replace("broader rdf:resource=\"&ex;1", "broader rdf:resource=\"&ex;9"),
    );
    for (name, remarks) in [
        (
            "l.csv",
            &["l.csv:3: 'Oever' is ambiguous", "at l.csv:2", "l.csv:4: 'Sluis' refers to 'Haven'"]
                [..],
        ),
        (
            "m.ttl",
            &["the id http://ex.org/5 is repeated", "m.ttl:11", "m.ttl:12: 'PAÍS' refers to"],
        ),
        ("n.rdf", &["n.rdf:8: 'ARRENDAMENTO URBANO' refers to 'http://ex.org/9'"]),
    ] {
        has(&lab.ok(&format!("lexcat vocabulary check {name}")), remarks);
    }
    write_labels(&lab, &["Bank", "oever"]);
    let messages = ["l.csv:3: 'Oever' is ambiguous", "(may be 'Bank' or 'Kade')"];
    lab.says("lexcat-ingest in.jsonl --vocabulary l.csv -o corpus.bin", &messages);
}

#[test]
fn labels_outside_the_vocabulary_are_all_listed_with_their_nearest_concepts() {
    let lab = Lab::empty();
    lab.write("v.csv", TABLE);
    let mut labels = vec!["ARRENDAMENTO URBNO".to_owned(), "=ALUGUERES".into(), "PAIS".into()];
    labels.extend((0..40).map(|number| format!("Outro {number}")));
    write_labels(&lab, &Vec::from_iter(labels.iter().map(String::as_str)));
    let ingest = "lexcat-ingest in.jsonl --vocabulary v.csv -o corpus.bin";
    lab.says(
        ingest,
        &["42 labels are outside the vocabulary, all listed in corpus.outside-labels.tsv"],
    );
    let list = lab.text("corpus.outside-labels.tsv").replace('"', "");
    assert_eq!(list.lines().count(), 43);
    has(
        &list,
        &[
            "\tunknown\tARRENDAMENTO URBANO\thttp://ex.org/2",
            "\n'=ALUGUERES\t1\t'=ALUGUERES\tunknown\tARRENDAMENTO\t",
        ],
    );
    // The corpus loses none of them.
    assert_eq!(first_of(&lab.lines("lexcat export corpus.bin"), "labels"), labels);
    lab.fails(&format!("{ingest} --strict"), &["is outside the vocabulary"]);

    write_labels(&lab, &["PAIS"]);
    lab.ok(ingest);
    assert!(!lab.path("corpus.outside-labels.tsv").exists());
    write_labels(&lab, &["Huurrecht"]);
    lab.fails(ingest, &["no label of these documents, such as 'Huurrecht', is in the vocabulary"]);
}

#[test]
fn a_draft_is_a_vocabulary_in_which_confirmed_duplicates_merge() {
    let lab = Lab::empty();
    let mut labels = vec!["DANO MORAL"; 5];
    labels.extend(["Danos morais", "DANO MORRAL", "PENHORA", "=SOMA"]);
    let row = |(at, label)| json!({"text": format!("texto {at}"), "labels": [label]});
    lab.write("in.jsonl", jsonl(labels.iter().enumerate().map(row)));
    lab.ok("lexcat-ingest in.jsonl -o plain.bin");
    lab.says(
        "lexcat vocabulary draft plain.bin -o draft.csv",
        &["5 terms; the first 2 are likely"],
    );
    let draft = lab.text("draft.csv").replace('"', "");
    has(
        &draft,
        &[
            ",Danos morais,1,DANO MORAL,plural,",
            ",DANO MORRAL,1,DANO MORAL,typo,",
            ",DANO MORAL,5,",
            ",'=SOMA,",
        ],
    );

    let ingested = || first_of(&lab.ingested("in.jsonl --vocabulary draft.csv --strict"), "labels");
    assert_eq!(ingested(), labels);
    lab.write("draft.csv", draft.replace("plural,", "plural,x"));
    assert_eq!(ingested()[5..7], ["DANO MORAL", "DANO MORRAL"]);
    lab.refuses("lexcat vocabulary draft plain.bin -o draft.csv", &["draft.csv"]);
}

#[test]
fn annifs_short_texts_are_read_without_options() {
    let lab = Lab::empty();
    lab.write("a.tsv", "\"Huur\" en koop\t<urn:a:1> <http://ex.org/2>\nNiets\t\n");
    lab.write(
        "b.csv",
        "text,subject_uris\n\"\"\"Huur\"\" en koop\",<urn:a:1> http://ex.org/2\nNiets,\n",
    );
    let subjects = json!([{"uri": "urn:a:1", "label": "Huur"}, {"label": "http://ex.org/2"}]);
    lab.write(
        "c.jsonl",
        jsonl([
            json!({"text": "\"Huur\" en koop", "subjects": subjects}),
            json!({"text": "Niets"}),
        ]),
    );
    for name in ["a.tsv", "b.csv", "c.jsonl"] {
        let documents = lab.ingested(name);
        assert_eq!(documents[0]["text"], "\"Huur\" en koop", "{name}");
        assert_eq!(documents[0]["labels"], json!(["http://ex.org/2", "urn:a:1"]), "{name}");
        assert_eq!(documents[1]["labels"], Value::Null, "{name}");
    }
}

#[test]
fn real_vocabularies_give_one_model_in_each_format() {
    let Some(data) = need("LEXCAT_DATA", "real vocabularies") else { return };
    let lab = Lab::empty();
    lab.ok(&format!("ln -s '{}' real", data.display()));
    let model_of = |documents: &str, vocabulary: &str| {
        let recipe = format!("--set ingest.vocabulary=real/annif/{vocabulary}");
        lab.train(&format!("real/annif/documents.{documents}"), &recipe);
        let weights = lab.lines("lexcat export model.bin").into_iter().skip(1);
        let weights: Vec<Value> = weights.filter(|term| term["idf"] != 0.0).collect();
        (weights, lab.ok("lexcat-predict --model model.bin real/annif/fulltext/*.txt --top 5"))
    };
    let turtle = model_of("tsv", "yso-archaeology.ttl");
    let table = model_of("jsonl", "subjects.csv");
    assert!(turtle == model_of("csv", "yso-archaeology.rdf"));
    assert!(table == model_of("tsv", "subjects.tsv"));
    // The tables lack the synonyms and five concepts. That may tip the rounding of a weight.
    assert_eq!(turtle.0.len(), table.0.len());
    let differing = turtle.0.iter().zip(&table.0).filter(|(one, other)| one != other);
    assert!(differing.count() * 10_000 < table.0.len());

    let areas = "$(grep -l '<Rechtsgebieden' real/rechtspraak/api/*.xml)";
    let rulings = lab.ingested(&format!("real/rechtspraak/xml --vocabulary {areas}"));
    let ids: Vec<&Value> =
        rulings.iter().filter_map(|it| it["label_ids"].as_array()).flatten().collect();
    assert!(
        ids.len() > 100
            && ids.iter().all(|id| id.as_str().is_some_and(|id| id.contains("rechtsgebied#")))
    );
}
