use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use lexcat_svm::Random;
use serde_json::{Value, json};

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// A variable that some checks need. Without it they are skipped, except in CI.
pub fn need(variable: &str, what: &str) -> Option<PathBuf> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty());
    if value.is_none() {
        assert!(std::env::var_os("LEXCAT_SKIP_NOTHING").is_none(), "{variable} is not set");
        // Written past the test harness, which would swallow it.
        let _ = writeln!(std::io::stderr(), "skipped {what}: {variable} is not set");
    }
    value.map(PathBuf::from)
}

/// A scratch folder with the sample in `data`, in which shell commands run with lexcat on the path.
pub struct Lab(tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        let lab = Self::empty();
        lab.ok("lexcat init . --sample");
        lab
    }

    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn command(&self, script: &str) -> Command {
        let bin = Path::new(env!("CARGO_BIN_EXE_lexcat")).parent().unwrap();
        let mut command = Command::new("sh");
        command
            .args(["-ec", script])
            .current_dir(self.0.path())
            .env("CHECKOUT", CHECKOUT)
            .stdin(std::process::Stdio::null());
        command.env("PATH", format!("{}:{}", bin.display(), std::env::var("PATH").unwrap()));
        // The make that runs the tests must not steer the make that is tested.
        for variable in ["MAKEFLAGS", "MAKELEVEL", "MFLAGS"] {
            command.env_remove(variable);
        }
        command
    }

    fn run(&self, script: &str, status: i32) -> (String, String) {
        let Output { status: actual, stdout, stderr } = self.command(script).output().unwrap();
        let [stdout, stderr] =
            [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert_eq!(actual.code(), Some(status), "{script}\n{stdout}\n{stderr}");
        (stdout, stderr)
    }

    /// Standard output.
    pub fn ok(&self, script: &str) -> String {
        self.run(script, 0).0
    }

    /// Succeeds, with each of `parts` among its messages.
    pub fn says(&self, script: &str, parts: &[&str]) {
        has(&self.run(script, 0).1, parts);
    }

    pub fn fails(&self, script: &str, parts: &[&str]) {
        has(&self.run(script, 1).1, parts);
    }

    /// Exits with 2: a wrong call, or a failed make.
    pub fn refuses(&self, script: &str, parts: &[&str]) {
        has(&self.run(script, 2).1, parts);
    }

    pub fn json(&self, script: &str) -> Value {
        serde_json::from_str(&self.ok(script)).unwrap()
    }

    pub fn lines(&self, script: &str) -> Vec<Value> {
        self.ok(script).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Ingests into `corpus.bin`, and returns its documents.
    pub fn ingested(&self, arguments: &str) -> Vec<Value> {
        self.lines(&format!("lexcat-ingest {arguments} -o corpus.bin; lexcat export corpus.bin"))
    }

    /// Makes `corpus.bin`, `counts.bin` and `model.bin`.
    pub fn train(&self, input: &str, recipe: &str) {
        self.ok(&format!("lexcat-ingest {input} {recipe} -o corpus.bin; lexcat-vectorize corpus.bin {recipe} -o counts.bin; lexcat-train counts.bin {recipe} -o model.bin"));
    }

    pub fn same(&self, first: &str, second: &str) {
        assert!(self.bytes(first) == self.bytes(second), "{first} differs from {second}");
    }
}

pub fn has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

pub fn jsonl(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

/// Random documents whose one or two labels each have words of their own.
pub fn synthetic(documents: usize, labels: usize, seed: u64) -> Vec<Value> {
    with_one_own_word_in(5, documents, labels, seed)
}

/// As [`synthetic`], with so few telling words that tuning makes a difference.
pub fn faint_synthetic(documents: usize, labels: usize, seed: u64) -> Vec<Value> {
    with_one_own_word_in(30, documents, labels, seed)
}

fn with_one_own_word_in(words: usize, documents: usize, labels: usize, seed: u64) -> Vec<Value> {
    let mut random = Random::new(seed, 0);
    let word = |number: usize| {
        number
            .to_string()
            .bytes()
            .map(|digit| char::from(b"aebidokumr"[usize::from(digit - b'0')]))
            .collect::<String>()
    };
    let document = |at: usize| {
        let own: Vec<usize> =
            [at % labels, random.below(labels)].into_iter().take(1 + at % 3 / 2).collect();
        let mut draw = |_| match random.below(words) {
            0 => word(10_000 + 10 * own[random.below(own.len())] + random.below(10)),
            _ => word(10 + random.below(70) * random.below(70)),
        };
        let text = (0..60).map(&mut draw).collect::<Vec<_>>().join(" ");
        let names: Vec<_> = own.iter().map(|label| format!("L{label}")).collect();
        json!({ "id": format!("d{seed}-{at}"), "text": text, "labels": names, "date": format!("{}-01-{:02}", 2000 + at * 20 / documents, 1 + at % 28) })
    };
    (0..documents).map(document).collect()
}

pub fn ruling(ecli: &str, modified: &str, subject: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<open-rechtspraak><rdf:RDF><rdf:Description><dcterms:identifier>ECLI:NL:XXX:{ecli}</dcterms:identifier>\
         <dcterms:modified>{modified}</dcterms:modified><dcterms:date>2020-02-03</dcterms:date><dcterms:subject> {subject} </dcterms:subject></rdf:Description></rdf:RDF>\n\
         <inhoudsindicatie><para>Samenvatting.</para></inhoudsindicatie>\n<uitspraak>{body}</uitspraak></open-rechtspraak>\n"
    )
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in entries {
        let (mut entry, config) = archive
            .new_file(name)
            .compression_method(rawzip::CompressionMethod::DEFLATE)
            .start()
            .unwrap();
        let mut writer = config
            .wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::default()));
        writer.write_all(contents).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// A workbook with one sheet, whose `sheetData` is given.
pub fn workbook(rows: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets><sheet name="Blad1" sheetId="1" r:id="r1"/></sheets></workbook>"#).as_bytes()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml").as_bytes()),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
    ])
}

pub fn sheet_rows(rows: &[&[&str]]) -> String {
    let cell = |row: usize, (column, text): (char, &&str)| {
        format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#)
    };
    (1..)
        .zip(rows)
        .map(|(row, cells)| {
            format!(
                r#"<row r="{row}">{}</row>"#,
                ('A'..).zip(*cells).map(|one| cell(row, one)).collect::<String>()
            )
        })
        .collect()
}
