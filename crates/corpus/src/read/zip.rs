//! Zips, read in place. A member's name is only ever shown, never opened.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use flate2::bufread::DeflateDecoder;
use oem_cp::code_table::DECODING_TABLE_CP850;
use rawzip::{
    CompressionMethod, FileReader, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator,
};

use super::file_name::FileName;
use super::stream::load_document;
use super::walk::is_clutter;
use crate::error::Error;
use crate::limits::{self, Allowance};
use crate::refusal::Refusal;

type SharedReader = Arc<dyn ReaderAt + Send + Sync>;

const SIGNATURE_BYTES: usize = 4;
/// A smaller member gets a smaller buffer: there may be millions.
const LARGEST_BUFFER: u64 = 64 << 10;

/// Zeros for a file that is too short, and for a pipe, which can be read only once.
pub(super) fn signature_of(file: &File) -> [u8; SIGNATURE_BYTES] {
    let mut start = [0; SIGNATURE_BYTES];
    FileExt::read_exact_at(file, &mut start, 0).map_or(Default::default(), |()| start)
}

/// Whether the bytes begin a zip, or are an empty one.
pub(super) fn begins(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

/// Bytes that can be read by position, as a zip needs: its directory is at its end.
pub(super) struct ZipBytes {
    reader: SharedReader,
    pub size: u64,
}

impl ZipBytes {
    pub fn of_file(file: File, size: u64) -> Self {
        Self { reader: Arc::new(FileReader::from(file)), size }
    }

    pub fn of_bytes(bytes: Vec<u8>) -> Self {
        Self { size: bytes.len() as u64, reader: Arc::new(bytes) }
    }
}

pub(super) struct Zip {
    bytes: ZipBytes,
    /// Its files but the hidden ones, sorted by name.
    pub members: Vec<Member>,
}

impl Zip {
    pub fn open(name: &FileName, bytes: ZipBytes) -> Result<Self, Refusal> {
        match list_members(name, &bytes) {
            Ok(members) => Ok(Self { bytes, members }),
            Err(error) => Err(Refusal::corrupt(format!(
                "the zip is cut off or damaged ({error}); get it again"
            ))),
        }
    }

    pub fn has_member(&self, path: &str) -> bool {
        self.member(path).is_some()
    }

    pub fn member(&self, path: &str) -> Option<&Member> {
        let at = self.members.binary_search_by(|member| member.name.relative().cmp(path)).ok()?;
        Some(&self.members[at])
    }

    /// What its directory says that it unpacks to.
    pub fn stated_bytes(&self) -> u64 {
        self.members.iter().map(Member::stated_bytes).fold(0, u64::saturating_add)
    }

    /// No member is read past its stated size, so the sum of those bounds the work.
    pub fn spend(&self, name: &FileName, may_unpack: &mut Allowance) -> Result<(), Error> {
        let too_far = |_| Error::ZipExpandsTooFar { file: name.full.to_string() };
        may_unpack.spend(self.stated_bytes()).map_err(too_far)
    }

    /// The zip itself, still packed.
    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        let mut whole = vec![0; self.bytes.size as usize];
        self.bytes.reader.read_exact_at(&mut whole, 0)?;
        Ok(whole)
    }
}

fn list_members(name: &FileName, bytes: &ZipBytes) -> Result<Vec<Member>, rawzip::Error> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let located = ZipLocator::new().locate_in_reader(bytes.reader.clone(), &mut buffer, bytes.size);
    let archive = Arc::new(located.map_err(|(_reader, error)| error)?);
    let mut directory = archive.entries(&mut buffer);
    let mut members = Vec::new();
    while let Some(listed) = directory.next_entry()? {
        let path = member_path(listed.file_path().as_ref());
        if listed.is_dir() || is_hidden(&path) {
            continue;
        }
        members.push(Member {
            name: FileName::within(&name.full, &path),
            archive: archive.clone(),
            position: listed.wayfinder(),
            method: listed.compression_method(),
            is_encrypted: listed.flags().is_encrypted(),
        });
    }
    members.sort_by(|a, b| a.name.full.cmp(&b.name.full));
    Ok(members)
}

/// Windows writes names in its old console code page, which is 850 in Western Europe.
fn member_path(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(path) => path.replace('\\', "/"),
        Err(_) => {
            oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP850).replace('\\', "/")
        }
    }
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| is_clutter(part.as_bytes()) && part != "." && part != "..")
}

/// A file in a zip. Any thread can read it.
pub(super) struct Member {
    pub name: FileName,
    archive: Arc<ZipArchive<SharedReader>>,
    position: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

impl Member {
    pub fn stated_bytes(&self) -> u64 {
        self.position.uncompressed_size_hint()
    }

    pub fn packed_bytes(&self) -> u64 {
        self.position.compressed_size_hint()
    }

    /// The reader fails if the size or the checksum is not as stated.
    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        let entry = self.archive.get_entry(self.position).map_err(io::Error::other)?;
        if self.is_encrypted {
            return Err(io::Error::other("it is encrypted; zip it again without a password"));
        }
        let unpacked: Box<dyn Read> = match self.method {
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => {
                let buffer = self.packed_bytes().clamp(1, LARGEST_BUFFER) as usize;
                Box::new(DeflateDecoder::new(BufReader::with_capacity(buffer, entry.reader())))
            }
            _ => {
                return Err(io::Error::other(
                    "it is not compressed with deflate; unpack the zip first",
                ));
            }
        };
        // One byte more is enough to show that the stated size is wrong.
        let bounded = unpacked.take(self.stated_bytes().saturating_add(1));
        Ok(Box::new(entry.verifying_reader(bounded)))
    }

    /// Its bytes, as one document.
    pub fn load(&self) -> Result<Vec<u8>, Refusal> {
        if self.stated_bytes() > limits::DOCUMENT_BYTES as u64 {
            return Err(Refusal::too_large());
        }
        load_document(self.open().map_err(Refusal::corrupt)?)
    }
}
