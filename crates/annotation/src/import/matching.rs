//! Deciding which of a corpus's documents each tagged document is.

use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;
use lexcat_corpus::DocumentInfo;

use super::mismatches::Mismatches;
use super::texts_out::file_stem;

/// A tagged document whose words wait on disk under a `key`.
pub(super) struct Waiting {
    pub key: u128,
    pub id: Option<String>,
    pub line: u64,
    pub is_marked: bool,
}

/// The tagged document for one of the corpus's.
#[derive(Clone)]
pub(super) struct Match {
    pub key: u128,
    /// Its file and line.
    pub place: String,
}

pub(super) struct Matcher<'a> {
    documents: &'a [DocumentInfo],
    /// Each document's number, by every spelling of its id.
    by_name: HashMap<String, usize>,
    /// The documents still to come in a stream that has end marks and no ids.
    in_order: Range<usize>,
    matches: Vec<Option<Match>>,
    mismatches: Mismatches,
}

impl<'a> Matcher<'a> {
    pub fn new(documents: &'a [DocumentInfo]) -> Self {
        // Where spellings of two ids collide, the later and more exact spelling wins.
        let spellings = [|id: &str| id.replace([':', '/'], "_"), file_stem, str::to_owned];
        let mut by_name = HashMap::default();
        for spell in spellings {
            for (number, document) in documents.iter().enumerate() {
                by_name.insert(spell(&document.id), number);
            }
        }
        Self {
            documents,
            by_name,
            in_order: 0..documents.len(),
            matches: vec![None; documents.len()],
            mismatches: Mismatches::default(),
        }
    }

    pub fn add_file(&mut self, path: &Path, contents: &[Waiting]) {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let by_file = if contents.len() == 1 { self.named_by_file(&file_name) } else { None };
        for waiting in contents {
            let place = format!("{}:{}", path.display(), waiting.line);
            match self.identify(waiting, by_file) {
                Some(number) if self.matches[number].is_some() => {
                    let id = &self.documents[number].id;
                    self.mismatches.given_twice.push(format!("{id} ({place})"));
                }
                Some(number) => self.matches[number] = Some(Match { key: waiting.key, place }),
                None => {
                    let name = waiting.id.as_deref().unwrap_or(&file_name);
                    self.mismatches.not_in_corpus.push(format!("{name} ({place})"));
                }
            }
        }
    }

    /// A document is known by its id, else by its file's name, else by its turn in a stream.
    fn identify(&mut self, waiting: &Waiting, by_file: Option<usize>) -> Option<usize> {
        let by_id = waiting.id.as_ref().and_then(|id| self.by_name.get(id)).copied();
        let by_name = by_id.or(by_file);
        if by_name.is_none() && waiting.is_marked && waiting.id.is_none() {
            return self.in_order.next();
        }
        by_name
    }

    /// Taggers add endings of their own, as in `name.txt.out`.
    fn named_by_file(&self, file_name: &str) -> Option<usize> {
        let mut stem = file_name;
        loop {
            if let Some(&number) = self.by_name.get(stem) {
                return Some(number);
            }
            (stem, _) = stem.rsplit_once('.')?;
        }
    }

    /// The match of each of the corpus's documents, and what did not match.
    pub fn finish(mut self) -> (Vec<Option<Match>>, Mismatches) {
        for (document, found) in self.documents.iter().zip(&self.matches) {
            if found.is_none() {
                self.mismatches.missing.push(document.id.clone());
            }
        }
        (self.matches, self.mismatches)
    }
}
