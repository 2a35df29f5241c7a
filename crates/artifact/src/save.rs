//! Giving an artifact a name on disk.

use std::io::Write;
use std::path::Path;

use lexcat_output::{Error as OutputError, Guard, Output};

use crate::artifact::Artifact;
use crate::error::Result;
use crate::kind::Kind;

const COPIED_BYTES: u64 = 1 << 20;

/// What can be saved as an artifact, and opened again by any later release.
pub trait Save {
    fn kind(&self) -> Kind;

    /// Saves to an output that was claimed before the work began.
    fn save_to(&self, output: &Output) -> Result<()>;

    /// Saves whole or not at all. Only an empty file or an artifact of the same kind is replaced.
    fn save(&self, path: impl AsRef<Path>) -> Result<()>
    where
        Self: Sized,
    {
        let kind = self.kind();
        self.save_to(&Output::claim(path.as_ref(), &kind, Guard::default())?)
    }
}

impl Save for Artifact {
    fn kind(&self) -> Kind {
        self.kind
    }

    fn save_to(&self, output: &Output) -> Result<()> {
        if let Some(file) = self.source.take_file_for(output) {
            return Ok(output.commit(file)?);
        }
        let mut file = output.create()?;
        self.write_to(&mut file, output.path())?;
        Ok(file.commit()?)
    }
}

impl Artifact {
    /// Copies all its bytes. `path` names `file` in an error.
    pub fn write_to(&self, file: &mut impl Write, path: &Path) -> Result<()> {
        let mut buffer = Vec::new();
        for offset in (0..self.bytes).step_by(COPIED_BYTES as usize) {
            buffer.resize(COPIED_BYTES.min(self.bytes - offset) as usize, 0);
            self.read_at(&mut buffer, offset)?;
            file.write_all(&buffer).map_err(OutputError::of_failed_write(path))?;
        }
        Ok(())
    }
}
