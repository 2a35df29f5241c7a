//! Recipes as a library's user meets them.

use lexcat_recipe::{Error, Recipe, RecipeFile};

fn assigned(assignment: &str) -> Result<Recipe, Error> {
    Recipe::default().with_assignments(&[assignment.to_owned()])
}

#[test]
fn a_list_needs_no_brackets_or_quotes() {
    assert_eq!(assigned("train.labels=huur, straf").unwrap().train.labels, ["huur", "straf"]);
}

#[test]
fn a_fault_in_an_assignment_is_a_wrong_call() {
    for assignment in ["train.seed", "train.sead=1", "train.seed=many", "validate.test_share=7"] {
        assert!(assigned(assignment).unwrap_err().is_wrong_call(), "{assignment}");
    }
}

#[test]
fn a_misspelt_setting_in_a_file_gets_its_line_and_the_nearest_name() {
    let file = RecipeFile { name: "own.toml".into(), text: "[train] # sead\nsead = 1\n".into() };
    let error = Recipe::default().with_tables(&file.parse().unwrap(), &file).unwrap_err();
    assert!(!error.is_wrong_call());
    let Error::InFile { place, source } = error else { panic!("{error}") };
    assert_eq!(place, "own.toml:2");
    assert!(matches!(*source, Error::UnknownSetting { nearest, .. } if nearest == "train.seed"));
}
