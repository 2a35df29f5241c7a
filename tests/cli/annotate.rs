//! Imported, outside and learned tags, and models that need them.

use serde_json::json;

use crate::support::{Lab, has, jsonl, need, number};

/// A tagger in TreeTagger's format: words with a capital are names, long words nouns.
pub const TAGGER: &str = r#"echo started >> starts
tr -s ' ' '\n' | while read -r word; do
  case $word in '') ;; CRASH) echo 'out of ideas' >&2; exit 3;; HANG) sleep 100;;
    [A-Z]*) printf '%s\tNP\t%s\n' "$word" "$word";; ??????*) printf '%s\tNN\t%s\n' "$word" "${word%en}";; *) printf '%s\tDT\t%s\n' "$word" "$word";; esac
done
"#;

/// Each word as form/lemma/class.
pub fn words(conllu: &str) -> String {
    let rows = conllu
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>())
        .filter(|cells| cells.len() == 10 && !cells[0].contains('-'));
    rows.map(|cells| cells[1..4].join("/")).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_format_gives_forms_lemmas_and_classes() {
    let lab = Lab::empty();
    let cases = [
        (
            "Falam das basisniveaus",
            "1\tFalam\tfalar\tVERB\t_\t_\t0\t_\t_\t_\n2-3\tdas\t_\t_\t_\t_\t_\t_\t_\t_\n2\tde\tde\tADP\t_\t_\t_\t_\t_\t_\n3\tas\to\tDET\t_\t_\t_\t_\t_\t_\n3.1\tx\tx\tX\t_\t_\t_\t_\t_\t_\n4\tbasisniveaus\tbasis_niveau\tNOUN\tN|mv\t_\t_\t_\t_\t_\n",
            "Falam/falar/VERB de/de/ADP as/o/DET basisniveaus/basisniveau/NOUN",
        ),
        (
            "Obras no Porto Alegre, 5%",
            "<s>\nObras\t [obra] <*> N F P @SUBJ>\nem\t [em] PRP <sam-> @N<\no\t [o] <-sam> DET M S\nPorto=Alegre\t [Porto=Alegre] PROP M S\n$,\n5 [5] NUM\n$%\t [%] N M P\t [$%] PU\n$¶ [$¶] PU\n</s>\n",
            "Obras/obra/NOUN em/em/ADP o/o/DET Porto Alegre/Porto Alegre/PROPN ,/,/PUNCT 5/5/NUM %/%/NOUN",
        ),
        (
            "Lisboa pertence a seu povo",
            "Lisboa [Lisboa] PRP F S\npertence [pertencer] V PR\na [a] <prep>\nseu [seu] <pron-det> <poss> M S\npovo [povo] N M S\n",
            "Lisboa/Lisboa/PROPN pertence/pertencer/VERB a/a/ADP seu/seu/DET povo/povo/NOUN",
        ),
        (
            "Den Haag wint",
            "1\tDen_Haag\tDen_Haag\t[Den]_[Haag]\tSPEC(deeleigen)_SPEC(deeleigen)\t1.0\tB-loc_I-loc\tB-NP_I-NP\t\t\n2\twint\twinnen\t[win][t]\tWW(pv,tgw)\t0.9\tO\tB-VP\t\t\n",
            "Den/Den/PROPN Haag/Haag/PROPN wint/winnen/VERB",
        ),
        (
            "Xyz saw 12 # cases",
            "Xyz\tNP\t<unknown>\nsaw\tVVD\tsee|saw\n12\tCD\t@card@\n#\t#\t#\ncases\tNNS\tcase\n",
            "Xyz/Xyz/PROPN saw/see/VERB 12/12/NUM #/#/SYM cases/case/NOUN",
        ),
    ];
    for (text, tagged, expected) in cases {
        lab.write("in.jsonl", jsonl([json!({ "id": "a:b/c", "text": text })]));
        lab.write("tagged/a%3Ab%2Fc.txt.out", tagged);
        let conllu = lab.ok("lexcat-ingest in.jsonl -o c; lexcat-annotate c --from tagged -o a; lexcat export a | tee again.conllu");
        assert_eq!(words(&conllu), expected);
        assert_eq!(lab.ok("lexcat-annotate c --from again.conllu -o b; lexcat export b"), conllu);
    }
    lab.write("folia.xml", "<?xml version=\"1.0\"?>\n<FoLiA xmlns=\"x\">\n");
    lab.fails("lexcat-annotate c --from folia.xml -o a", &["FoLiA", "-o FILE"]);
}

#[test]
fn output_from_elsewhere_must_match_the_documents() {
    let lab = Lab::new();
    lab.write("tag.sh", TAGGER);
    lab.ok("lexcat-ingest data/new -o c; lexcat export c --for-tagger texts; for f in texts/*; do sh tag.sh < $f > $f.tt; rm $f; done; lexcat-annotate c --from texts -o a");
    lab.ok(
        "lexcat export c --for-tagger - | sh tag.sh > all.tt; lexcat-annotate c --from all.tt -o b",
    );
    lab.same("a", "b");
    lab.ok("cd texts; mv *101* stray.tt; cp *103* $(ls *102*)");
    lab.fails(
        "lexcat-annotate c --from texts -o a",
        &[
            "1 missing: ECLI:NL:XXX:2024:101",
            "1 not in the corpus: stray.tt",
            "other words than their text: ECLI:NL:XXX:2024:102",
        ],
    );
    lab.fails("lexcat-ingest data/pagod -o other; lexcat-vectorize other --annotations b --recipe nouns -o x", &["other texts"]);
    lab.fails("lexcat-vectorize c --recipe nouns -o x", &["--annotations"]);
}

#[test]
fn a_command_tags_only_what_is_new_and_keeps_finished_work() {
    let lab = Lab::empty();
    lab.write("tag.sh", TAGGER);
    let annotate = |texts: &[&str]| {
        lab.write("in.jsonl", jsonl(texts.iter().map(|text| json!({ "id": text, "text": text }))));
        "lexcat-ingest in.jsonl -o c; lexcat-annotate c --tagger 'sh tag.sh' --threads 1 --set annotate.timeout_seconds=3 -o a"
    };
    lab.fails(
        annotate(&["een", "twee", "CRASH"]),
        &["crashed at document CRASH", "out of ideas", "kept"],
    );
    lab.fails(
        annotate(&["een", "twee", "drie", "HANG"]),
        &["printed nothing for 3 s at document HANG"],
    );
    lab.says(
        annotate(&["een", "twee", "drie", "vier", "Lexcatendofdocument"]),
        &["tagged 2 texts", "3 were known"],
    );
    lab.says(annotate(&["vier", "een"]), &["tagged 0 texts"]);
    assert_eq!(lab.text("starts").lines().count(), 3);
    lab.write("odd.sh", TAGGER.replace("DT", "QQ"));
    for _ in 0..2 {
        lab.fails("echo de een > two.txt; lexcat-ingest two.txt -o d; lexcat-annotate d --tagger 'sh odd.sh' -o a", &["QQ", "annotate.tag_map"]);
    }
    lab.fails("lexcat-annotate c --tagger no-such-tagger -o a", &["no-such-tagger", "spacy, frog"]);
    lab.fails(
        "lexcat-annotate c --tagger 'sed s/i/x/ | grep -v Lex | sh tag.sh' -o a",
        &["Lexcatendofdocument"],
    );
    let spacy =
        "LEXCAT_PYTHON=no-python lexcat-annotate c --tagger spacy -o a --set annotate.language";
    for (language, advice) in [
        ("nl", "download nl_core_news_md"),
        ("chinese", "download zh_core_web_md"),
        ("norwegian", "download nb_core_news_md"),
        ("pol", "download pl_core_news_md"),
        ("hu", "no model of its own for hungarian"),
    ] {
        lab.fails(&format!("{spacy}={language}"), &[advice]);
    }
}

#[test]
fn a_model_asks_for_its_tagger_and_never_runs_one_unasked() {
    let lab = Lab::new();
    lab.write("tag.sh", TAGGER);
    lab.ok("make CORPUS=data/rechtspraak NEW=data/new RECIPE=nouns TAGGER='sh tag.sh' OUT=run; rm starts");
    lab.fails("lexcat-predict --model run/model.bin data/new", &["--tagger", "--annotations"]);
    assert!(
        !lab.path("starts").exists()
            && !String::from_utf8_lossy(&lab.bytes("run/model.bin")).contains("tag.sh")
    );
    let expected = lab.text("run/predictions.jsonl");
    lab.ok("lexcat-ingest data/new -o new; lexcat-annotate new --tagger 'sh tag.sh' -o tags");
    assert_eq!(
        lab.ok("lexcat-predict --model run/model.bin data/new --annotations tags"),
        expected
    );
    assert_eq!(
        lab.ok("lexcat export new | lexcat-predict --model run/model.bin - --tagger 'sh tag.sh'"),
        expected
    );
    assert!(expected.starts_with(&lab.ok("lexcat-predict --model run/model.bin - --tagger 'sh tag.sh' < data/new/ECLI_NL_XXX_2024_101.xml")));
    lab.fails(
        "lexcat-predict --model run/model.bin data/pagod --annotations tags",
        &["has no tags for the text of"],
    );
}

#[test]
fn a_learned_tagger_agrees_travels_with_the_model_and_knows_its_language() {
    let lab = Lab::new();
    lab.write("tag.sh", TAGGER);
    has(
        &lab.ok("make RECIPE=nouns LEARN_FROM='sh tag.sh' OUT=run"),
        &["Agreement with the teacher"],
    );
    assert_eq!(
        lab.ok("cp run/model.bin m; lexcat-predict --model m data/new"),
        lab.text("run/predictions.jsonl")
    );

    let agreement = lab.json("lexcat-annotate --learn data/tagged/pagod.conllu.gz -o pt >/dev/null; lexcat inspect pt --json");
    assert!(
        number(&agreement["tags"]) > 0.95
            && number(&agreement["lemmas"]) > 0.95
            && agreement["language"] == "pt",
        "{agreement}"
    );
    lab.write("new.txt", "O militar (reformado) pediu pensões.");
    has(&words(&lab.ok("lexcat-ingest new.txt --set ingest.language=pt -o c; lexcat-annotate c --learned pt -o a; lexcat export a")), &["O/o/DET militar/militar/NOUN (/", "./."]);
    lab.fails(
        "lexcat-annotate run/corpus.bin --learned pt -o a",
        &["is for portuguese, but the texts are dutch", "annotate.language=pt"],
    );
    lab.ok("lexcat-annotate run/corpus.bin --learned pt --set annotate.language=pt -o a");
    lab.fails("lexcat-annotate c --tagger frog -o a", &["Frog is for dutch"]);
}

#[test]
fn terms_from_tags_and_lexicons() {
    let lab = Lab::new();
    lab.write("lexicon.tsv", "Pensões\tpensão\n");
    lab.write("one.txt", "As pensões caducam");
    lab.write("one.tt", "As\tDA0\to\npensões\tNCFP\tpensão\ncaducam\tVMI\tcaducar\n");
    lab.ok(
        "lexcat-ingest one.txt --set ingest.language=pt -o c; lexcat-annotate c --from one.tt -o a",
    );
    let terms = |settings: &str| {
        lab.ok(&format!("lexcat-vectorize c --annotations a --recipe tfidf-svm --set vectorize.{settings} -o v; lexcat export v --terms | cut -f3 | xargs"))
    };
    assert_eq!(terms("form=lemma"), "pensão caducar\n");
    assert_eq!(terms("pos=VERB,DET"), "as caducam\n");
    assert_eq!(terms("suffix=tag --set vectorize.stop_words=auto"), "pensões_NCFP caducam_VMI\n");
    assert_eq!(
        terms("lexicon=lexicon.tsv --set vectorize.fold_accents=true"),
        "as pensao caducam\n"
    );
}

#[test]
fn spacy_and_frog_for_real() {
    let lab = Lab::new();
    if need("LEXCAT_PYTHON", "the run of spaCy").is_some() {
        lab.ok("cp data/pagod/X000021992.html .; make CORPUS=data/pagod NEW=X000021992.html RECIPE=nouns TAGGER=spacy THREADS=1 OUT=pt");
        has(&words(&lab.ok("lexcat export pt/annotations.bin")), &["quotas/quota/NOUN"]);
        has(&lab.text("pt/predictions.jsonl"), &["MILITAR"]);
    }
    if need("LEXCAT_FROG", "the run of Frog").is_some() {
        lab.ok("make TAGGER=frog SET='vectorize.form=lemma vectorize.suffix=chunk annotate.chunks=true' THREADS=1 OUT=nl");
        has(&words(&lab.ok("lexcat export nl/annotations.bin")), &["heeft/hebben/VERB"]);
        has(
            &lab.ok("lexcat export nl/counts.bin --terms; head -1 nl/predictions.jsonl"),
            &["rechtbank_I-NP", "Strafrecht"],
        );
    }
}
