//! Telling one version of a tagger from another, so that old tags are never taken for new ones.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use xxhash_rust::xxh3::Xxh3;

use super::named_files::named_files;
use super::process::Process;
use super::program::{FROG, SPACY, python};
use crate::settings::AnnotateSettings;

const SPACY_VERSIONS: &str = include_str!("../../adapters/spacy_versions.py");
const NOT_INSTALLED: &str = "not installed";
/// An answer takes a fraction of a second, and a few hundred bytes.
const TIME_TO_ANSWER: Duration = Duration::from_secs(60);
const LONGEST_ANSWER_BYTES: u64 = 32 << 10;
const READ_BYTES: usize = 64 << 10;

/// One line that changes when a tagger does. `tagger` is `spacy`, `frog` or a shell command, which
/// is not run. Unless the settings name a spaCy model, all installed ones count.
pub fn tagger_version(tagger: &str, settings: &AnnotateSettings) -> String {
    let mut version = match tagger {
        SPACY => spacy_version(settings.spacy_model.as_deref()),
        FROG => frog_version(),
        command => command_version(command),
    };
    version.extend(settings.tagger_version.clone());
    version.join("; ").replace(char::is_control, " ")
}

fn spacy_version(model: Option<&str>) -> Vec<String> {
    let mut command = Command::new(python());
    command.args(["-X", "utf8", "-c", SPACY_VERSIONS]).args(model);
    let mut version = answer(&mut command, |_| true);
    // A model may also be a folder. Training it again rewrites the scores in this file.
    if let Some(folder) = model {
        version.extend(digest_of(&Path::new(folder).join("meta.json")).ok());
    }
    version
}

fn frog_version() -> Vec<String> {
    // Frog deletes debug files where it runs, even when asked for its version.
    let Ok(scratch) = tempfile::tempdir() else { return vec![NOT_INSTALLED.into()] };
    let mut command = Command::new(FROG);
    command.arg("--version").current_dir(scratch.path());
    // Its other lines have no figures, and some depend on the locale.
    answer(&mut command, |line| line.starts_with("frog ") || line.starts_with("based on "))
}

/// Digests only: a command may hold a password, and the version gets written down.
fn command_version(command: &str) -> Vec<String> {
    let mut parts = vec![command.to_owned()];
    parts.extend(named_files(command).iter().filter_map(|file| digest_of(file).ok()));
    vec![format!("command {}", lexcat_artifact::Digest::of_json(&parts).short())]
}

fn digest_of(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Xxh3::new();
    let mut buffer = vec![0; READ_BYTES];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(format!("{:032x}", hasher.digest128())),
            count => hasher.update(&buffer[..count]),
        }
    }
}

/// The lines that a program prints and that are `wanted`.
fn answer(command: &mut Command, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    match output_of(command) {
        Some(output) => output.lines().filter(|line| wanted(line)).map(str::to_owned).collect(),
        None => vec![NOT_INSTALLED.into()],
    }
}

/// What a program prints on both streams, if it succeeds in time.
fn output_of(command: &mut Command) -> Option<String> {
    let (reader, writer) = io::pipe().ok()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone().ok()?).stderr(writer);
    let status = Process::start(command).ok()?.status_within(TIME_TO_ANSWER)?;
    // The whole answer is in the pipe by now, so the first read that would wait is its end.
    rustix::io::ioctl_fionbio(&reader, true).ok()?;
    let mut output = Vec::new();
    let _ = reader.take(LONGEST_ANSWER_BYTES).read_to_end(&mut output);
    status.success().then(|| String::from_utf8_lossy(&output).into_owned())
}
