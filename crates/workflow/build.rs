//! Notes the commit that lexcat is built from, for manifests.

use std::path::Path;
use std::process::Command;

/// What the programs are made of, from the top of the checkout.
const SOURCES: [&str; 6] = ["Cargo.toml", "Cargo.lock", "crates", "data", "pipelines", "src"];

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(["-C", "../.."]).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// `cargo package` leaves it in a file.
fn commit_of_package() -> Option<String> {
    let text = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(text.split('"').skip_while(|part| *part != "sha1").nth(2)?.to_owned())
}

fn commit_of_checkout() -> Option<String> {
    // A copy of the sources may lie inside someone else's repository.
    git(&["ls-files", "--error-unmatch", "crates/workflow/Cargo.toml"])?;
    let log = git(&["rev-parse", "--path-format=absolute", "--git-path", "logs/HEAD"]);
    let sources = SOURCES.iter().map(|source| format!("../../{source}"));
    for path in sources.chain(log).filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
    }
    let changes =
        git(&[&["--no-optional-locks", "status", "--porcelain", "--"], &SOURCES[..]].concat())?;
    Some(git(&["rev-parse", "HEAD"])? + if changes.is_empty() { "" } else { " with changes" })
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let commit = commit_of_package().or_else(commit_of_checkout);
    println!("cargo::rustc-env=LEXCAT_COMMIT={}", commit.as_deref().unwrap_or("unknown"));
}
