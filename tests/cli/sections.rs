//! A section of weight 0 leaves no trace.

use lexcat_features::Counts;

use crate::support::{Lab, ruling};

/// Calls every word a noun, in TreeTagger's format.
const TAGGER: &str = r#"tr -s ' ' '\n' | awk 'NF { print $1 "\tNN\t" $1 }'"#;
const ROLES: [&str; 3] = ["procesverloop", "overwegingen", "beslissing"];

/// Rulings with three sections, of which `role` has the given words or is left out.
fn write_rulings(lab: &Lab, role: &str, words: Option<&str>) {
    for number in 0..6 {
        let topic = ["huur van de woning", "diefstal van de fiets"][number % 2];
        let mut body = String::new();
        for other in ROLES {
            let usual = format!("{other} over {topic} in zaak {number} is klaar");
            let text = if other == role { words } else { Some(usual.as_str()) };
            if let Some(text) = text {
                body += &format!("<section role=\"{other}\"><para>{text}</para></section>");
            }
        }
        let label = ["Huur", "Straf"][number % 2];
        let xml = ruling(&format!("2020:{number}"), "2020-02-03T00:00:00", label, &body);
        lab.write(&format!("in/{number}.xml"), xml);
    }
}

/// The terms, counts, lengths, scores and reasons of the rulings.
fn traces(lab: &Lab, settings: &str) -> String {
    let exports = lab.ok(&format!(
        "lexcat-ingest in -o corpus.bin
         lexcat-annotate corpus.bin --tagger 'sh tag.sh' -o tags.bin
         lexcat-vectorize corpus.bin --annotations tags.bin {settings} -o counts.bin
         lexcat-train counts.bin -o model.bin
         lexcat export counts.bin --terms
         lexcat export counts.bin
         lexcat-predict --model model.bin in --annotations tags.bin --top 2"
    ));
    let reasons = lab.ok("lexcat-predict --model model.bin in --annotations tags.bin --explain");
    assert!(!reasons.to_lowercase().contains("geheim") && !reasons.contains("HUUR"), "{reasons}");
    let length = Counts::open(lab.path("counts.bin")).unwrap().words_in(&[0]);
    format!("{exports}{length}")
}

#[test]
fn a_section_of_weight_0_is_as_if_it_had_never_been_there() {
    let lab = Lab::empty();
    lab.write("tag.sh", TAGGER);
    let dropped = "HUUR geheim ".repeat(20);
    for role in ROLES {
        for setting in
            ["introduction=characters", "introduction=words", "introduction=sections", "pos=NOUN"]
        {
            let settings = format!(
                "--set vectorize.section_weights.{role}=0 --set vectorize.{setting} --set vectorize.introduction_weight=3 --set vectorize.introduction_share=0.6"
            );
            write_rulings(&lab, role, None);
            let without = traces(&lab, &settings);
            write_rulings(&lab, role, Some(&dropped));
            assert_eq!(traces(&lab, &settings), without, "{role}, {setting}");
        }
    }
}
