//! Telling what an input is, and sending it to its reader.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use encoding_rs::Encoding;

use super::decode::{self, Stream};
use super::{
    Feed, JOB_FILES, Rules, binary, delimited, documents_in, html, json, lines, rechtspraak, table,
    zip,
};
use crate::record::{Origin, Refusal};
use crate::{Outcome, Record, SetAsideReason, limits};

/// What a file's name says of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Markup,
    Text,
    Table,
    /// Many records in some other form, or anything compressed.
    Collection,
    Other,
}

impl Named {
    pub fn of(name: &str) -> Self {
        let ending = |name: &str| {
            name.rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_ascii_lowercase())
        };
        match ending(name).as_str() {
            "xml" | "html" | "htm" | "xhtml" => Self::Markup,
            "txt" => Self::Text,
            "csv" | "tsv" | "tab" => Self::Table,
            "json" | "jsonl" | "ndjson" | "zip" | "xlsx" | "xlsm" | "gz" | "zst" | "ft" => {
                Self::Collection
            }
            // These are opened only to be refused by name: one may be a month's corrections.
            "xls" | "xlsb" | "ods" => Self::Collection,
            _ => Self::Other,
        }
    }
}

pub fn is_one_document(path: &Path) -> bool {
    Named::of(&path.to_string_lossy()) == Named::Markup
}

/// A file's name in messages, and its path below the folder or zip that it was found in.
#[derive(Clone)]
pub struct Name {
    pub full: Arc<str>,
    below: usize,
}

impl Name {
    pub fn new(container: &str, relative: &str) -> Self {
        let full = if container.is_empty() {
            relative.into()
        } else {
            format!("{}/{relative}", container.trim_end_matches('/'))
        };
        Self { below: full.len() - relative.len(), full: full.into() }
    }

    pub fn relative(&self) -> &str {
        &self.full[self.below..]
    }

    fn without_compression(&self) -> &str {
        self.relative().trim_end_matches(".gz").trim_end_matches(".zst")
    }

    /// Whether a file found in a folder or zip is parsed whole by a worker, not streamed. Text files
    /// outside a label's folder may hold a table or fastText lines.
    pub fn is_read_whole(&self) -> bool {
        match Named::of(self.relative()) {
            Named::Markup | Named::Other => true,
            Named::Text => self.relative().contains('/'),
            Named::Table | Named::Collection => false,
        }
    }

    /// Parses a file for which [`Self::is_read_whole`] holds.
    pub fn parse(&self, rules: &Rules, load: impl FnOnce() -> Result<Vec<u8>, Refusal>) -> Outcome {
        let record = match Named::of(self.relative()) {
            Named::Other => Err(Refusal::new(
                SetAsideReason::OtherFile,
                "its name is not that of a format that lexcat reads",
            )),
            _ => load().and_then(|bytes| document(self, &bytes, rules.encoding, rules)),
        };
        Outcome::new(&self.full, 1, record)
    }
}

pub fn input(path: &Path, feed: &Feed) -> Result<()> {
    let shown = path.to_string_lossy();
    if path == "-" {
        return stream(&Name::new("", "stdin"), Box::new(io::stdin()), None, feed);
    }
    if !path.is_dir() {
        let name =
            Name { below: shown.rfind('/').map_or(0, |slash| slash + 1), full: shown.into() };
        return file(path, &name, feed);
    }
    let mut waiting = Vec::new();
    let flush = |files: Vec<(PathBuf, Name)>| match files.is_empty() {
        true => Ok(()),
        false => feed.push(move |rules| {
            files.iter().map(|(path, name)| name.parse(rules, || load_file(path))).collect()
        }),
    };
    for found in documents_in(path) {
        let found = found?;
        let name =
            Name::new(&shown, found.to_string_lossy()[shown.len()..].trim_start_matches('/'));
        if !name.is_read_whole() {
            flush(std::mem::take(&mut waiting))?;
            file(&found, &name, feed)?;
        } else {
            waiting.push((found, name));
            if waiting.len() == JOB_FILES {
                flush(std::mem::take(&mut waiting))?;
            }
        }
    }
    flush(waiting)
}

fn load_file(path: &Path) -> Result<Vec<u8>, Refusal> {
    load(File::open(path).map_err(|error| Refusal::corrupt(format!("cannot open it: {error}")))?)
}

/// Reads one document's bytes, up to the limit.
pub fn load(reader: impl Read) -> Result<Vec<u8>, Refusal> {
    // Room for most rulings saves asking the system for each file's size.
    let mut bytes = Vec::with_capacity(64 << 10);
    let read = reader.take(limits::DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes);
    match read.map_err(|error| Refusal::corrupt(format!("cannot read it: {error}")))? {
        size if size > limits::DOCUMENT_BYTES => Err(Refusal::too_large()),
        _ => Ok(bytes),
    }
}

fn file(path: &Path, name: &Name, feed: &Feed) -> Result<()> {
    let file = File::open(path).with_context(|| format!("cannot open {}", name.full))?;
    let about = file.metadata()?;
    let mut magic = [0; 4];
    if std::os::unix::fs::FileExt::read_exact_at(&file, &mut magic, 0).is_ok()
        && zip::begins(&magic)
    {
        return zip::read_file(name, file, about.len(), feed);
    }
    stream(name, Box::new(file), about.is_file().then_some(about.len()), feed)
}

/// Reads a file in any format. A pipe has no `size`.
pub fn stream(
    name: &Name,
    reader: Box<dyn Read + '_>,
    size: Option<u64>,
    feed: &Feed,
) -> Result<()> {
    // The records after a break in a stream cannot be counted, so the break is an error.
    by_content(name, reader, size, feed).map_err(|error| match error.downcast::<io::Error>() {
        Ok(error) => anyhow::anyhow!("cannot read {} to its end: {error}", name.full),
        Err(error) => error,
    })
}

fn by_content(
    name: &Name,
    reader: Box<dyn Read + '_>,
    size: Option<u64>,
    feed: &Feed,
) -> Result<()> {
    let stream = Stream::new(reader, size.is_none())?.decompressed(size)?;
    let named = Named::of(name.without_compression());
    let whole = |stream: Stream, encoding| {
        let (name, bytes) = (name.clone(), load(stream.into_reader()));
        feed.push(move |rules| {
            vec![Outcome::new(
                &name.full,
                1,
                bytes.and_then(|bytes| document(&name, &bytes, encoding, rules)),
            )]
        })
    };
    if zip::begins(&stream.head) {
        return zip::read_stream(name, stream.into_reader(), feed);
    }
    if let Err(refusal) = binary::check(&stream.head, feed.rules.encoding) {
        return feed.refuse(&name.full, 1, refusal);
    }
    if named == Named::Markup
        || stream.head.trim_ascii().is_empty()
        || (named != Named::Table && is_markup(&stream.head))
    {
        return whole(stream, feed.rules.encoding);
    }
    let stream = stream.into_utf8(feed.rules.encoding)?;
    let head = stream.head.trim_ascii_start();
    let is_json = name.without_compression().to_ascii_lowercase().contains("json")
        && named == Named::Collection;
    if json::spans_lines(head) {
        json::read_values(&name.full, stream, feed)
    } else if (is_json || head.starts_with(b"{")) && named != Named::Table {
        lines::read(&name.full, stream, json::parse, feed)
    } else if named != Named::Table && lines::is_fasttext(head) {
        lines::read(&name.full, stream, lines::parse_fasttext, feed)
    } else if let Some(layout) =
        delimited::Layout::find(&stream.head, feed.rules, named == Named::Table)
    {
        delimited::read(&name.full, stream, layout, feed)
    } else if (named == Named::Text || !name.relative().contains('.') || size.is_none())
        && !head.contains(&0)
    {
        // A wide encoding was undone above, and must not be undone twice.
        whole(stream, feed.rules.encoding.filter(|chosen| chosen.is_ascii_compatible()))
    } else {
        feed.refuse(&name.full, 1, table::no_header(&stream.head, &feed.rules.fields))
    }
}

fn is_markup(head: &[u8]) -> bool {
    head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start().starts_with(b"<")
}

/// Parses a file that holds one document.
fn document(
    name: &Name,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    rules: &Rules,
) -> Result<Record, Refusal> {
    let named = Named::of(name.without_compression());
    let is_markup = named == Named::Markup || (named != Named::Text && is_markup(bytes));
    if !is_markup {
        binary::check(bytes, encoding)?;
    }
    let text = decode::document(bytes, encoding, is_markup)?;
    if text.trim().is_empty() {
        return Err(Refusal::new(SetAsideReason::Empty, "the file is empty"));
    }
    if !is_markup && lines::is_fasttext(text.as_bytes()) {
        return Err(Refusal::corrupt(
            "it holds fastText lines, and lies in a label's folder; name the file itself as an input",
        ));
    }
    let record = if !is_markup {
        let label = name.relative().rsplit('/').nth(1);
        Record {
            id: name.without_compression().trim_end_matches(".txt").to_owned(),
            text: super::text::unix_lines(text.trim().to_owned()),
            labels: label.map(|label| vec![label.to_owned()]),
            origin: if label.is_some() { Origin::LabelFolder } else { Origin::Document },
            ..Record::default()
        }
    } else if html::is_page(&text) {
        html::parse(&text, rules)?
    } else {
        rechtspraak::parse(&text, rules.settings)?
    };
    record.with_text()
}
