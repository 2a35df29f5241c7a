//! Results, on standard output or in a file that appears whole.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use lexcat_artifact::{Kind, Shard};
use lexcat_output::{Guard, Output, OutputKind};

const BUFFER_BYTES: usize = 256 << 10;

/// Without a path, it is standard output.
pub fn claim<'a>(
    path: Option<&Path>,
    kind: &'a dyn OutputKind,
    guard: Guard,
) -> Result<Output<'a>> {
    Ok(Output::claim(path.unwrap_or(Path::new("-")), kind, guard)?)
}

/// A stage's artifact, or one shard of it.
pub fn claim_artifact(
    path: &Path,
    whole: &'static Kind,
    shard: Option<Shard>,
    guard: Guard,
) -> Result<Output<'static>> {
    Ok(Output::claim(path, if shard.is_some() { &Kind::Shard } else { whole }, guard)?)
}

pub fn to(
    output: &Output,
    write: impl FnOnce(&mut dyn Write) -> lexcat_export::Result<()>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, output.create()?);
    write(&mut out).map_err(|error| match error {
        // The output's own error names its file.
        lexcat_export::Error::Write(error) => anyhow::Error::from(error),
        other => other.into(),
    })?;
    let file = out.into_inner().map_err(|failure| failure.into_error())?;
    Ok(file.commit()?)
}

pub fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

pub fn pretty(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}
