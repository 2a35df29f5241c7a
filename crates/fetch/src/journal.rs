//! What a folder's earlier fetches saved. It is only appended to, so that any run can resume.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lexcat_artifact::Digest;
use lexcat_output::{OutputKind, digest_of_file};
use serde::{Deserialize, Serialize};

/// Hidden, so that ingest passes over it.
const FILE_NAME: &str = ".lexcat-fetch.jsonl";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    /// A ruling is about to be written with these bytes.
    Saving { ecli: String, blake3: String },
    /// This version of a ruling is in the folder. A withdrawn one has no time.
    Saved { ecli: String, updated: String },
    /// Everything that this query gave up to this modification time is in the folder.
    Complete { query: String, until: String },
}

/// The journal as it was when the run began, open for more.
pub struct Journal {
    /// Each ruling's time of modification.
    pub saved: BTreeMap<String, String>,
    /// By query, the time up to which it is complete.
    pub complete: BTreeMap<String, String>,
    /// By ruling, the digest of each version that was written.
    digests: HashMap<String, Vec<String>>,
    file: File,
}

impl Journal {
    /// Also locks the folder against other fetches.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let open = || {
            fs::create_dir_all(folder)?;
            File::options().create(true).append(true).open(&path)
        };
        let file = open().with_context(|| format!("cannot write {}", path.display()))?;
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "another fetch is using {}; wait for it", folder.display());
        let mut journal = Self {
            saved: BTreeMap::new(),
            complete: BTreeMap::new(),
            digests: HashMap::new(),
            file,
        };
        // A line cut short by a kill only costs one download.
        for line in
            fs::read_to_string(path).unwrap_or_default().lines().flat_map(serde_json::from_str)
        {
            match line {
                Line::Saving { ecli, blake3 } => {
                    journal.digests.entry(ecli).or_default().push(blake3)
                }
                Line::Saved { ecli, updated } => drop(journal.saved.insert(ecli, updated)),
                Line::Complete { query, until } => drop(journal.complete.insert(query, until)),
            }
        }
        Ok(journal)
    }

    fn add(&self, line: &Line) -> Result<()> {
        Ok(writeln!(&self.file, "\n{}", serde_json::to_string(line)?)?)
    }

    pub fn note_saving(&self, ecli: &str, xml: &[u8]) -> Result<()> {
        self.add(&Line::Saving { ecli: ecli.into(), blake3: Digest::of(xml).to_string() })
    }

    pub fn note_saved(&self, ecli: &str, updated: &str) -> Result<()> {
        self.add(&Line::Saved { ecli: ecli.into(), updated: updated.into() })
    }

    pub fn note_complete(&self, query: String, until: String) -> Result<()> {
        self.add(&Line::Complete { query, until })
    }
}

/// The journal knows fetch's own files, so a folder of rulings needs no ledger beside it.
impl OutputKind for Journal {
    fn name(&self) -> &'static str {
        "a fetched ruling"
    }

    fn recognises(&self, path: &Path) -> bool {
        let ecli = path.file_stem().unwrap_or_default().to_string_lossy().replace('_', ":");
        match self.digests.get(&ecli) {
            Some(digests) => digest_of_file(path).is_ok_and(|digest| digests.contains(&digest)),
            // Release 0.1.0 kept no digests.
            None => self.saved.contains_key(&ecli),
        }
    }
}
