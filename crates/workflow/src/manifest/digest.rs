//! The digests by which a manifest knows files and folders.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use lexcat_artifact::Digest;
use lexcat_corpus::documents_in;
use rayon::prelude::*;

use crate::error::{Error, Result};

/// Large enough for BLAKE3's widest SIMD, and small enough to stay in the cache.
const READ_BYTES: usize = 256 << 10;

/// Of a file's bytes, or of a folder's names and the digests of its files.
pub fn digest_of(path: &Path) -> Result<String> {
    if path.is_dir() {
        return Ok(digest_of_folder(path)?.to_string());
    }
    Ok(hash_file(path, &mut new_buffer())?.to_string())
}

fn digest_of_folder(folder: &Path) -> Result<Digest> {
    let files: Vec<PathBuf> = documents_in(folder).collect::<lexcat_corpus::Result<_>>()?;
    // Small files are many, so they share a buffer.
    let lines = files.par_iter().map_init(new_buffer, |buffer, file| line_of(file, folder, buffer));
    let lines: Vec<Vec<u8>> = lines.collect::<Result<_>>()?;
    Ok(Digest::of(&lines.concat()))
}

/// A file's name within the folder, a zero byte, and its hash.
fn line_of(file: &Path, folder: &Path, buffer: &mut [u8]) -> Result<Vec<u8>> {
    let name = file.strip_prefix(folder).expect("the file was found in this folder");
    let hash = hash_file(file, buffer)?;
    Ok([name.as_os_str().as_encoded_bytes(), &[0], hash.as_bytes()].concat())
}

fn new_buffer() -> Vec<u8> {
    vec![0; READ_BYTES]
}

fn hash_file(path: &Path, buffer: &mut [u8]) -> Result<blake3::Hash> {
    let hash = File::open(path).and_then(|file| hash_to_end(file, buffer));
    hash.map_err(Error::reading(path))
}

fn hash_to_end(mut file: File, buffer: &mut [u8]) -> io::Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    loop {
        let count = file.read(buffer)?;
        if count == 0 {
            return Ok(hasher.finalize());
        }
        hasher.update(&buffer[..count]);
    }
}
