//! Setting up a working folder that needs no checkout.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use lexcat_output::{Guard, Output, OutputKind};
use lexcat_recipe::PIPELINES;

use crate::error::Result;
use crate::makefile_changes::MakefileChanges;

/// The Makefile's name among the pipelines.
const RULES: &str = "lexcat.mk";
const MAKEFILE: &str = "Makefile";

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// A file that init writes. Users are meant to edit it, so only the same bytes may be replaced.
struct Starter<'a> {
    path: PathBuf,
    contents: &'a [u8],
}

impl OutputKind for Starter<'_> {
    fn name(&self) -> &'static str {
        "this file"
    }

    fn recognises(&self, path: &Path) -> bool {
        fs::read(path).is_ok_and(|held| held == self.contents)
    }
}

/// Writes a Makefile, a commented recipe, the studies and perhaps the invented sample documents.
/// Returns how many files that was.
pub fn init(folder: &Path, with_sample: bool, guard: Guard) -> Result<usize> {
    let mut starters = Vec::new();
    for file in PIPELINES.files() {
        if let Some(name) = name_for_user(file.path()) {
            starters.push(Starter { path: folder.join(name), contents: file.contents() });
        }
    }
    if with_sample {
        add_tree(&SAMPLE, &folder.join("data"), &mut starters);
    }
    write_all(&starters, guard)?;
    Ok(starters.len())
}

/// Replaces only the Makefile, and carries over the settings that stand in it. One that differs is
/// kept as `Makefile.old`.
pub fn upgrade_makefile(folder: &Path, guard: Guard) -> Result<()> {
    let path = folder.join(MAKEFILE);
    let rules = PIPELINES.get_file(RULES).and_then(|file| file.contents_utf8());
    let rules = rules.expect("the rules are embedded");
    let old = fs::read(&path).unwrap_or_default();
    let old_text = String::from_utf8_lossy(&old);
    let changes = MakefileChanges::of(&old_text, rules);
    let new = with_settings(rules, &changes.settings);

    if !old.is_empty() && old != new.as_bytes() {
        let copy = path.with_extension("old");
        write_all(&[Starter { path: copy.clone(), contents: &old }], guard)?;
        log::info!("kept the old Makefile as {}", copy.display());
        for line in &changes.settings {
            log::info!("carried over {line}");
        }
        for (number, line) in &changes.others {
            log::warn!("{}:{number} is not carried over: {}", copy.display(), line.trim());
        }
    }
    let replacing = Guard { force: true, ..guard };
    write_all(&[Starter { path: path.clone(), contents: new.as_bytes() }], replacing)?;
    log::info!("{} is up to date", path.display());
    Ok(())
}

fn with_settings(rules: &str, settings: &[&str]) -> String {
    if settings.is_empty() {
        return rules.to_owned();
    }
    format!("{}\n\n{rules}", settings.join("\n"))
}

/// `None` for the recipes that stay built in.
fn name_for_user(pipeline: &Path) -> Option<PathBuf> {
    match pipeline.to_str()? {
        RULES => Some(MAKEFILE.into()),
        "default.toml" => Some("recipe.toml".into()),
        name => Some(Path::new("studies").join(name.strip_prefix("study-")?)),
    }
}

fn add_tree(tree: &'static Dir, root: &Path, starters: &mut Vec<Starter>) {
    for file in tree.files() {
        starters.push(Starter { path: root.join(file.path()), contents: file.contents() });
    }
    for branch in tree.dirs() {
        add_tree(branch, root, starters);
    }
}

/// Writes none if any is refused.
fn write_all(starters: &[Starter], guard: Guard) -> Result<()> {
    let mut outputs = Vec::new();
    for starter in starters {
        outputs.push(Output::claim(&starter.path, starter, guard)?);
    }
    for (output, starter) in outputs.iter().zip(starters) {
        output.write(starter.contents)?;
    }
    Ok(())
}
