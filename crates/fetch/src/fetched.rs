//! What became of the rulings that a query matched.

use std::path::PathBuf;

use crate::error::{Error, Result};

#[derive(Debug, Default, PartialEq)]
pub struct Fetched {
    /// How many rulings match, by the service's own count.
    pub announced: usize,
    /// How many of those stood on its pages.
    pub listed: usize,
    pub downloaded: usize,
    pub unchanged: usize,
    pub removed: usize,
    /// Listed, but the service gave no document.
    pub missing: Vec<String>,
    /// Files that are not as fetch saved them, and so were neither replaced nor removed.
    pub kept: Vec<PathBuf>,
}

impl Fetched {
    /// How many of the announced rulings are not accounted for.
    pub fn shortfall(&self) -> usize {
        self.announced.saturating_sub(self.listed) + self.missing.len()
    }

    /// Fails unless the folder holds every ruling as the service has it.
    pub fn check(&self) -> Result<()> {
        if !self.kept.is_empty() {
            return Err(Error::FilesKept { files: self.kept.len() });
        }
        if self.shortfall() > 0 {
            return Err(Error::Shortfall {
                shortfall: self.shortfall(),
                announced: self.announced,
                listed: self.listed,
                missing: self.missing.clone(),
            });
        }
        Ok(())
    }

    pub(crate) fn log(&self) {
        let Self { announced, downloaded, unchanged, removed, .. } = self;
        log::info!(
            "of {announced} rulings announced, {downloaded} were downloaded, {unchanged} were unchanged and {removed} were withdrawn and removed"
        );
        for file in &self.kept {
            log::warn!("kept {}, which is not as fetch saved it", file.display());
        }
    }
}
