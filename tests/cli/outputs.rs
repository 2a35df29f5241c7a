//! No command replaces a user's work.

use crate::support::{Lab, has};

/// Every output of every command, with `@` for its path, and one of the command's own inputs.
const FILES: [(&str, &str); 19] = [
    ("lexcat-ingest documents.jsonl -o @", "documents.jsonl"),
    ("lexcat-ingest documents.jsonl --shard 1/2 -o @", "documents.jsonl"),
    ("lexcat-annotate corpus.bin --learned tagger.bin -o @", "corpus.bin"),
    (
        "lexcat-annotate --learn data/tagged/rechtspraak.conllu.gz -o @",
        "data/tagged/rechtspraak.conllu.gz",
    ),
    ("lexcat-vectorize corpus.bin -o @", "corpus.bin"),
    ("lexcat-train counts.bin --recipe recipe.toml -o @", "counts.bin"),
    ("lexcat-train counts.bin --validate -o @", "counts.bin"),
    ("lexcat-train counts.bin --shard 1/1 -o @", "counts.bin"),
    ("lexcat-evaluate heldout.bin -o @", "heldout.bin"),
    ("lexcat-evaluate heldout.bin --json -o @", "heldout.bin"),
    ("lexcat-evaluate heldout.bin --html @", "heldout.bin"),
    ("lexcat-evaluate heldout.bin --json-file @", "heldout.bin"),
    ("lexcat-predict --model model.bin documents.jsonl -o @", "documents.jsonl"),
    ("lexcat-predict --model model.bin data/new --precision 0.9 --csv -o @", "model.bin"),
    ("lexcat export corpus.bin -o @", "corpus.bin"),
    ("lexcat export corpus.bin --for-tagger - -o @", "corpus.bin"),
    ("lexcat export model.bin -o @", "model.bin"),
    ("lexcat export counts.bin --terms -o @", "counts.bin"),
    ("lexcat merge shard.bin -o @", "shard.bin"),
];

/// Commands whose files get their names from lexcat, and one of those files.
const NAMED_BY_LEXCAT: [(&str, &str); 9] = [
    ("lexcat-ingest documents.jsonl empty.txt -o new/c.bin", "new/c.set-aside.tsv"),
    ("lexcat merge shard.bin -o new/c.bin", "new/c.set-aside.tsv"),
    ("lexcat-evaluate heldout.bin --tables new", "new/03-ranking.csv"),
    ("lexcat export corpus.bin --for-tagger new", "new/ECLI%3ANL%3AXXX%3A2020%3A1.txt"),
    ("lexcat study intro corpus.bin --set validate.splits=2 -o new", "new/report.txt"),
    ("lexcat study intro corpus.bin --set validate.splits=2 -o new", "new/report.html"),
    ("lexcat study intro corpus.bin --set validate.splits=2 -o new", "new/tables/02-scores.tex"),
    ("lexcat man new", "new/lexcat.1"),
    ("lexcat init new", "new/recipe.toml"),
];

/// A document, a recipe and an edited queue.
const USERS_FILES: [&str; 3] = ["documents.jsonl", "recipe.toml", "queue.csv"];

fn lab() -> Lab {
    let lab = Lab::new();
    lab.train("data/rechtspraak", "");
    lab.ok("lexcat export corpus.bin > documents.jsonl
        : > empty.txt; lexcat-ingest documents.jsonl empty.txt --shard 1/1 -o shard.bin
        lexcat-annotate --learn data/tagged/rechtspraak.conllu.gz -o tagger.bin
        lexcat-train counts.bin --validate -o heldout.bin
        lexcat-predict --model model.bin data/new --precision 0.9 -o queue.csv");
    lab.write("queue.csv", lab.text("queue.csv").replacen("Strafrecht", "Huurrecht", 1));
    lab
}

fn is_refused(lab: &Lab, command: &str, file: &str) {
    let before = lab.bytes(file);
    lab.refuses(command, &[file, "would be overwritten", "--force"]);
    assert!(lab.bytes(file) == before, "{command}");
}

#[test]
fn every_output_spares_documents_recipes_inputs_and_edited_queues() {
    let lab = lab();
    for (number, (command, input)) in FILES.into_iter().enumerate() {
        for file in USERS_FILES.into_iter().chain([input]) {
            is_refused(&lab, &command.replace('@', file), file);
        }
        let own = format!("own{number}");
        let again = command.replace('@', &own);
        lab.ok(&format!(": > {own}; {again}; cp {own} first; {again}"));
        lab.same("first", &own);
        lab.ok(&format!("cp recipe.toml {own}; {again} --force"));
        lab.same("first", &own);
    }
}

#[test]
fn files_that_lexcat_names_spare_them_too() {
    let lab = lab();
    for (command, file) in NAMED_BY_LEXCAT {
        for users in USERS_FILES {
            lab.ok("rm -rf new");
            lab.write(file, lab.bytes(users).into_iter().chain(*b"# mine\n").collect::<Vec<_>>());
            is_refused(&lab, command, file);
        }
        lab.ok(&format!("{command} --force; {command}; echo note >> '{file}'"));
        is_refused(&lab, command, file);
    }
}

#[test]
fn an_edited_output_or_one_of_another_kind_stays() {
    let lab = lab();
    for (number, (command, _)) in FILES.into_iter().enumerate() {
        let own = format!("own{number}");
        let command = command.replace('@', &own);
        lab.ok(&command);
        if !lab.bytes(&own).starts_with(b"LEXCAT") {
            lab.ok(&format!("echo note >> {own}"));
            lab.refuses(&command, &["was edited"]);
        }
    }
    is_refused(&lab, "lexcat-train counts.bin --validate -o model.bin", "model.bin");
    lab.ok("lexcat-evaluate heldout.bin -o report");
    is_refused(&lab, "lexcat-evaluate heldout.bin --html report", "report");
    lab.ok("lexcat-predict --model model.bin data/new -o unedited.csv");
    is_refused(
        &lab,
        "lexcat-predict --model model.bin unedited.csv -o unedited.csv",
        "unedited.csv",
    );
    lab.refuses("lexcat-evaluate heldout.bin --html same -o ./same", &["two outputs"]);
}

#[test]
fn an_output_saved_by_the_shell_is_known_until_it_is_edited() {
    let lab = lab();
    let commands = [
        "lexcat-predict --model model.bin data/new",
        "lexcat-predict --model model.bin data/new --top 3 --precision 0.9 --explain",
        "lexcat-evaluate heldout.bin",
        "lexcat-evaluate heldout.bin --json",
    ];
    for (number, command) in commands.into_iter().enumerate() {
        lab.ok(&format!(
            "{command} > saved{number}; cp saved{number} edited{number}; {command} -o saved{number}"
        ));
        let edited = format!("edited{number}");
        let text = lab.text(&edited).replacen("[\"Strafrecht\"]", "[\"Huurrecht\"]", 1);
        let note = if command.contains("evaluate") { "my note\n" } else { "" };
        lab.write(&edited, text + note);
        is_refused(&lab, &format!("{command} -o {edited}"), &edited);
    }
}

#[test]
fn modes_links_and_streams_stay_what_they_are() {
    let lab = lab();
    for (number, (command, _)) in FILES.into_iter().enumerate() {
        let to = |path: &str| command.replace('@', path);
        let link = format!("link{number}");
        let real = format!("store/real{number}");
        let script = format!(
            "mkdir -p store; ln -s {real} {link}; {0} >/dev/null; chmod 600 {real}; {0} >/dev/null; test -L {link}; ls -l {real}",
            to(&link)
        );
        assert!(lab.ok(&script).starts_with("-rw-------"), "{command}");

        // Where the option is not -o, the report follows on standard output.
        lab.ok(&format!(
            "echo before > log; {} >> log; {} | cat > piped",
            to("/dev/stdout"),
            to("/dev/stdout")
        ));
        let written = lab.bytes(&real);
        assert!(lab.bytes("log").starts_with(&[b"before\n", &written[..]].concat()), "{command}");
        assert!(lab.bytes("piped").starts_with(&written), "{command}");
        lab.ok(&to("/dev/null"));
    }
    lab.fails("lexcat-vectorize corpus.bin -o store", &["store", "it is a folder"]);
}

#[test]
fn what_lexcat_wrote_in_a_folder_is_not_read_as_documents() {
    let lab = lab();
    let clean = lab.ingested("data/rechtspraak");
    lab.ok("cd data/rechtspraak
        lexcat export ../../corpus.bin --for-tagger texts
        lexcat-evaluate ../../heldout.bin --tables tables --html page.html -o notes/report.txt
        lexcat-predict --model ../../model.bin ../new -o queue.csv
        lexcat-ingest . --strict -o corpus.bin; lexcat-ingest . --strict -o corpus.bin");
    assert_eq!(lab.ingested("data/rechtspraak --strict"), clean);
    assert_eq!(lab.ingested("data/rechtspraak/texts").len(), clean.len());
    lab.ok("lexcat export corpus.bin -o exported/all.jsonl");
    assert_eq!(lab.ingested("exported").len(), clean.len());
}

#[test]
fn an_artifact_is_flushed_before_it_is_renamed() {
    let Some(strace) = crate::support::need("LEXCAT_STRACE", "the order of system calls") else {
        return;
    };
    let lab = Lab::new();
    let calls = lab.ok(&format!(
        "{} -f -o calls -e trace=fsync,fdatasync,/^rename lexcat-ingest data/new -o corpus.bin; cat calls",
        strace.display()
    ));
    has(calls.split_once("rename").unwrap().0, &["fsync("]);
}
