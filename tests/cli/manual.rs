//! The manual says what the programs do.

use serde_json::Value;

use crate::support::{CHECKOUT, Lab, has};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{CHECKOUT}/{name}")).unwrap()
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_tutorial_runs() {
    has(
        &Lab::empty().ok(&blocks(&page("docs/tutorial.md"), "sh").concat()),
        &["Per label", "Against "],
    );
}

#[test]
fn the_readme_shows_the_samples_report_and_commands_that_run() {
    let lab = Lab::new();
    let readme = page("README.md");
    let report = lab.ok("make");
    blocks(&readme, "text")[0]
        .lines()
        .filter(|line| line.trim() != "…")
        .for_each(|line| has(&report, &[line]));
    // The first block builds and tests the checkout, as CI does, and the second installs it.
    lab.ok(&format!(
        "cp -r data/rechtspraak rulings; cp -r data/new new-rulings\n{}",
        blocks(&readme, "sh")[2..].concat()
    ));
}

#[test]
fn the_commented_recipe_and_the_reference_have_every_setting() {
    let lab = Lab::new();
    let commented = page("pipelines/default.toml");
    let reference = page("docs/recipes.md");
    let is_setting = |line: &&str| line.split(' ').nth(2) == Some("=") || line.starts_with('[');
    lab.write(
        "all.toml",
        commented
            .lines()
            .filter(is_setting)
            .map(|line| line.trim_start_matches("# "))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    let recipe = |name: &str| {
        lab.json(&format!("make RECIPE={name} OUT=run >&2; cat run/manifest.json"))["recipe"]
            .clone()
    };
    let defaults = recipe("default");
    assert_eq!(recipe("all.toml"), defaults);
    for (key, value) in
        defaults.as_object().unwrap().values().flat_map(|table| table.as_object().unwrap())
    {
        has(
            &commented,
            &[&if *value == Value::Null { key.clone() } else { format!("# {key} = ") }],
        );
        has(&reference, &[&format!("`{key}`")]);
    }
}

#[test]
fn help_ends_with_an_example_and_there_are_man_pages_and_completions() {
    let lab = Lab::empty();
    let pages = lab.ok("lexcat man pages; ls pages");
    for name in pages.lines().map(|page| page.trim_end_matches(".1")) {
        let help = lab.ok(&format!(
            "if command -v {name} >/dev/null; then {name} --help; else {} --help; fi",
            name.replacen('-', " ", 1)
        ));
        assert!(
            help.rsplit_once("Example:\n").is_some_and(|(_, example)| example
                .lines()
                .all(|line| line.starts_with("  lexcat"))),
            "{help}"
        );
    }
    has(&pages, &["lexcat.1", "lexcat-predict.1", "lexcat-study.1"]);
    has(
        &lab.ok("lexcat completions bash | tee script; bash -n script"),
        &["lexcat-train", "--validate"],
    );
}
