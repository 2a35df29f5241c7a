//! Results, on standard output or in a file that appears whole.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use lexcat_artifact::AtomicFile;

pub fn to(path: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(256 << 10, out);
        write(&mut out)?;
        anyhow::Ok(out.flush()?)
    };
    match path.filter(|path| *path != "-") {
        None => buffered(&mut std::io::stdout().lock()),
        Some(path) => {
            let mut file = AtomicFile::create(path)?;
            buffered(&mut file)?;
            file.commit()
        }
    }
}

pub fn print(text: &str) -> Result<()> {
    to(None, |out| Ok(out.write_all(text.as_bytes())?))
}

pub fn pretty(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

/// Refuses an output that would take the place of an input.
pub fn spare<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a std::path::PathBuf>,
) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    match inputs.into_iter().find(|input| input.canonicalize().is_ok_and(|input| input == target)) {
        Some(input) => Err(crate::usage(format!(
            "{} is an input and would be overwritten; choose another output",
            input.display()
        ))),
        None => Ok(()),
    }
}
