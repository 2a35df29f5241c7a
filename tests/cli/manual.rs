//! The manual says what the programs do.

use std::path::Path;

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

/// The guides are followed in tests/browser.
#[test]
fn the_commands_of_release_0_1_0_still_run() {
    let printed = Lab::empty().ok(&page("tests/stored/1/commands.sh"));
    has(&printed, &["Per label", "Against ", "reasons"]);
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let docs = std::fs::read_dir(format!("{CHECKOUT}/docs")).unwrap().flatten();
    let docs = docs.map(|entry| format!("docs/{}", entry.file_name().display()));
    let top = ["README.md", "CHANGELOG.md", "ARCHITECTURE.md"].map(String::from);
    for name in docs.filter(|name| name.ends_with(".md")).chain(top) {
        for link in page(&name).split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let own = Path::new(CHECKOUT).join(&name);
            let target = if file.is_empty() { own } else { own.with_file_name(file) };
            assert!(target.exists(), "{name}: {link}");
            assert!(
                anchor.is_empty() || anchors_of(&target).contains(&anchor.into()),
                "{name}: {link}"
            );
        }
    }
}

fn anchors_of(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "").replace(' ', "-")
    };
    let text = std::fs::read_to_string(page).unwrap();
    text.lines().filter(|line| line.starts_with('#')).map(anchor).collect()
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
