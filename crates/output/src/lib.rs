//! Writing outputs whole, and never over a user's work.
//!
//! Every command claims each [`Output`] or [`OutputFolder`] before it starts to work. The claim
//! applies the one rule of what may be replaced: an empty file, or an earlier output of the same
//! [`OutputKind`] that nobody has edited.
//!
//! ```
//! use lexcat_output::{Guard, Output, Purpose, TextKind};
//!
//! static NOTE: TextKind = TextKind::new("a note", Purpose::Results);
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("note.txt");
//! Output::claim(&path, &NOTE, Guard::default())?.write("first")?;
//! Output::claim(&path, &NOTE, Guard::default())?.write("second")?;
//!
//! std::fs::write(&path, "second, corrected")?;
//! assert!(Output::claim(&path, &NOTE, Guard::default()).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
mod error;
mod file;
mod folder;
mod kind;
mod ledger;
mod rule;
mod target;

pub use atomic::{AtomicFile, write_atomically};
pub use error::{Error, Obstacle, Result};
pub use file::{Output, OutputFile};
pub use folder::{FolderWriter, OutputFolder};
pub use kind::{OutputKind, Purpose, TextKind};
pub use ledger::{Ledger, digest_of_file};
pub use rule::{Guard, ensure_distinct, is_replaceable, remove_own};
