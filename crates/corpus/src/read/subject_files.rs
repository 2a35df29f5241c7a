//! Annif's folders, where `a.tsv` or `a.key` lists the subjects of `a.txt`.

use foldhash::HashMap;

use super::encoding::decode_document;
use super::file_name::FileName;
use crate::address::without_brackets;
use crate::refusal::Refusal;

/// The subjects of texts that are still to come. In the order of names they come first.
#[derive(Default)]
pub(super) struct SubjectFiles(HashMap<String, Vec<String>>);

impl SubjectFiles {
    /// Keeps a file's subjects and returns true, if it is such a file. `exists` takes a relative name.
    pub fn keep(
        &mut self,
        name: &FileName,
        exists: impl FnOnce(&str) -> bool,
        load: impl FnOnce() -> Result<Vec<u8>, Refusal>,
    ) -> bool {
        let Some((stem, ending @ ("tsv" | "key"))) = name.relative().rsplit_once('.') else {
            return false;
        };
        let text_file = format!("{stem}.txt");
        let Some(Ok(bytes)) = exists(&text_file).then(load) else { return false };
        let Ok(list) = decode_document(&bytes, None, false) else { return false };
        let lines = || list.lines().map(str::trim).filter(|line| !line.is_empty());
        // Any other TSV is a table of documents, which happens to have the same name.
        if ending == "tsv" && !lines().all(|line| line.starts_with('<')) {
            return false;
        }
        self.0.insert(text_file, lines().map(subject_on).collect());
        true
    }

    pub fn take(&mut self, name: &FileName) -> Option<Vec<String>> {
        self.0.remove(name.relative())
    }
}

/// Its URI, or else its term.
fn subject_on(line: &str) -> String {
    let first = line.split('\t').next().unwrap_or_default().trim();
    without_brackets(first).to_owned()
}
