//! Learning and predicting with a vocabulary.

use serde_json::{Value, json};

use crate::support::{Lab, faint_synthetic, has, jsonl, number, synthetic};

/// L3 has no example. L0 lies below L1, and that below L2.
const VOCABULARY: &str = "id,term,synonyms,broader\n\
    c0,Huur,L0,c1\nc1,Verbintenis,L1,c2\nc2,Civiel,L2,\nc3,Cryptomunt,Bitcoinhandel,\n";

fn trained() -> Lab {
    let lab = Lab::empty();
    lab.write("v.csv", VOCABULARY);
    lab.write("in.jsonl", jsonl(synthetic(300, 3, 1)));
    lab.write("new.jsonl", jsonl(synthetic(30, 3, 2)));
    lab.train("in.jsonl", "--set ingest.vocabulary=v.csv");
    lab
}

fn predict(lab: &Lab, options: &str) -> Vec<Value> {
    lab.lines(&format!("lexcat-predict --model model.bin new.jsonl {options}"))
}

fn gives(line: &Value, label: &str) -> bool {
    line["labels"].as_array().unwrap().contains(&json!(label))
}

#[test]
fn predictions_have_terms_and_ids_and_no_ancestors() {
    let lab = trained();
    let first = &predict(&lab, "--top 9")[0];
    assert_eq!([&first["labels"], &first["label_ids"]], [&json!(["Huur"]), &json!(["c0"])]);
    assert_eq!(first["score_ids"].as_array().unwrap().len(), 4);
    has(
        &lab.ok("lexcat-predict --model model.bin new.jsonl --csv"),
        &["\"label_ids\"", "\"Huur\",\"c0\""],
    );

    // A test corpus joins the model by synonym or by id, with a vocabulary of its own or without.
    for options in ["", "--vocabulary v.csv"] {
        lab.ok(&format!("lexcat-ingest new.jsonl {options} -o test.bin"));
        let run = &lab.json("lexcat-evaluate --model model.bin test.bin --json")["runs"][0];
        assert!(number(&run["micro"]["f1"]) > 0.95);
        assert_eq!(run["labels"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn parents_come_along_only_where_indexers_give_them() {
    let lab = trained();
    let mut rows = synthetic(300, 3, 1);
    for row in &mut rows {
        let narrowest = row["labels"][0].as_str().unwrap()[1..].parse().unwrap();
        row["labels"] = (narrowest..3).map(|level: usize| format!("L{level}")).collect();
    }
    lab.write("in.jsonl", jsonl(rows));
    lab.train("in.jsonl", "--set ingest.vocabulary=v.csv");
    let lines = predict(&lab, "");
    assert!(lines.iter().any(|line| gives(line, "Huur")));
    assert!(lines.iter().all(|line| gives(line, "Verbintenis") || !gives(line, "Huur")));
}

/// Each document names its first label by a word that no other document has.
fn named_by_rare_words(lab: &Lab, used: usize, unused: usize) {
    let name = |label: usize| {
        let digits = label.to_string().into_bytes();
        let letters: String = digits.iter().map(|digit| char::from(digit - b'0' + b'q')).collect();
        format!("{letters}{letters}x")
    };
    let mut vocabulary = "id,term,synonyms\n".to_owned();
    for label in 100..100 + used + unused {
        vocabulary += &format!("http://ex.org/{label},Begrip {label},{}\n", name(label));
    }
    lab.write("v.csv", vocabulary);
    let document = |(at, mut row): (usize, Value)| {
        row["text"] = format!("{} {}", row["text"].as_str().unwrap(), name(100 + at)).into();
        row["labels"] = json!([format!("http://ex.org/{}", 100 + at)]);
        row
    };
    let rows: Vec<Value> =
        faint_synthetic(used + unused, 3, 1).into_iter().enumerate().map(document).collect();
    lab.write("in.jsonl", jsonl(rows[..used].to_vec()));
    lab.write("new.jsonl", jsonl(rows[used..].to_vec()));
}

#[test]
fn a_concept_without_examples_is_found_by_a_synonym_that_training_never_saw() {
    let lab = Lab::empty();
    named_by_rare_words(&lab, 200, 20);
    lab.train("in.jsonl", "--set ingest.vocabulary=v.csv");
    for (at, line) in predict(&lab, "--explain --precision 0.5").iter().enumerate() {
        let term = format!("Begrip {}", 300 + at);
        assert_eq!(line["labels"], json!([term]));
        assert!(number(&line["scores"][&term]) > 0.9);
        assert!(line["reasons"][&term][0]["text"].as_str().unwrap().ends_with('x'));
        assert_eq!(line["accepted"], json!([]));
    }
    lab.train("in.jsonl", "--set ingest.vocabulary=v.csv --set train.unseen_concepts=false");
    assert!(!lab.ok("lexcat-predict --model model.bin new.jsonl").contains("Begrip 3"));
}

#[test]
fn a_name_that_held_out_documents_show_to_mean_nothing_gets_a_low_probability() {
    let lab = trained();
    let with_name = |mut row: Value| {
        row["text"] = format!("bitcoinhandel {}", row["text"].as_str().unwrap()).into();
        row
    };
    lab.write("in.jsonl", jsonl(synthetic(300, 3, 1).into_iter().map(with_name)));
    lab.write("new.jsonl", jsonl(synthetic(30, 3, 2).into_iter().map(with_name)));
    lab.train("in.jsonl", "--set ingest.vocabulary=v.csv");
    for line in predict(&lab, "--top 4") {
        assert!((1e-9..0.02).contains(&number(&line["scores"]["Cryptomunt"])), "{line}");
    }
}

#[test]
fn concepts_are_renamed_merged_and_retired_without_training() {
    let lab = trained();
    let before = predict(&lab, "--top 3");
    lab.write("later.csv", "id,term,replaced_by,retired\nc0,Huurrecht,,\nc1,Verbintenis,c0,\nc2,Civiel,,x\nc3,Cryptomunt,,\n");
    // Here the merged concept has left only its term behind.
    lab.write("folded.csv", "id,term,synonyms\nc0,Huurrecht,Verbintenis\nc3,Cryptomunt,\n");
    for vocabulary in ["later.csv", "folded.csv"] {
        for (old, new) in
            before.iter().zip(predict(&lab, &format!("--top 3 --vocabulary {vocabulary}")))
        {
            assert!(
                new["scores"].as_object().unwrap().keys().eq(["Huurrecht", "Cryptomunt"]),
                "{new}"
            );
            let best = number(&old["scores"]["Huur"]).max(number(&old["scores"]["Verbintenis"]));
            assert_eq!(number(&new["scores"]["Huurrecht"]), best);
            if gives(old, "Huur") || gives(old, "Verbintenis") {
                assert_eq!(
                    [&new["labels"], &new["label_ids"]],
                    [&json!(["Huurrecht"]), &json!(["c0"])]
                );
            }
        }
    }
    let predict = "lexcat-predict --model model.bin new.jsonl --vocabulary";
    lab.says(
        &format!("{predict} folded.csv"),
        &["1 of the model's labels are not given", "'Civiel'"],
    );
    lab.write("other.txt", "Appels\nPeren\n");
    lab.fails(&format!("{predict} other.txt"), &["no label of the model"]);
}

#[test]
fn a_model_without_a_vocabulary_can_be_given_one() {
    let lab = trained();
    lab.train("in.jsonl", "");
    assert_eq!(predict(&lab, "")[0].get("label_ids"), None);
    assert_eq!(predict(&lab, "--vocabulary v.csv")[0]["label_ids"], json!(["c0"]));
}

#[test]
fn labels_can_be_excluded_and_low_scores_left_out() {
    let lab = trained();
    for line in predict(&lab, "--exclude l0 --exclude c3 --top 2") {
        let mut listed: Vec<&String> = line["scores"].as_object().unwrap().keys().collect();
        listed.sort();
        assert_eq!(listed, ["Civiel", "Verbintenis"]);
        assert!(!gives(&line, "Huur"));
    }
    let command = "lexcat-predict --model model.bin new.jsonl";
    lab.refuses(&format!("{command} --exclude Verbintennis"), &["the nearest is 'Verbintenis'"]);

    for (all, high) in
        predict(&lab, "--top 4").iter().zip(predict(&lab, "--top 4 --min-score 0.97"))
    {
        let mut expected = all["scores"].as_object().unwrap().clone();
        expected.retain(|_, score| number(score) >= 0.97);
        assert!(
            high["labels"]
                .as_array()
                .unwrap()
                .iter()
                .eq(&Vec::from_iter(expected.keys().map(|it| json!(it))))
        );
        assert_eq!(high["scores"], Value::Object(expected));
    }
    lab.refuses(&format!("{command} --min-score 50"), &["from 0 to 1"]);
}

#[test]
fn predict_says_why_a_label_is_not_given() {
    let lab = trained();
    let asked = "--why-not Huur --why-not L1 --why-not c3 --why-not Civiel --exclude Civiel";
    let mut line = predict(&lab, asked).remove(0);
    let answers = line.as_object_mut().unwrap().remove("why_not").unwrap();
    assert_eq!(line, predict(&lab, "--exclude Civiel")[0]);
    assert_eq!(answers["Huur"]["answer"], "It is given.");
    assert_eq!(answers["Civiel"]["answer"], "It is excluded.");
    has(answers["Cryptomunt"]["answer"].as_str().unwrap(), &["No training document has it"]);

    let low = &answers["Verbintenis"];
    has(low["answer"].as_str().unwrap(), &["does not pass its cut-off"]);
    assert!(
        number(&low["score"]) < number(&low["cutoff"]) && number(&low["training_documents"]) > 90.0
    );
    assert!(number(&low["words_against"][0]["contribution"]) < 0.0);
    let text = synthetic(30, 3, 2)[0]["text"].as_str().unwrap().to_owned();
    let missing = low["words_missing"].as_array().unwrap();
    assert!(
        missing.len() == 8 && missing.iter().all(|word| !text.contains(word.as_str().unwrap()))
    );
}

#[test]
fn concepts_that_differ_by_an_accent_stay_apart_to_the_report() {
    let lab = Lab::empty();
    lab.write("v.txt", "PAIS\nPAÍS\n");
    let rows = |seed| jsonl(synthetic(150, 2, seed)).replace("L0", "PAIS").replace("L1", "PAÍS");
    lab.write("in.jsonl", rows(1));
    lab.write("test.jsonl", rows(2));
    lab.ok("lexcat init .; make CORPUS=in.jsonl TEST=test.jsonl VOCABULARY=v.txt OUT=run");
    let run = &lab.json("cat run/report.json")["runs"][0];
    assert!(run["labels"].as_array().unwrap().len() == 2 && number(&run["micro"]["f1"]) > 0.95);

    // A corpus as an input brings its vocabulary along.
    lab.ok("lexcat-ingest run/corpus.bin -o again.bin");
    assert_eq!(lab.ok("lexcat export again.bin"), lab.ok("lexcat export run/corpus.bin"));
}

#[test]
fn make_remembers_the_vocabulary_and_follows_its_changes() {
    let lab = trained();
    lab.write("my terms.csv", VOCABULARY);
    lab.ok("lexcat init .; make CORPUS=in.jsonl VOCABULARY='my terms.csv' OUT=run; make OUT=run verify");
    has(&lab.text("run/manifest.json"), &["VOCABULARY=my terms.csv"]);
    assert!(!lab.text("run/report.txt").contains("Cryptomunt"));
    has(&lab.ok("make OUT=run"), &["Nothing to be done"]);
    lab.write("my terms.csv", VOCABULARY.replace("Huur", "Huurrecht"));
    has(
        &lab.ok("make OUT=run NEW=new.jsonl predict; cat run/predictions.jsonl"),
        &["[\"Huurrecht\"]"],
    );
    has(
        &lab.ok("make OUT=run NEW=new.jsonl VOCABULARY=none predict; cat run/predictions.jsonl"),
        &["[\"L0\"]"],
    );
}

#[test]
fn shards_and_threads_give_the_same_bytes() {
    let lab = Lab::empty();
    named_by_rare_words(&lab, 60, 10);
    lab.train("in.jsonl", "--set ingest.vocabulary=v.csv");
    lab.ok("for i in 1 2; do
          lexcat-ingest in.jsonl --vocabulary v.csv --shard $i/2 -o c$i.bin
          lexcat-train counts.bin --threads 1 --shard $i/2 -o m$i.bin
        done
        lexcat merge c1.bin c2.bin -o c.bin; lexcat merge m1.bin m2.bin -o m.bin");
    lab.same("c.bin", "corpus.bin");
    lab.same("m.bin", "model.bin");
}

#[test]
fn rows_that_were_numbered_again_do_not_swap_labels() {
    let lab = trained();
    lab.write("later.csv", "id,term\nc0,Nieuw\nc1,Huur\nc2,Verbintenis\nc3,Civiel\n");
    let predict = "lexcat-predict --model model.bin new.jsonl --vocabulary later.csv";
    lab.fails(predict, &["the id c", "give the concepts their old ids again"]);
    lab.write("later.csv", "id,term,replaced_by\nc0,Huur,c1\nc1,Verbintenis,\nc2,Civiel,\n");
    lab.says(&format!("{predict} --exclude Huur"), &["'Huur' stands for 'Verbintenis'"]);
}

#[test]
fn a_term_that_is_renamed_in_a_draft_keeps_its_documents() {
    let lab = Lab::empty();
    lab.write("in.jsonl", jsonl(synthetic(30, 3, 1)));
    lab.ok("lexcat-ingest in.jsonl -o first.bin; lexcat vocabulary draft first.bin | sed s/L0/Huur/ > v.csv");
    assert_eq!(lab.ingested("in.jsonl --vocabulary v.csv --strict")[0]["labels"], json!(["Huur"]));
}

#[test]
fn unclear_cells_of_a_vocabulary_are_named() {
    let lab = Lab::empty();
    let check = "lexcat vocabulary check v.csv";
    lab.write("v.csv", "id,term,likely_duplicate_of,confirmed\n1,A,B,errado\n2,B,,\n");
    lab.fails(check, &["v.csv:2: 'errado' is neither yes nor no"]);
    lab.write("v.csv", "id,term,status,Einddatum,Actief,broader\n1,A,concept,,ja,\n2,B,Revogado,,,\n3,C,,,nee,\n4,D,,,,1.0\n");
    lab.says(check, &["'concept' is not known", "'Einddatum' is not used"]);
    has(&lab.ok(check), &["retired: 2", "broader links: 1", "faults: 0"]);
}
