//! What a file is called, wherever it was found.

use std::path::Path;
use std::sync::Arc;

/// A file's name in messages, and its path below the folder or zip that it was found in.
#[derive(Clone)]
pub(super) struct FileName {
    pub full: Arc<str>,
    relative_start: usize,
}

impl FileName {
    pub fn of_standard_input() -> Self {
        Self { full: "stdin".into(), relative_start: 0 }
    }

    /// Of a file that is itself an input. The folders in its path are no labels.
    pub fn of_input(path: &Path) -> Self {
        let full: Arc<str> = path.to_string_lossy().into();
        let relative_start = full.rfind('/').map_or(0, |slash| slash + 1);
        Self { full, relative_start }
    }

    pub fn within(container: &str, relative: &str) -> Self {
        let full = format!("{}/{relative}", container.trim_end_matches('/'));
        Self { relative_start: full.len() - relative.len(), full: full.into() }
    }

    pub fn relative(&self) -> &str {
        &self.full[self.relative_start..]
    }

    /// The relative name that it has once it is decompressed.
    pub fn decompressed(&self) -> &str {
        without_compression(self.relative())
    }
}

pub(crate) fn without_compression(name: &str) -> &str {
    name.trim_end_matches(".gz").trim_end_matches(".zst")
}
