//! Every form of input gives the clean file's documents.

use serde_json::{Value, json};

use crate::support::{Lab, jsonl, ruling, sheet_rows, workbook, zip};

fn clean() -> Vec<Value> {
    vec![
        json!({ "id": "1", "text": "Ação de despejo;\n\"urgente\"", "labels": ["Arrendamento", "Prazo, contagem"], "date": "2021-03-04" }),
        json!({ "id": "2", "text": "Pensão não paga", "labels": ["Pensão"], "date": "2021-12-25" }),
    ]
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

#[test]
fn tables_as_excel_saves_them() {
    let lab = Lab::empty();
    let excel = "Pareceres de 2021;;;\r\n;;;\r\nID;TEXTO; Descritores ;Data\r\n1;\"Ação de despejo;\r\n\"\"urgente\"\"\";\"Arrendamento; Prazo, contagem\";04-03-2021\r\n\r\n2;Pensão não paga;Pensão;25-12-2021\r\n;;;\r\n";
    let utf16: Vec<u8> = format!(
        "\u{feff}{}",
        excel
            .replace("despejo;", "\0")
            .replace("to; P", "to|P")
            .replace(';', "\t")
            .replace('\0', "despejo;")
    )
    .encode_utf16()
    .flat_map(u16::to_le_bytes)
    .collect();
    let cells: [&[&str]; 5] = [
        &["Titel"],
        &[],
        &["Id", "Text", "Labels", "Date"],
        &["1", "Ação de despejo;\n\"urgente\"", "Arrendamento|Prazo, contagem", "4 maart 2021"],
        &["2", "Pensão não paga", "Pensão", "2021/12/25"],
    ];
    let pandas = "id,text,labels,date\n1,\"Ação de despejo;\n\"\"urgente\"\"\",\"['Arrendamento', 'Prazo, contagem']\",2021-03-04\n2,Pensão não paga,\"[\"\"Pensão\"\"]\",12/25/2021";
    let files = [
        ("a.csv", format!("\u{feff}{excel}").into_bytes()),
        ("b.CSV", latin1(excel)),
        ("c.txt", utf16),
        ("d.xlsx", workbook(&sheet_rows(&cells))),
        ("e.csv", pandas.into()),
    ];
    for (name, bytes) in files {
        lab.write(name, bytes);
        assert_eq!(lab.ingested(name), clean(), "{name}");
    }
}

#[test]
fn ambiguous_and_faulty_tables_name_the_cause() {
    let lab = Lab::empty();
    lab.write("t.csv", "nr,zaak,soort,datum\n7,tekst,a,01/02/2024\n");
    lab.fails("lexcat-ingest t.csv -o c", &["nr,zaak,soort", "--text-field"]);
    lab.fails(
        "lexcat-ingest t.csv --text-field zaak --label-field sort -o c",
        &["no column 'sort'"],
    );
    let named = "t.csv --id-field nr --text-field Zaak --label-field soort";
    lab.fails(
        &format!("lexcat-ingest {named} -o c"),
        &["t.csv:2", "01/02/2024", "ingest.date_order"],
    );
    assert_eq!(
        lab.ingested(&format!("{named} --set ingest.date_order=day-first")),
        [json!({ "id": "7", "text": "tekst", "labels": ["a"], "date": "2024-02-01" })]
    );
    lab.write(
        "t.csv",
        "id,text,labels\r\n1,\"twee\r\nregels\",a\r\n\r\n2,te, veel,b\r\n3,leeg,\r\n",
    );
    lab.says("lexcat-ingest t.csv -o c", &["t.csv:5", "4 cells", "ingest.empty_labels"]);
    assert_eq!(lab.ingested("t.csv --set ingest.empty_labels=negative")[1]["labels"], json!([]));
    lab.write("t.csv", "id,text,labels\n1,goed,a\n2,\"open,a\n3,weg,a\n");
    lab.fails("lexcat-ingest t.csv -o c", &["t.csv:3", "never closes"]);
}

#[test]
fn sheets_as_documentalists_keep_them() {
    let lab = Lab::empty();
    let labels =
        |rows: Vec<Value>| json!(rows.iter().map(|row| &row["labels"]).collect::<Vec<_>>());
    lab.write("long.csv", "id;texto;descritor\n1;um;A\n1;um;B\n2;dois;N/A\n");
    lab.write(
        "wide.csv",
        "N.º do Parecer;Texto Integral;Sumário;Descritor 1;Descritor 2\n1;Sim;um;A;B\n2;;dois;;\n",
    );
    lab.write("commas.csv", "id;texto;descritores\n1;um;A, B\n2;dois;-\n");
    for input in ["long.csv", "wide.csv", "commas.csv --set ingest.label_separator=,"] {
        let documents = lab.ingested(input);
        assert_eq!((&documents[0]["id"], &documents[0]["text"]), (&json!("1"), &json!("um")));
        assert_eq!(labels(documents), json!([["A", "B"], null]), "{input}");
    }
    lab.write("dates.csv", "Processo;Sumário;Data\n1;um;03/04/2020\n2;dois;25/04/2020\n");
    assert_eq!(lab.ingested("dates.csv")[0]["date"], "2020-04-03");
    lab.write(
        "stray.tsv",
        "id\ttext\tlabels\n1\t\"Huurder\tA\n2\tdiefstal\tB\n3\tmoord\" zei hij\tC\n",
    );
    assert_eq!(labels(lab.ingested("stray.tsv")), json!([["A"], ["B"], ["C"]]));
    lab.fails(
        "tr '\\t' , < stray.tsv > stray.csv; lexcat-ingest stray.csv -o c",
        &["stray.csv:2", "quote"],
    );
    lab.write("ruling.txt", "Een uitspraak.\nDatum\tInhoud\n1 mei\tbrief");
    assert_eq!(lab.ingested("ruling.txt")[0]["text"], lab.text("ruling.txt"));
    lab.refuses("lexcat-ingest long.csv -o wide.csv", &["would be overwritten"]);
}

#[test]
fn json_compression_and_pipes() {
    let lab = Lab::empty();
    lab.write("a.jsonl", jsonl(clean()));
    lab.write("a.zst", zstd::encode_all(jsonl(clean()).as_bytes(), 1).unwrap());
    lab.write("pretty.json", serde_json::to_string_pretty(&clean()).unwrap());
    lab.write("flat.json", serde_json::to_string(&clean()).unwrap());
    lab.ok("gzip -k a.jsonl; lexcat-ingest a.jsonl -o earlier.bin");
    for input in [
        "a.jsonl",
        "a.jsonl.gz",
        "a.zst",
        "pretty.json",
        "flat.json",
        "- < a.jsonl",
        "- < a.jsonl.gz",
        "earlier.bin",
    ] {
        assert_eq!(lab.ingested(input), clean(), "{input}");
    }
    lab.fails(
        "head -c 100 a.jsonl.gz > cut.gz; lexcat-ingest cut.gz -o c",
        &["cannot read cut.gz"],
    );
    lab.fails(
        "head -n 13 pretty.json > cut.json; lexcat-ingest cut.json -o c",
        &["cut.json:11", "cut off"],
    );
}

#[test]
fn label_folders_and_fasttext_lines() {
    let lab = Lab::empty();
    for (name, text) in [
        ("huur/1.txt", "beide"),
        ("koop/1.txt", "beide"),
        ("huur/2.txt", "een"),
        ("koop/2.txt", "ander"),
    ] {
        lab.write(&format!("in/{name}"), text);
    }
    let summary = |rows: Vec<Value>| {
        rows.iter()
            .map(|row| format!("{} {}", row["text"], row["labels"]))
            .collect::<Vec<_>>()
            .join(" ")
            .replace('"', "")
    };
    assert_eq!(summary(lab.ingested("in")), "beide [huur,koop] een [huur] ander [koop]");
    lab.write("train.txt", "geen label\n__label__a __label__b twee labels\nachteraan __label__b\n");
    assert_eq!(summary(lab.ingested("train.txt")), "geen label [] twee labels [a,b] achteraan [b]");
}

#[test]
fn a_zip_of_monthly_zips() {
    let lab = Lab::empty();
    let [first, second, bare] = [("1", "<para>een</para>"), ("2", "<para>twee</para>"), ("3", "")]
        .map(|(ecli, body)| ruling(ecli, "2020", "Strafrecht", body));
    let january =
        zip(&[("b.xml", bare.as_bytes()), ("a.xml", first.as_bytes()), ("empty.xml", b"")]);
    lab.write(
        "all.zip",
        zip(&[
            ("2005/200502.zip", &zip(&[("c.xml", second.as_bytes())])),
            ("2005/200501.zip", &january),
            ("2005/200503.zip", &january[..60]),
        ]),
    );
    let texts: Vec<_> =
        lab.ingested("all.zip").into_iter().map(|row| row["text"].clone()).collect();
    assert_eq!(texts, ["een", "twee"]);
    crate::support::has(
        &lab.text("corpus.set-aside.tsv"),
        &["all.zip/2005/200501.zip/b.xml\t1\tno text", "empty file", "200503.zip\t1\tcorrupt"],
    );
}

#[test]
fn bytes_that_contradict_their_declaration() {
    let lab = Lab::empty();
    lab.write("in/a.xml", latin1(&ruling("1", "2020", "Strafrecht", "<para>beëindigd</para>")));
    lab.fails("lexcat-ingest in -o c", &["in/a.xml:4", "declares UTF-8", "--encoding"]);
    lab.write(
        "in/b.xml",
        format!(" {}", ruling("2", "2020", "Strafrecht", "<para>beëindigd</para>")),
    );
    assert!(
        lab.ingested("in --encoding windows-1252 --strict")
            .iter()
            .all(|row| row["text"] == "beëindigd")
    );
}

#[test]
fn pages_and_exports_of_dgsi() {
    let lab = Lab::empty();
    let page = |court: &str, full: &str| {
        format!(
            "<html><table><tr><td><a href=\"/{court}.nsf/x\">Acórdãos</a><td>Tribunal<tr><td>Processo:<td><table><tr><td>12/20</table>\
             <tr><td><b>Descritores:</b><td><b>AÇÃO\nPOPULAR<br>\nCUSTAS.<tr><td>Data do Acordão:<td>03/04/2021<tr><td>Texto Integral:<td>S\
             <tr><td>Sumário :<td><p>Re<b>su</b>mo&nbsp;só<tr><td>Decisão Texto Integral:<td>{full}</table><script>x</script>"
        )
    };
    lab.write(
        "in/a.html",
        latin1(&page(
            "jstj",
            "<p>Decisão</p><p>Descritores: Custas</p><table><tr><td>Relator:<td>X</table>fim",
        )),
    );
    lab.write("in/b.html", page("jtrl", ""));
    lab.says("lexcat-ingest in -o c", &["full text: 1, summary or conclusions: 1"]);
    let document = |id: &str, text: &str| json!({ "id": id, "text": text, "labels": ["AÇÃO POPULAR", "CUSTAS."], "date": "2021-03-04" });
    let from = |court: &str, mut document: Value| {
        document["group"] = court.into();
        document
    };
    assert_eq!(
        lab.ingested("in"),
        [
            from("jstj", document("jstj:12/20:2021-03-04", "Decisão\nRelator:\nX\nfim")),
            from("jtrl", document("jtrl:12/20:2021-03-04", "Resumo só"))
        ]
    );
    lab.write("a.json", jsonl([json!({ "Parecer": "P1", "Temas": ["CUSTAS.", "AÇÃO POPULAR"], "Conclusões": "Curto", "Texto Integral": "Longo", "Data da Votação": "03/04/2021" })]));
    assert_eq!(lab.ingested("a.json --label-field Temas"), [document("P1", "Longo")]);
    assert_eq!(lab.ingested("a.json --set ingest.text=summary")[0]["text"], "Curto");
}
