//! What an output's path leads to.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Clone, PartialEq)]
pub(crate) enum Target {
    /// A regular file, or the place for one, behind all symbolic links.
    File(PathBuf),
    Stream(Stream),
}

/// What is written to, and never replaced.
#[derive(Clone, PartialEq)]
pub(crate) enum Stream {
    StandardOutput,
    StandardError,
    /// A pipe, a terminal, `/dev/null` or another open descriptor.
    Other(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == "-" {
            return Ok(Self::Stream(Stream::StandardOutput));
        }
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if let Some(stream) = descriptor(&path) {
                return Ok(Self::Stream(stream));
            }
            match fs::read_link(&path) {
                Ok(next) => path = folder_of(&path).join(next),
                Err(_) => return Self::of_resolved(path),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }

    fn of_resolved(path: PathBuf) -> io::Result<Self> {
        let found = match fs::metadata(&path) {
            Ok(about) => about.file_type(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::File(path)),
            Err(error) => return Err(error),
        };
        if found.is_file() {
            Ok(Self::File(path))
        } else if found.is_fifo() || found.is_char_device() {
            Ok(Self::Stream(Stream::Other(path)))
        } else if found.is_dir() {
            Err(io::Error::other("it is a folder; name a file"))
        } else {
            Err(io::Error::other("it is not a regular file"))
        }
    }
}

/// `/dev/stdout` leads on to the file that the shell opened, which is not ours to replace.
fn descriptor(path: &Path) -> Option<Stream> {
    let number: u32 = path.file_name()?.to_str()?.parse().ok()?;
    let folder = folder_of(path).canonicalize().ok()?;
    let lists_descriptors =
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"));
    lists_descriptors.then(|| match number {
        1 => Stream::StandardOutput,
        2 => Stream::StandardError,
        _ => Stream::Other(path.to_owned()),
    })
}

impl Stream {
    pub fn open(&self) -> io::Result<File> {
        match self {
            Self::StandardOutput => Ok(io::stdout().as_fd().try_clone_to_owned()?.into()),
            Self::StandardError => Ok(io::stderr().as_fd().try_clone_to_owned()?.into()),
            Self::Other(path) => File::options().append(true).open(path),
        }
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
