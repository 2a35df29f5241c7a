//! One output file, from its claim to its commit.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::atomic::AtomicFile;
use crate::error::{Error, Result};
use crate::kind::OutputKind;
use crate::ledger::{Ledger, LedgerUpdate, Receipt};
use crate::rule::{Guard, ledger_for};
use crate::target::{Target, folder_of, name_of};

/// A path that may be written: a file, a link to one, a pipe, or `-` for standard output.
#[derive(Clone)]
pub struct Output<'a> {
    path: PathBuf,
    target: Target,
    kind: &'a dyn OutputKind,
    force: bool,
}

impl<'a> Output<'a> {
    /// Fails if the path holds something that must not be replaced. It writes nothing yet.
    pub fn claim(path: &Path, kind: &'a dyn OutputKind, guard: Guard) -> Result<Self> {
        let target = Target::of(path).map_err(Error::writing(path))?;
        if let Target::File(file) = &target {
            guard.check(path, file, kind, &ledger_for(file, kind))?;
        }
        Ok(Self { path: path.to_owned(), target, kind, force: guard.force })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe or a terminal, beside which no other file can lie.
    pub fn is_stream(&self) -> bool {
        matches!(self.target, Target::Stream(_))
    }

    pub fn create(&self) -> Result<OutputFile<'a>> {
        let sink = match &self.target {
            Target::File(_) => Sink::File(AtomicFile::create(&self.path)?),
            Target::Stream(stream) => {
                Sink::Stream(stream.open().map_err(Error::writing(&self.path))?)
            }
        };
        Ok(OutputFile { output: self.clone(), sink, hasher: blake3::Hasher::new() })
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        let mut file = self.create()?;
        file.write_all(contents.as_ref()).map_err(Error::of_failed_write(&self.path))?;
        file.commit()
    }

    /// Commits a file that was written for this path, of a kind that is known by its contents.
    pub fn commit(&self, written: AtomicFile) -> Result<()> {
        written.flush_to_disk()?;
        self.check_again(&Ledger::default())?;
        written.rename()
    }

    /// Someone may have edited the earlier output while this one was being made.
    fn check_again(&self, ledger: &Ledger) -> Result<()> {
        let Target::File(file) = &self.target else { return Ok(()) };
        Guard { force: self.force, inputs: &[] }.check(&self.path, file, self.kind, ledger)
    }
}

/// An output that is being written. A file appears only on [`commit`](Self::commit).
pub struct OutputFile<'a> {
    output: Output<'a>,
    sink: Sink,
    hasher: blake3::Hasher,
}

enum Sink {
    File(AtomicFile),
    Stream(File),
}

impl OutputFile<'_> {
    pub fn commit(self) -> Result<()> {
        let output = self.output;
        let Sink::File(written) = self.sink else { return Ok(()) };
        let Target::File(file) = &output.target else { return Ok(()) };
        let Some(receipt) = Receipt::new(name_of(file), output.kind, self.hasher.finalize()) else {
            return output.commit(written);
        };
        written.flush_to_disk()?;
        let mut update = LedgerUpdate::begin(folder_of(file));
        output.check_again(&update.ledger)?;
        update.announce(&receipt);
        written.rename()?;
        update.confirm(receipt);
        update.finish();
        Ok(())
    }
}

impl Write for OutputFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.write(bytes),
            Sink::File(file) => {
                let count = file.write(bytes)?;
                if self.output.kind.purpose().is_some() {
                    self.hasher.update(&bytes[..count]);
                }
                Ok(count)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
