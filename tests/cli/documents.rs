//! Single documents: PDF, Word, OpenDocument and web pages.

use crate::data_sets::labels;
use crate::support::{Lab, has, zip};

/// One page. `/X` is a form that draws `form`.
fn pdf(page: &str, form: &str) -> Vec<u8> {
    let stream = |keys: &str, text: &str| {
        format!("<<{keys}/Length {}>>stream\n{text}\nendstream", text.len())
    };
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".into(),
        "<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R>>/XObject<</X 6 0 R>>>>>>".into(),
        stream("", page),
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>".into(),
        stream("/Subtype/Form", form),
    ];
    let mut file = String::from("%PDF-1.4\n");
    let mut table = String::from("xref\n0 7\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<</Size 7/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len())
        .into()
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
