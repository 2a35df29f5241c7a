//! Why a folder was not brought up to date.

use std::io;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("--from is later than --to")]
    BackwardDates,
    #[error("the service does not know '{name}'; its list {list} begins {}", examples.join(", "))]
    UnknownName { name: String, list: &'static str, examples: Vec<String> },

    #[error("{url}: {fault}; check --service")]
    BadAddress { url: String, fault: String },
    #[error(
        "{url} refused the request with status {status}: {explanation:?}; check the dates, law areas and courts"
    )]
    Refused { url: String, status: u16, explanation: String },
    #[error(
        "{url} failed {attempts} times, last with {failure}; what was fetched is kept, so run the same command later"
    )]
    Unavailable { url: String, attempts: u32, failure: String },
    #[error(
        "{url}: {fault}; if a proxy signs the connection, add its certificate to the system's, or name its file in SSL_CERT_FILE"
    )]
    Untrusted { url: String, fault: String },
    #[error("the service has no search at this address; check --service")]
    NoSearch,
    #[error("the service has no list {list}; give URIs in place of names")]
    NoValueList { list: &'static str },
    #[error("the service's answer is not a page of search results; try again later")]
    NotAPage,
    #[error("the service's answer is not a value list; try again later")]
    NotAValueList { source: Box<dyn std::error::Error + Send + Sync> },
    #[error("the service listed {listed:?}, which is not an ECLI; check --service")]
    NotAnEcli { listed: String },

    #[error("another fetch is using {}; wait for it", folder.display())]
    FolderInUse { folder: PathBuf },
    #[error(
        "{files} files would have been replaced or removed, and were kept; move them away, or give --force"
    )]
    FilesKept { files: usize },
    #[error(
        "a shortfall of {shortfall}: the service announced {announced} rulings, listed {listed} and gave no document for {}; the others are saved, so run the same command later",
        count_and_examples(missing)
    )]
    Shortfall { shortfall: usize, announced: usize, listed: usize, missing: Vec<String> },
    /// A line could not be added to the journal, which is never a pipe.
    #[error(transparent)]
    Journal(io::Error),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
}

impl Error {
    pub fn is_wrong_call(&self) -> bool {
        match self {
            Self::BackwardDates => true,
            Self::Output(error) => error.is_wrong_call(),
            _ => false,
        }
    }
}

fn count_and_examples(eclis: &[String]) -> String {
    /// Enough to look some up by hand.
    const EXAMPLES: usize = 5;
    let examples: String = eclis.iter().take(EXAMPLES).map(|ecli| format!(" {ecli}")).collect();
    format!("{}{}{examples}", eclis.len(), if eclis.is_empty() { "" } else { ":" })
}
