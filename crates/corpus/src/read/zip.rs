//! Zips, and zips within zips, read in place. An entry's name is only ever shown, never opened.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use rawzip::{
    CompressionMethod, FileReader, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator,
};

use super::source::{self, Name};
use super::walk::is_clutter;
use super::{Feed, JOB_BYTES, binary, xlsx};
use crate::limits;
use crate::record::Refusal;

type Bytes = Arc<dyn ReaderAt + Send + Sync>;
type Archive = Arc<ZipArchive<Bytes>>;

/// Most entries of the bulk download are tiny, so many go in one job.
const JOB_ENTRIES: usize = 256;

/// A zip with one of these is the inside of one document, not a folder of documents.
const OFFICE_ENTRIES: [&str; 2] = ["[Content_Types].xml", "mimetype"];

pub fn begins(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

/// What the outermost archive may still unpack to, and how deep its reading has gone.
#[derive(Default)]
pub struct Allowance {
    bytes: Cell<u64>,
    depth: Cell<usize>,
}

pub fn read_file(name: &Name, file: File, size: u64, feed: &Feed) -> Result<()> {
    read(name, Arc::new(FileReader::from(file)), size, feed)
}

/// A zip's directory is at its end, so one that cannot be read by position is held in memory.
pub fn read_stream(name: &Name, reader: impl Read, feed: &Feed) -> Result<()> {
    let mut bytes = Vec::new();
    let size = reader.take(limits::INNER_ZIP_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let limit = limits::INNER_ZIP_BYTES;
    ensure!(
        size <= limit,
        "{} is over the limit of {} MiB for a zip in a zip or a pipe; save it as a file",
        name.full,
        limit >> 20
    );
    read(name, Arc::new(bytes), size as u64, feed)
}

struct Entry {
    name: Name,
    position: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

fn read(name: &Name, bytes: Bytes, size: u64, feed: &Feed) -> Result<()> {
    let (file, Allowance { bytes: allowed, depth }) = (&name.full, &feed.allowance);
    if depth.get() == 0 {
        allowed.set(limits::unpacked_bytes(size));
    }
    ensure!(
        depth.get() < limits::ARCHIVE_NESTING,
        "{file} lies deeper than the limit of {} zips in zips; unpack the outer ones",
        limits::ARCHIVE_NESTING
    );
    let (archive, entries) = match directory(name, bytes.clone(), size) {
        Ok(found) => found,
        Err(error) => {
            return feed.refuse(
                file,
                1,
                Refusal::corrupt(format!("the zip is cut off or damaged ({error}); get it again")),
            );
        }
    };
    // No entry is read past its stated size, so the sum of those bounds the work.
    let stated = entries
        .iter()
        .fold(0, |sum: u64, entry| sum.saturating_add(entry.position.uncompressed_size_hint()));
    allowed.set(
        allowed
            .get()
            .checked_sub(stated)
            .ok_or_else(|| anyhow!("{file}: {}", limits::expands_too_far()))?,
    );

    if entries.iter().any(|entry| entry.name.relative() == "xl/workbook.xml") {
        // The workbook reader trusts stated sizes, so they are proved first.
        for entry in &entries {
            let proved =
                entry.open(&archive).and_then(|mut reader| io::copy(&mut reader, &mut io::sink()));
            proved.map_err(|error| {
                anyhow!("{} is damaged ({error}); save the workbook again", entry.name.full)
            })?;
        }
        let mut whole = vec![0; size as usize];
        bytes.read_exact_at(&mut whole, 0)?;
        return xlsx::read(file, Cursor::new(whole), feed);
    }
    if entries.iter().any(|entry| OFFICE_ENTRIES.contains(&entry.name.relative())) {
        return feed.refuse(file, 1, binary::refusal("an Office or OpenDocument file"));
    }
    depth.set(depth.get() + 1);
    read_entries(&archive, entries, feed)?;
    depth.set(depth.get() - 1);
    Ok(())
}

fn directory(name: &Name, bytes: Bytes, size: u64) -> Result<(Archive, Vec<Entry>), rawzip::Error> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let archive =
        ZipLocator::new().locate_in_reader(bytes, &mut buffer, size).map_err(|(_, error)| error)?;
    let (mut records, mut entries) = (archive.entries(&mut buffer), Vec::new());
    while let Some(record) = records.next_entry()? {
        // Windows writes names in its old console code page, which is 850 in Western Europe.
        let in_850 = |name: &[u8]| {
            oem_cp::decode_string_complete_table(name, &oem_cp::code_table::DECODING_TABLE_CP850)
        };
        let name_bytes = record.file_path();
        let path = str::from_utf8(name_bytes.as_ref())
            .map_or_else(|_| in_850(name_bytes.as_ref()), str::to_owned)
            .replace('\\', "/");
        let is_hidden =
            path.split('/').any(|part| is_clutter(part.as_bytes()) && part != "." && part != "..");
        if !record.is_dir() && !is_hidden {
            entries.push(Entry {
                name: Name::new(&name.full, &path),
                position: record.wayfinder(),
                method: record.compression_method(),
                is_encrypted: record.flags().is_encrypted(),
            });
        }
    }
    entries.sort_by(|a, b| a.name.full.cmp(&b.name.full));
    Ok((Arc::new(archive), entries))
}

fn read_entries(archive: &Archive, entries: Vec<Entry>, feed: &Feed) -> Result<()> {
    let flush = |entries: Vec<Entry>| {
        let archive = archive.clone();
        feed.push(move |rules| {
            entries.iter().map(|entry| entry.name.parse(rules, || entry.load(&archive))).collect()
        })
    };
    let (mut waiting, mut bytes) = (Vec::new(), 0);
    for entry in entries {
        let is_whole = entry.name.is_read_whole();
        if !waiting.is_empty()
            && (!is_whole || waiting.len() == JOB_ENTRIES || bytes > 2 * JOB_BYTES as u64)
        {
            flush(std::mem::take(&mut waiting))?;
            bytes = 0;
        }
        if is_whole {
            bytes += entry.position.uncompressed_size_hint();
            waiting.push(entry);
            continue;
        }
        match entry.open(archive) {
            Ok(reader) => source::stream(
                &entry.name,
                reader,
                Some(entry.position.compressed_size_hint()),
                feed,
            )?,
            Err(error) => feed.refuse(&entry.name.full, 1, Refusal::corrupt(error))?,
        }
    }
    flush(waiting)
}

impl Entry {
    fn open<'a>(&self, archive: &'a Archive) -> io::Result<Box<dyn Read + 'a>> {
        let entry = archive.get_entry(self.position).map_err(io::Error::other)?;
        let buffer = self.position.compressed_size_hint().clamp(1, 64 << 10) as usize;
        let unpacked: Box<dyn Read> = match self.method {
            _ if self.is_encrypted => {
                return Err(io::Error::other("it is encrypted; zip it again without a password"));
            }
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(
                BufReader::with_capacity(buffer, entry.reader()),
            )),
            _ => {
                return Err(io::Error::other(
                    "it is not compressed with deflate; unpack the zip first",
                ));
            }
        };
        Ok(Box::new(entry.verifying_reader(
            unpacked.take(self.position.uncompressed_size_hint().saturating_add(1)),
        )))
    }

    fn load(&self, archive: &Archive) -> Result<Vec<u8>, Refusal> {
        if self.position.uncompressed_size_hint() > limits::DOCUMENT_BYTES as u64 {
            return Err(Refusal::too_large());
        }
        source::load(self.open(archive).map_err(Refusal::corrupt)?)
    }
}
