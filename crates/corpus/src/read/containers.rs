//! Finding the files of an input: in folders, in zips and under compression.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use lexcat_artifact::Artifact;

use super::feed::{Feed, JOB_BYTES, Reading};
use super::file_name::FileName;
use super::format::{self, ZipFormat};
use super::formats::{corpus, json, parquet};
use super::stream::{Stream, load_document};
use super::subject_files::SubjectFiles;
use super::walk::{documents_beside_runs, documents_in};
use super::whole_file::WholeFile;
use super::zip::{self, Member, Zip, ZipBytes};
use crate::error::Error;
use crate::limits::{self, Allowance};
use crate::refusal::Refusal;

/// Single documents of a folder in one job.
const JOB_FILES: usize = 64;
/// Most members of the bulk download are tiny, so many go in one job.
const JOB_MEMBERS: usize = 256;
const JOB_MEMBER_BYTES: u64 = 2 * JOB_BYTES as u64;

pub(super) fn read_input(path: &Path, feed: &Feed) -> Reading {
    let mut opener = Opener { feed, zip_depth: 0, may_unpack: Allowance::for_packed(0) };
    if Artifact::is_one(path) {
        corpus::read(path, feed)
    } else if path == "-" {
        opener.stream(&FileName::of_standard_input(), Box::new(io::stdin()), None)
    } else if path.is_dir() {
        opener.folder(path)
    } else {
        opener.file(path, &FileName::of_input(path))
    }
}

/// Standard input, as JSON Lines whatever it holds.
pub(super) fn read_standard_input_by_line(_: &Path, feed: &Feed) -> Reading {
    json::read_each_line(&FileName::of_standard_input().full, io::stdin(), feed)
}

struct Opener<'a> {
    feed: &'a Feed<'a>,
    /// How many zips lie around the file in hand.
    zip_depth: usize,
    /// The bytes that the outermost of them may still unpack to.
    may_unpack: Allowance,
}

impl Opener<'_> {
    fn folder(&mut self, folder: &Path) -> Reading {
        let shown = folder.to_string_lossy();
        let mut waiting = Vec::new();
        let mut waiting_cost = 0;
        let on_run = if self.feed.rules.is_quiet { |_: &Path| {} } else { warn_of_files_in_run };
        let mut subject_files = SubjectFiles::default();
        for path in documents_beside_runs(folder, on_run) {
            let path = path?;
            let relative = &path.to_string_lossy()[shown.len()..];
            let name = FileName::within(&shown, relative.trim_start_matches('/'));
            if subject_files.keep(&name, |text| folder.join(text).is_file(), || load_file(&path)) {
                continue;
            }
            let subjects = subject_files.take(&name);
            if subjects.is_some() || format::is_parsed_whole(&name) {
                let file = WholeFile { name, subjects };
                waiting_cost += file.cost();
                waiting.push((path, file));
            } else {
                self.push_files(std::mem::take(&mut waiting))?;
                self.file(&path, &name)?;
            }
            if waiting_cost >= JOB_FILES {
                waiting_cost = 0;
                self.push_files(std::mem::take(&mut waiting))?;
            }
        }
        self.push_files(waiting)
    }

    fn push_files(&self, files: Vec<(PathBuf, WholeFile)>) -> Reading {
        if files.is_empty() {
            return Ok(());
        }
        self.feed.push(move |rules| {
            let parse = |(path, file): (PathBuf, WholeFile)| file.parse(rules, || load_file(&path));
            files.into_iter().map(parse).collect()
        })
    }

    fn file(&mut self, path: &Path, name: &FileName) -> Reading {
        let cannot_open = |source| Error::CannotOpen { file: name.full.to_string(), source };
        let file = File::open(path).map_err(cannot_open)?;
        let about = file.metadata().map_err(cannot_open)?;
        let signature = zip::signature_of(&file);
        if zip::begins(&signature) {
            return self.zip(name, ZipBytes::of_file(file, about.len()));
        }
        if signature == *parquet::SIGNATURE {
            return parquet::read(&name.full, file, self.feed);
        }
        let size = about.is_file().then_some(about.len());
        self.stream(name, Box::new(file), size)
    }

    /// A pipe has no `size`.
    fn stream(
        &mut self,
        name: &FileName,
        reader: Box<dyn Read + '_>,
        size: Option<u64>,
    ) -> Reading {
        let is_pipe = size.is_none();
        let stream = Stream::new(reader, is_pipe).map_err(Error::reading(&name.full))?;
        let stream = stream.decompressed(size).map_err(Error::reading(&name.full))?;
        if zip::begins(&stream.head) {
            return self.zip(name, ZipBytes::of_bytes(held_in_memory(name, stream, size)?));
        }
        if stream.head.starts_with(parquet::SIGNATURE) {
            let bytes = bytes::Bytes::from(held_in_memory(name, stream, size)?);
            return parquet::read(&name.full, bytes, self.feed);
        }
        format::read_stream(name, stream, is_pipe, self.feed)
    }

    fn zip(&mut self, name: &FileName, bytes: ZipBytes) -> Reading {
        let file = &name.full;
        if self.zip_depth == 0 {
            self.may_unpack = Allowance::for_packed(bytes.size);
        }
        if self.zip_depth >= limits::ARCHIVE_NESTING {
            return Err(Error::ZipTooDeep { file: file.to_string() }.into());
        }
        let zip = match Zip::open(name, bytes) {
            Ok(zip) => zip,
            Err(refusal) => return self.feed.refuse(file, 1, refusal),
        };
        zip.spend(name, &mut self.may_unpack)?;
        if let Some(format) = ZipFormat::of(&zip) {
            return format.read(name, zip, self.feed);
        }
        self.zip_depth += 1;
        self.members(zip.members)?;
        self.zip_depth -= 1;
        Ok(())
    }

    fn members(&mut self, members: Vec<Member>) -> Reading {
        let mut waiting = Vec::new();
        let mut waiting_bytes = 0;
        let is_text = |member: &&Member| member.name.relative().ends_with(".txt");
        let texts: HashSet<String> =
            members.iter().filter(is_text).map(|it| it.name.relative().to_owned()).collect();
        let mut subject_files = SubjectFiles::default();
        for member in members {
            if subject_files.keep(&member.name, |text| texts.contains(text), || member.load()) {
                continue;
            }
            let subjects = subject_files.take(&member.name);
            let is_parsed_whole = subjects.is_some() || format::is_parsed_whole(&member.name);
            let is_job_full = waiting.len() == JOB_MEMBERS || waiting_bytes > JOB_MEMBER_BYTES;
            if !waiting.is_empty() && (is_job_full || !is_parsed_whole) {
                self.push_members(std::mem::take(&mut waiting))?;
                waiting_bytes = 0;
            }
            if is_parsed_whole {
                waiting_bytes += member.stated_bytes();
                waiting.push((WholeFile { name: member.name.clone(), subjects }, member));
                continue;
            }
            match member.open() {
                Ok(reader) => self.stream(&member.name, reader, Some(member.packed_bytes()))?,
                Err(error) => self.feed.refuse(&member.name.full, 1, Refusal::corrupt(error))?,
            }
        }
        self.push_members(waiting)
    }

    fn push_members(&self, members: Vec<(WholeFile, Member)>) -> Reading {
        self.feed.push(move |rules| {
            let parse = |(file, member): (WholeFile, Member)| file.parse(rules, || member.load());
            members.into_iter().map(parse).collect()
        })
    }
}

/// They may be documents that the user meant to be read.
fn warn_of_files_in_run(run: &Path) {
    let mut files = documents_in(run).flatten();
    let Some(first) = files.next() else { return };
    log::warn!(
        "passed over {}, which make uses as OUT, with {} files that are not lexcat's, first {}; move any documents out of it",
        run.display(),
        1 + files.count(),
        first.display()
    );
}

/// Zips and Parquet have their directory at their end.
fn held_in_memory(name: &FileName, stream: Stream, packed: Option<u64>) -> Result<Vec<u8>, Error> {
    // Both hardly shrink when they are packed again, and growing would touch the memory twice.
    let likely = packed
        .map_or(0, |packed| packed.saturating_add(packed / 8))
        .min(limits::INNER_ZIP_BYTES as u64);
    let mut bytes = Vec::with_capacity(likely as usize);
    let mut reader = stream.into_reader().take(limits::INNER_ZIP_BYTES as u64 + 1);
    let size = reader.read_to_end(&mut bytes).map_err(Error::reading(&name.full))?;
    if size > limits::INNER_ZIP_BYTES {
        return Err(Error::InnerZipTooLarge { file: name.full.to_string() });
    }
    Ok(bytes)
}

fn load_file(path: &Path) -> Result<Vec<u8>, Refusal> {
    match File::open(path) {
        Ok(file) => load_document(file),
        Err(error) => Err(Refusal::corrupt(format!("cannot open it: {error}"))),
    }
}
