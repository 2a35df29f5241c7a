//! Single documents: PDF, Word, OpenDocument and web pages.

use std::io::Read;

use crate::data_sets::labels;
use crate::support::{Lab, has, sheet_rows, workbook, zip};

/// One page. `/X` is a form that draws `form`.
fn pdf(page: &str, form: &str) -> Vec<u8> {
    pdf_with_streams(stream("", page.as_bytes()), stream("/Subtype/Form", form.as_bytes()))
}

fn stream(keys: &str, content: &[u8]) -> Vec<u8> {
    let start = format!("<<{keys}/Length {}>>stream\n", content.len());
    [start.as_bytes(), content, b"\nendstream"].concat()
}

fn pdf_with_streams(page: Vec<u8>, form: Vec<u8>) -> Vec<u8> {
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".into(),
        "<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R>>/XObject<</X 6 0 R>>>>>>".into(),
        page,
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>".into(),
        form,
    ];
    let mut file = Vec::from("%PDF-1.4\n");
    let mut table = String::from("xref\n0 7\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    let end = format!("{table}trailer\n<</Size 7/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, end.into()].concat()
}

fn pdf_saying(text: &str) -> Vec<u8> {
    pdf(&format!("BT /F 10 Tf ({text}) Tj ET"), "")
}

fn docx(body: &str) -> Vec<u8> {
    let notes = b"<w:footnotes><w:p><w:t>Noot</w:t></w:p></w:footnotes>";
    zip(&[("word/document.xml", body.as_bytes()), ("word/footnotes.xml", notes)])
}

#[test]
fn words_are_whole_and_in_order() {
    let lab = Lab::empty();
    let page = r"BT /F 10 Tf 12 TL [(D) 30 (e) -300 (huur-)] TJ (prijs \340 vista) ' ET /X Do";
    let word = "<w:document><w:p><w:t>De huur</w:t><w:del><w:t>x</w:t></w:del><w:t>prijs</w:t><w:tab/><w:instrText>PAGE</w:instrText><w:t>à vista</w:t></w:p></w:document>";
    let open = "<c><text:p>De huur<text:span>prijs</text:span><text:note><text:note-citation>1</text:note-citation><text:p>Noot</text:p></text:note><text:s/>à vista<office:annotation>x</office:annotation></text:p></c>";
    let kind = b"application/vnd.oasis.opendocument.text";
    let html = "<nav><nav>x</nav>y</nav><div class='a menu'><div>z</div></div><script>if (a<b) c</script><p>De huur&shy;<b>prijs</b> &agrave; vista<table><tr><td>Noot";
    for (name, file) in [
        ("a.pdf", pdf(page, "BT /F 8 Tf 0 -90 Td (Noot) Tj ET")),
        ("a.docx", docx(word)),
        ("a.odt", zip(&[("mimetype", kind), ("content.xml", open.as_bytes())])),
        ("a.html", html.into()),
    ] {
        lab.write(&format!("in/Huur/{name}"), &file);
        lab.write("packed.zip", zip(&[(name, &file)]));
        for input in [&format!("in/Huur/{name}"), "packed.zip"] {
            assert_eq!(lab.ingested(input)[0]["text"], "De huurprijs à vista\nNoot", "{name}");
        }
    }
    assert_eq!(labels(&lab, "in"), "Huur, Huur, Huur, Huur");
}

#[test]
fn a_table_of_file_names_labels_a_folder() {
    let lab = Lab::empty();
    lab.write("in/a.pdf", pdf_saying("een"));
    lab.write("in/b.pdf", pdf_saying("twee"));
    lab.write("in/c.txt", "drie");
    lab.write(
        "in/labels.csv",
        "Bestandsnaam;Rechtsgebied;Opmerking\na.pdf;Huur;\nb;Pacht|Huur;x\n.\\c.txt;Straf;\n",
    );
    assert_eq!(labels(&lab, "in --strict"), "Huur, Huur+Pacht, Straf");
    lab.write("in/labels.csv", "file,Huur,Straf\na.pdf,1,0\nb.pdf,1,1\nc.txt,0,0\n");
    assert_eq!(labels(&lab, "in --label-field Huur,Straf"), "Huur, Huur+Straf, none");
}

#[test]
fn a_stray_page_beside_decisions_is_not_labelled_by_their_folder() {
    let lab = Lab::empty();
    lab.ok("mkdir -p in/jstj; cp $CHECKOUT/tests/cases/unread/*.html in/jstj");
    assert_eq!(labels(&lab, "in"), "?, CARTA DE CONDUÇÃO");
}

#[test]
fn a_document_that_cannot_be_read_is_set_aside_with_what_to_do() {
    let lab = Lab::empty();
    let whole = pdf_saying("goed");
    lab.write("in/good.pdf", &whole);
    lab.write("in/scan.pdf", pdf("0 0 9 9 re f", ""));
    lab.write("in/loop.pdf", pdf("/X Do", "/X Do /X Do"));
    lab.write("in/cut.pdf", &whole[..40]);
    lab.write("in/old.doc", b"\xd0\xcf\x11\xe0");
    lab.write("in/deep.docx", docx(&"<a>".repeat(300)));
    assert_eq!(lab.ingested("in --set ingest.max_unreadable_share=1").len(), 1);
    let advice = ["OCR", "limit of 16", "cut off or damaged", "save it as .docx", "limit of 256"];
    has(&lab.text("corpus.set-aside.tsv"), &advice);
}

fn with_replaced(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    String::from_utf8_lossy(file).replacen(old, new, 1).into()
}

#[test]
fn a_pdf_that_would_lose_text_is_set_aside() {
    let lab = Lab::empty();
    let page = "BT /F 10 Tf (een) Tj ET /X Do";
    let form = "BT /F 10 Tf 0 -20 Td (twee) Tj ET";
    let whole = pdf(page, form);
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(page.as_bytes(), flate2::Compression::none())
        .read_to_end(&mut packed)
        .unwrap();
    let with_packed = |packed: &[u8]| {
        let form = stream("/Subtype/Form", form.as_bytes());
        pdf_with_streams(stream("/Filter/FlateDecode", packed), form)
    };
    lab.write("in/packed.pdf", with_packed(&packed));
    lab.write("in/rubbish-after-the-text.pdf", pdf(&format!("{page} ) ]"), form));

    let before_the_form = packed.len() - 10;
    lab.write("in/cut-stream.pdf", with_packed(&packed[..before_the_form]));
    packed[before_the_form..][..6].fill(b' ');
    lab.write("in/changed-stream.pdf", with_packed(&packed));
    lab.write("in/rubbish.pdf", pdf(&format!("{page} ) {form}"), form));
    lab.write("in/no-font.pdf", pdf(page, &form.replace("/F", "/G")));
    lab.write("in/no-form.pdf", with_replaced(&whole, "/X 6 0 R", "/X 9 0 R"));
    lab.write("in/no-content.pdf", with_replaced(&whole, "/Contents 4", "/Contents 9"));
    lab.write("in/no-page.pdf", with_replaced(&whole, "/Count 1", "/Count 2"));

    let kept = lab.ingested("in --set ingest.max_unreadable_share=1");
    assert_eq!(Vec::from_iter(kept.iter().map(|it| &it["text"])), ["een\ntwee"; 2]);
    assert_eq!(lab.text("corpus.set-aside.tsv").matches("cut off or damaged").count(), 7);
}

#[test]
fn a_damaged_workbook_costs_only_itself() {
    let lab = Lab::empty();
    let rows = sheet_rows(&[&["text", "labels"], &["een", "Huur"], &["twee", "Pacht"]]);
    lab.write("in/a.xlsx", workbook(r#"<row r="1"><c r="A1" t="s"><v>7</v></c></row>"#));
    lab.write("in/b.xlsx", workbook("<row><c></row>"));
    let mut changed = workbook(&rows);
    changed[60] ^= 0x55;
    lab.write("in/c.xlsx", changed);
    lab.write("in/d.xlsx", workbook(&rows));
    assert_eq!(labels(&lab, "in --set ingest.max_unreadable_share=1"), "Huur, Pacht");
    has(&lab.text("corpus.set-aside.tsv"), &["a.xlsx", "b.xlsx", "c.xlsx", "damaged"]);
    lab.fails("lexcat-ingest in/b.xlsx -o corpus.bin", &["b.xlsx", "save it again"]);
    lab.ok("mkdir reviewed; cp in/b.xlsx reviewed");
    let with_corrections = "lexcat-ingest in/d.xlsx --corrections reviewed --set ingest.max_unreadable_share=1 -o corpus.bin";
    lab.fails(with_corrections, &["b.xlsx", "save it again"]);
}
