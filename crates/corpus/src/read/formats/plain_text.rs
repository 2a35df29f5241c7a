//! A file that is one text and nothing more. The folder that it lies in is its label.

use crate::read::file_name::FileName;
use crate::record::{Origin, Record};
use crate::text::unix_lines;

pub(in crate::read) fn parse(name: &FileName, text: &str) -> Record {
    let mut record =
        Record { id: id_of(name), text: unix_lines(text.trim().to_owned()), ..Record::default() };
    if let Some(folder) = name.relative().rsplit('/').nth(1) {
        record.labels = Some(vec![folder.to_owned()]);
        record.origin = Origin::LabelFolder;
    }
    record
}

pub(super) fn id_of(name: &FileName) -> String {
    name.decompressed().trim_end_matches(".txt").to_owned()
}
