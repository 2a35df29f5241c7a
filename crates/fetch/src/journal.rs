//! What a folder's earlier fetches saved. It is only appended to, so that any run can resume.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::Path;

use lexcat_artifact::Digest;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// Hidden, so that ingest passes over it.
const FILE_NAME: &str = ".lexcat-fetch.jsonl";

/// Stands in place of a withdrawn ruling's time of modification.
const WITHDRAWN: &str = "";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    /// A ruling is about to be written with these bytes.
    Saving { ecli: String, blake3: String },
    /// This version of a ruling is in the folder.
    Saved { ecli: String, updated: String },
    /// Everything that this query gave up to this modification time is in the folder.
    Complete { query: String, until: String },
}

/// The journal as it was when the run began, open for more.
pub(crate) struct Journal {
    /// Each ruling's time of modification.
    pub saved: BTreeMap<String, String>,
    /// By query, the time up to which it is complete.
    pub complete: BTreeMap<String, String>,
    /// By ruling, the digest of each version that was written.
    pub digests: HashMap<String, Vec<String>>,
    file: File,
}

impl Journal {
    /// Also makes the folder, and locks it against other fetches.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let cannot_write =
            |source| lexcat_output::Error::CannotWrite { path: path.clone(), source };
        fs::create_dir_all(folder).map_err(cannot_write)?;
        let file = File::options().create(true).append(true).open(&path).map_err(cannot_write)?;
        let locked = file.try_lock();
        // On a file system without locks, the fetch goes on without one.
        if matches!(locked, Err(TryLockError::WouldBlock)) {
            return Err(Error::FolderInUse { folder: folder.to_owned() });
        }
        let mut journal = Self {
            saved: BTreeMap::new(),
            complete: BTreeMap::new(),
            digests: HashMap::new(),
            file,
        };
        let text = fs::read_to_string(&path).unwrap_or_default();
        // A line cut short by a kill only costs one download.
        for line in text.lines().flat_map(serde_json::from_str) {
            journal.replay(line);
        }
        Ok(journal)
    }

    fn replay(&mut self, line: Line) {
        match line {
            Line::Saving { ecli, blake3 } => {
                self.digests.entry(ecli).or_default().push(blake3);
            }
            Line::Saved { ecli, updated } => {
                self.saved.insert(ecli, updated);
            }
            Line::Complete { query, until } => {
                self.complete.insert(query, until);
            }
        }
    }

    /// The ECLIs of the rulings that were saved and not withdrawn.
    pub fn standing(&self) -> impl Iterator<Item = &String> {
        self.saved.iter().filter(|(_, updated)| *updated != WITHDRAWN).map(|(ecli, _)| ecli)
    }

    pub fn note_saving(&self, ecli: &str, xml: &[u8]) -> Result<()> {
        self.append(&Line::Saving { ecli: ecli.into(), blake3: Digest::of(xml).to_string() })
    }

    pub fn note_saved(&self, ecli: &str, updated: &str) -> Result<()> {
        self.append(&Line::Saved { ecli: ecli.into(), updated: updated.into() })
    }

    pub fn note_withdrawn(&self, ecli: &str) -> Result<()> {
        self.note_saved(ecli, WITHDRAWN)
    }

    pub fn note_complete(&self, query: String, until: String) -> Result<()> {
        self.append(&Line::Complete { query, until })
    }

    fn append(&self, line: &Line) -> Result<()> {
        let json = serde_json::to_string(line).expect("a line holds only strings");
        // The first line break ends a line that a kill cut short.
        writeln!(&self.file, "\n{json}").map_err(Error::Journal)
    }
}
