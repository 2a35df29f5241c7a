//! Text files that hold no documents, such as recipes, word lists and taggers' output.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::stream::Stream;
use crate::error::{Error, Result};

/// A text file of any size, compressed or not, in any encoding, as UTF-8.
pub fn open_text(path: &Path) -> Result<impl BufRead + use<>> {
    let stream = open_stream(path).map_err(Error::opening(path))?;
    Ok(BufReader::new(stream.into_reader()))
}

fn open_stream(path: &Path) -> io::Result<Stream<'static>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Stream::new(Box::new(file), false)?.decompressed(Some(size))?.into_utf8(None)
}

/// As [`open_text`], for a small file that is wanted whole.
pub fn read_text(path: &Path) -> Result<String> {
    io::read_to_string(open_text(path)?)
        .map_err(|source| Error::UnreadableText { file: path.display().to_string(), source })
}
