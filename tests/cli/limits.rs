//! Input past the limits, and input that is cut or mutated, is refused without harm.

use std::path::Path;

use lexcat_artifact::Shard;
use lexcat_svm::Random;

use crate::support::{Lab, has, jsonl, ruling, sheet_rows, synthetic, workbook, zip};

const CAPPED: &str = "ulimit -d 1500000; lexcat-ingest --threads 2 -o corpus.bin";

#[test]
fn limits_refuse_under_a_memory_cap() {
    let lab = Lab::empty();
    let blanks = vec![b' '; 100 << 20];
    lab.write("deep.xml", ruling("1", "2020", "", &"<a>".repeat(1_000_000)));
    lab.write("deep.html", format!("<html>{}", "<table>".repeat(1_000_000)));
    lab.write("deep.jsonl", format!("{{\"text\":{}", "[".repeat(1_000_000)));
    lab.write("large.xml", &blanks);
    lab.write("line.jsonl", [b"{\"text\":\"", &blanks[..]].concat());
    lab.write("cell.csv", [b"id,text\n1,a", &blanks[..]].concat());
    lab.write("bomb.zip", zip(&[("a.xml", &blanks)]));
    lab.write("bomb.xlsx", workbook(&" ".repeat(100 << 20)));
    lab.write(
        "bomb.jsonl.zst",
        zstd::encode_all(
            format!("{{\"text\":\"a\"}}{}", "         \n".repeat(10 << 20)).as_bytes(),
            1,
        )
        .unwrap(),
    );
    lab.write("nested.zip", (0..6).fold(Vec::new(), |inner, _| zip(&[("in.zip", &inner)])));
    for name in [
        "deep.xml",
        "deep.html",
        "deep.jsonl",
        "large.xml",
        "line.jsonl",
        "cell.csv",
        "bomb.zip",
        "bomb.xlsx",
        "bomb.jsonl.zst",
        "nested.zip",
    ] {
        lab.fails(&format!("{CAPPED} {name}"), &[name, "limit"]);
    }
    lab.write(
        "act.xml",
        ruling("1", "2020", "", &"<para>Artikel een van deze wet.</para>".repeat(150_000)),
    );
    assert!(lab.ingested("act.xml")[0]["text"].as_str().unwrap().len() > 3 << 20);
}

#[test]
fn a_record_over_the_limit_is_set_aside_and_the_rest_is_read() {
    let lab = Lab::empty();
    let json = |id: u8| format!(r#"{{"id":{id},"text":"kort"}}"#);
    let long = r#"{"id":2,"text":""#;
    // The long record is on line 3, and the faulty one last.
    for (before, after, last_line) in [
        (format!("{}\n\n{long}", json(1)), format!("\"}}\n{}\n{{}}\n", json(3)), 5),
        (format!("[\n{},\n{long}", json(1)), format!("}}\\\"\"\n}},\n{},\n{{}}]", json(3)), 6),
        ("id,text\n1,kort\n2,".into(), "\n3,kort\n4,\n".into(), 5),
        ("id,text\r\n1,kort\r\n2,\"a\n".into(), "\n9,\"\"b\"\"\n\"\r\n3,kort\r\n4,\r\n".into(), 8),
    ] {
        lab.write("before", before);
        lab.write("after", after);
        // The record is larger than the memory that ingest may have.
        lab.ok("(cat before; head -c 700000000 /dev/zero | tr '\\0' a; cat after) |
            (ulimit -d 600000; lexcat-ingest - --threads 2 -o corpus.bin)");
        let documents = lab.lines("lexcat export corpus.bin");
        assert_eq!(Vec::from_iter(documents.iter().map(|document| &document["id"])), ["1", "3"]);
        let list = lab.text("corpus.set-aside.tsv");
        has(&list, &["stdin\t3\tover a limit", &format!("stdin\t{last_line}\t")]);
    }
}

#[test]
fn entities_and_zip_paths_reach_no_other_file() {
    let lab = Lab::empty();
    lab.write("secret.txt", "geheim");
    let doctype = format!(
        "<!DOCTYPE x [<!ENTITY file SYSTEM \"{}\">]><open-",
        lab.path("secret.txt").display()
    );
    lab.write(
        "in/entity.xml",
        ruling("1", "2020", "", "<para>&file;</para>").replacen("<open-", &doctype, 1),
    );
    lab.fails("lexcat-ingest in -o corpus.bin", &["&file;"]);
    let mut bytes =
        zip(&[("XX/escaped.xml", ruling("1", "2020", "", "<para>tekst</para>").as_bytes())]);
    (0..bytes.len()).for_each(|at| {
        if bytes[at..].starts_with(b"XX/esc") {
            bytes[at..at + 2].copy_from_slice(b"..")
        }
    });
    lab.write("in/path.zip", bytes);
    assert_eq!(
        lab.ok("cd in; lexcat-ingest path.zip -o c.bin; cd ..; find . -name 'escaped*'"),
        ""
    );
}

#[test]
fn no_reader_panics_on_cut_or_mutated_input() {
    let lab = Lab::new();
    let xml = lab.bytes("data/new/ECLI_NL_XXX_2024_101.xml");
    let rows = synthetic(3, 2, 0);
    let sheet = sheet_rows(&[&["id", "text", "labels"], &["1", "é", "['a']"]]);
    let samples = [
        ("a.xml", xml.clone()),
        ("a.html", lab.bytes("data/pagod/X000011991.html")),
        ("a.jsonl", jsonl(rows.clone()).into_bytes()),
        ("a.json", serde_json::to_vec_pretty(&rows).unwrap()),
        ("a.csv", "id;text;labels;date\r\n1;\"é\r\n\"\"a\";['\\xe9', \"b\"];1 mei 2020\r\n2;b;a|b;13/1/20\r\n".into()),
        ("a.txt", "__label__é één twee\n__label__b drie\n".into()),
        ("a.zst", zstd::encode_all(&xml[..], 1).unwrap()),
        ("a.zip", zip(&[("b.zip", &zip(&[("c.xml", &xml)])), ("d.xml", &xml)])),
        ("a.xlsx", workbook(&sheet)),
        ("sheet.xlsx", sheet.into_bytes()),
        ("a.conllu", "# newdoc id = é\n1-2\tdas\t_\t_\t_\t_\t_\t_\t_\t_\n1\tdé\td_e\tADP\t_\t_\t_\t_\t_\tChunk=B\n".into()),
        ("b.conllu", "1\té_b\té_b\t[a]\tN(eigen)_WW(pv)\t0.5\tO\tB_I\n".into()),
        ("c.conllu", "<DOCNO.valor=é>\né=b\t [é=b] <prep> PRP M S\n$,\n$[ [$[] PU\n".into()),
        ("d.conllu", "<doc id=\"é\">\né\tNN\ta|b\n</doc>\n".into()),
    ];
    for (stream, (name, sample)) in (0..).zip(samples) {
        let mut random = Random::new(1, stream);
        let path = lab.path(name);
        let mut read = 0;
        for round in 0..250 {
            let mut bytes = sample.clone();
            for _ in 0..round % 4 {
                let at = random.below(bytes.len());
                let other = random.below(bytes.len());
                match random.below(4) {
                    0 => bytes.truncate(at + 1),
                    1 => bytes[at] = random.bits() as u8,
                    2 => bytes.swap(at, other),
                    _ => drop(bytes.splice(
                        at..at,
                        sample[other.min(sample.len() - 1)..].iter().copied().take(9),
                    )),
                }
            }
            lab.write(
                name,
                if name == "sheet.xlsx" {
                    workbook(&String::from_utf8_lossy(&bytes))
                } else {
                    bytes
                },
            );
            let outcome = if name.ends_with("conllu") {
                read_tagged_documents(&path, &mut read)
            } else {
                read_records(&path, &mut read)
            };
            assert!(
                outcome.as_ref().err().is_none_or(|error| format!("{error:#}").contains(name)),
                "{name}: {outcome:?}"
            );
        }
        assert!(
            read >= 60,
            "{name} was read only {read} times, though a quarter of its copies are whole"
        );
    }
}

fn read_tagged_documents(path: &Path, count: &mut usize) -> anyhow::Result<()> {
    for document in lexcat_annotation::read_tagged(path, &Default::default())? {
        document?;
        *count += 1;
    }
    Ok(())
}

fn read_records(path: &Path, count: &mut usize) -> anyhow::Result<()> {
    lexcat_corpus::read(&[path.to_owned()], &Default::default(), Shard::WHOLE, Ok, |batch| {
        *count += batch.records().count();
        Ok(())
    })
}
