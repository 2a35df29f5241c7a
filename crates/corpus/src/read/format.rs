//! Telling a file's format, and sending it to its reader.
//!
//! This is the one place that names the input formats. A new one is a module in `formats`, its
//! endings in [`NamedAs::of`], and a case where its shape belongs:
//!
//! | a file holds | the case goes in |
//! | --- | --- |
//! | many records | [`TextFormat`] |
//! | one document | [`parse_document`] |
//! | a zip that is the inside of one file, even of one document | [`ZipFormat`] |

use std::path::Path;

use encoding_rs::Encoding;

use super::binary;
use super::encoding::{decode_document, trim_file_start};
use super::feed::{Feed, Reading};
use super::file_name::{FileName, without_compression};
use super::formats::tabbed_lines::{self, Finding};
use super::formats::{
    annif, arff, delimited, fasttext, json, json_wrapper, markup, office, pdf, plain_text, xlsx,
};
use super::rules::Rules;
use super::stream::{Stream, load_document};
use super::table::header::no_header;
use super::zip::{self, Zip, ZipBytes};
use crate::batch::Outcome;
use crate::error::Error;
use crate::record::Record;
use crate::refusal::{Refusal, SetAsideReason};
use crate::text::is_blank;

/// What a file's name says of it. In a folder, files with other endings are not opened.
#[derive(Clone, Copy, PartialEq)]
enum NamedAs {
    Markup,
    /// One document that is no text file.
    Binary,
    Text,
    Table,
    /// Many records in some other form, or anything compressed.
    Collection,
    Other,
}

impl NamedAs {
    fn of(name: &str) -> Self {
        let Some((_, ending)) = name.rsplit_once('.') else { return Self::Other };
        match ending.to_ascii_lowercase().as_str() {
            "xml" | "html" | "htm" | "xhtml" => Self::Markup,
            "pdf" | "docx" | "docm" | "odt" => Self::Binary,
            "txt" => Self::Text,
            "csv" | "tsv" | "tab" => Self::Table,
            "json" | "jsonl" | "ndjson" | "zip" | "xlsx" | "xlsm" | "gz" | "zst" | "ft"
            | "parquet" | "arff" => Self::Collection,
            // These are opened only to be refused by name: one may be a month's corrections.
            "xls" | "xlsb" | "ods" => Self::Collection,
            _ => Self::Other,
        }
    }
}

/// Whether a file's name is that of one document, and of no text file.
pub(crate) fn is_named_as_document(path: &Path) -> bool {
    matches!(NamedAs::of(&path.to_string_lossy()), NamedAs::Markup | NamedAs::Binary)
}

/// `a` for `a.pdf`, as a table of files may call it.
pub(crate) fn without_document_ending(id: &str) -> Option<&str> {
    id.rsplit_once('.').map(|(stem, _)| stem).filter(|_| is_named_as_document(Path::new(id)))
}

pub(super) fn is_slow_to_parse(name: &FileName) -> bool {
    NamedAs::of(name.relative()) == NamedAs::Binary
}

/// Whether its name is that of a table or a workbook, of a kind that lexcat reads or not.
pub(crate) fn is_named_as_spreadsheet(name: &str) -> bool {
    const WORKBOOKS: [&str; 7] = ["xlsx", "xlsm", "xls", "xlsb", "ods", "fods", "numbers"];
    let name = without_compression(name).to_ascii_lowercase();
    let is_workbook = name.rsplit_once('.').is_some_and(|(_, ending)| WORKBOOKS.contains(&ending));
    is_workbook || NamedAs::of(&name) == NamedAs::Table
}

/// Whether a file found in a folder or zip is parsed whole by a worker, not streamed. Text files
/// outside a label's folder may hold a table or fastText lines.
pub(super) fn is_parsed_whole(name: &FileName) -> bool {
    match NamedAs::of(name.relative()) {
        NamedAs::Markup | NamedAs::Binary | NamedAs::Other => true,
        NamedAs::Text => name.relative().contains('/'),
        NamedAs::Table | NamedAs::Collection => false,
    }
}

/// Why a file in a folder or a zip is not opened.
pub(super) fn reason_to_pass_over(name: &FileName) -> Option<&'static str> {
    let path = name.relative();
    match NamedAs::of(path) {
        NamedAs::Other
            if [".doc", ".rtf"].iter().any(|it| path.to_ascii_lowercase().ends_with(it)) =>
        {
            Some(
                "it is in an old format of Word; save it as .docx, as 'soffice --convert-to docx' does for many at once",
            )
        }
        NamedAs::Other => Some("its name is not that of a format that lexcat reads"),
        NamedAs::Markup if path.contains("/saved_resource") => {
            Some("it is a frame of a saved page")
        }
        _ => None,
    }
}

/// Reads a file in any format but zip and Parquet, by what its beginning shows.
pub(super) fn read_stream(name: &FileName, stream: Stream, is_pipe: bool, feed: &Feed) -> Reading {
    let file = &name.full;
    let encoding = feed.rules.encoding;
    if pdf::begins(&stream.head, is_slow_to_parse(name)) {
        return push_document(name, stream, encoding, feed);
    }
    if let Err(refusal) = binary::check(&stream.head, encoding) {
        return feed.refuse(file, 1, refusal);
    }
    let is_markup = match NamedAs::of(name.decompressed()) {
        NamedAs::Markup => true,
        NamedAs::Table => false,
        _ => begins_with_tag(&stream.head),
    };
    if is_markup || stream.head.trim_ascii().is_empty() {
        return push_document(name, stream, encoding, feed);
    }
    let stream = stream.into_utf8(encoding).map_err(Error::reading(file))?;
    match TextFormat::of(name, &stream.head, is_pipe, feed.rules) {
        Some(format) => format.read(name, stream, feed),
        None => feed.refuse(file, 1, no_header(&stream.head, &feed.rules.fields)),
    }
}

/// The formats of text that is no markup.
enum TextFormat {
    /// Perhaps inside a wrapper, from this byte on.
    JsonValues(Option<usize>),
    JsonLines,
    Arff,
    TabbedLines(tabbed_lines::Layout),
    FastText,
    AnnifLines,
    Delimited(Box<delimited::Layout>),
    OneDocument,
}

impl TextFormat {
    /// The first that fits. `head` is the file's beginning in UTF-8.
    fn of(name: &FileName, head: &[u8], is_pipe: bool, rules: &Rules) -> Option<Self> {
        let named_as = NamedAs::of(name.decompressed());
        let is_named_table = named_as == NamedAs::Table;
        let is_named_json = named_as == NamedAs::Collection
            && name.decompressed().to_ascii_lowercase().contains("json");
        let start = head.trim_ascii_start();

        let wrapped_at = json_wrapper::find(head, &rules.fields);
        if wrapped_at.is_some() || json::spans_lines(start) {
            return Some(Self::JsonValues(wrapped_at));
        }
        if arff::begins(start) {
            return Some(Self::Arff);
        }
        if !is_named_table && (is_named_json || start.starts_with(b"{")) {
            return Some(Self::JsonLines);
        }
        if !is_named_table && fasttext::has_labels(start, rules) {
            return Some(Self::FastText);
        }
        if !rules.settings.no_header && annif::has_subjects(start) {
            return Some(Self::AnnifLines);
        }
        if let Some(layout) = delimited::Layout::find(head, rules, is_named_table) {
            return Some(Self::Delimited(Box::new(layout)));
        }
        let may_be_document =
            named_as == NamedAs::Text || !name.relative().contains('.') || is_pipe;
        if !may_be_document || start.contains(&0) {
            return None;
        }
        match tabbed_lines::find(head) {
            Finding::Lines(layout) => Some(Self::TabbedLines(layout)),
            Finding::Unclear if !rules.settings.for_prediction => None,
            Finding::Unclear | Finding::Prose => Some(Self::OneDocument),
        }
    }

    fn read(self, name: &FileName, stream: Stream, feed: &Feed) -> Reading {
        let file = &name.full;
        match self {
            Self::JsonValues(wrapped_at) => json::read_values(file, stream, wrapped_at, feed),
            Self::Arff => arff::read(file, stream, feed),
            Self::TabbedLines(layout) => tabbed_lines::read(file, stream, layout, feed),
            Self::JsonLines => json::read_lines(file, stream, feed),
            Self::FastText => fasttext::read(file, stream, feed),
            Self::AnnifLines => annif::read(file, stream, feed),
            Self::Delimited(layout) => delimited::read(file, stream, *layout, feed),
            Self::OneDocument => {
                // A wide encoding is undone already, and must not be undone twice.
                let encoding = feed.rules.encoding.filter(|chosen| chosen.is_ascii_compatible());
                push_document(name, stream, encoding, feed)
            }
        }
    }
}

fn push_document(
    name: &FileName,
    stream: Stream,
    encoding: Option<&'static Encoding>,
    feed: &Feed,
) -> Reading {
    let name = name.clone();
    let loaded = load_document(stream.into_reader());
    feed.push(move |rules| {
        let record = loaded.and_then(|bytes| parse_document(&name, bytes, encoding, rules));
        vec![Outcome::new(&name.full, 1, record)]
    })
}

/// Parses a file that holds one document.
pub(super) fn parse_document(
    name: &FileName,
    bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
    rules: &Rules,
) -> Result<Record, Refusal> {
    if pdf::begins(&bytes, is_slow_to_parse(name)) {
        return Ok(plain_text::parse(name, &pdf::text(&bytes)?));
    }
    if zip::begins(&bytes) {
        return parse_office_text(name, &Zip::open(name, ZipBytes::of_bytes(bytes))?);
    }
    parse_text(name, &bytes, encoding, rules)
}

fn parse_office_text(name: &FileName, zip: &Zip) -> Result<Record, Refusal> {
    if !office::is_text_document(zip) {
        return Err(binary::refusal("a zip or an Office file without a text document"));
    }
    plain_text::parse(name, &office::text(zip)?).with_text()
}

fn parse_text(
    name: &FileName,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    rules: &Rules,
) -> Result<Record, Refusal> {
    let is_markup = match NamedAs::of(name.decompressed()) {
        NamedAs::Markup => true,
        NamedAs::Text => false,
        _ => begins_with_tag(bytes),
    };
    if !is_markup {
        binary::check(bytes, encoding)?;
    }
    let text = decode_document(bytes, encoding, is_markup)?;
    if is_blank(&text) {
        return Err(Refusal::new(SetAsideReason::Empty, "the file is empty"));
    }
    let record = if is_markup {
        markup::parse(name, &text, rules)?
    } else if fasttext::has_labels(text.as_bytes(), rules) {
        return Err(Refusal::corrupt(
            "it holds fastText lines, and lies in a label's folder; name the file itself as an input",
        ));
    } else {
        plain_text::parse(name, &text)
    };
    record.with_text()
}

fn begins_with_tag(head: &[u8]) -> bool {
    trim_file_start(head).starts_with(b"<")
}

/// The zips that are the inside of one file, and not a folder of documents.
pub(super) enum ZipFormat {
    Workbook,
    TextDocument,
    OtherOfficeFile,
}

impl ZipFormat {
    pub fn of(zip: &Zip) -> Option<Self> {
        if zip.has_member("xl/workbook.xml") {
            Some(Self::Workbook)
        } else if office::is_text_document(zip) {
            Some(Self::TextDocument)
        } else if zip.has_member("[Content_Types].xml") || zip.has_member("mimetype") {
            Some(Self::OtherOfficeFile)
        } else {
            None
        }
    }

    pub fn read(self, name: &FileName, zip: Zip, feed: &Feed) -> Reading {
        let file = &name.full;
        match self {
            Self::Workbook => xlsx::read(file, &zip, feed),
            Self::TextDocument => {
                let name = name.clone();
                feed.push(move |_| {
                    vec![Outcome::new(&name.full, 1, parse_office_text(&name, &zip))]
                })
            }
            Self::OtherOfficeFile => {
                feed.refuse(file, 1, binary::refusal("an Office or OpenDocument file"))
            }
        }
    }
}
