//! The file that `ingest.vocabulary` names.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::assemble::assemble;
use super::entries::Entry;
use super::rdf::{self, Syntax};
use super::thesaurus::Thesaurus;
use super::{law_areas, skos, table};
use crate::error::{Error, Result, VocabularyFault};
use crate::limits;
use crate::place::RecordFault;
use crate::read::file_name::without_compression;
use crate::read::sheets::workbook_sheets;
use crate::read::text_file::open_text;

/// A vocabulary from elsewhere may have thousands, which its user cannot mend.
const SHOWN_REMARKS: usize = 10;

/// A vocabulary as it was read.
pub struct VocabularyFile {
    pub thesaurus: Thesaurus,
    /// Its dangling references, repeated ids and ambiguous names, in the order of the file.
    pub remarks: Vec<RecordFault>,
}

impl VocabularyFile {
    /// Reads a table, a workbook, SKOS or Rechtspraak's list of law areas.
    pub fn open(path: &Path) -> Result<Self> {
        let file: Arc<str> = path.to_string_lossy().into();
        let entries = match workbook_sheets(path)? {
            Some(sheets) => table::of_workbook(&file, sheets)?,
            None => entries_of_text(&file, &read_within_limit(path, &file)?)?,
        };
        let (thesaurus, remarks) = assemble(entries)?;
        if thesaurus.current().next().is_none() {
            return Err(VocabularyFault::NoConcepts { file }.into());
        }
        Ok(Self { thesaurus, remarks })
    }

    /// Opens it, and warns of its first few faults.
    pub fn load(path: &Path) -> Result<Thesaurus> {
        let Self { thesaurus, remarks } = Self::open(path)?;
        for remark in remarks.iter().take(SHOWN_REMARKS) {
            log::warn!("{remark}");
        }
        if remarks.len() > SHOWN_REMARKS {
            let path = path.display();
            log::warn!(
                "{path} has {} such faults; lexcat vocabulary check lists all",
                remarks.len()
            );
        }
        Ok(thesaurus)
    }
}

/// What it holds, and then every fault.
impl fmt::Display for VocabularyFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (retired, current): (Vec<_>, Vec<_>) =
            self.thesaurus.concepts().iter().partition(|concept| concept.is_retired);
        let replaced = retired.iter().filter(|concept| !concept.successors.is_empty()).count();
        let names = || current.iter().flat_map(|concept| &concept.names);
        let languages: BTreeSet<&str> = names().map(|name| &name.language[..]).collect();
        let languages = Vec::from_iter(languages.into_iter().filter(|tag| !tag.is_empty()));
        writeln!(f, "concepts: {}", current.len())?;
        writeln!(f, "synonyms: {}", names().filter(|name| name.is_synonym).count())?;
        writeln!(f, "broader links: {}", current.iter().map(|it| it.broader.len()).sum::<usize>())?;
        writeln!(f, "replaced: {replaced}")?;
        writeln!(f, "retired: {}", retired.len() - replaced)?;
        if !languages.is_empty() {
            writeln!(f, "languages: {}", languages.join(", "))?;
        }
        writeln!(f, "faults: {}", self.remarks.len())?;
        self.remarks.iter().try_for_each(|remark| writeln!(f, "{remark}"))
    }
}

fn read_within_limit(path: &Path, file: &Arc<str>) -> Result<String> {
    let mut reader = open_text(path)?.take(limits::VOCABULARY_BYTES + 1);
    let text = io::read_to_string(&mut reader);
    if reader.limit() == 0 {
        return Err(VocabularyFault::TooLarge { file: file.clone() }.into());
    }
    text.map_err(|source| Error::UnreadableText { file: file.to_string(), source })
}

fn entries_of_text(file: &Arc<str>, text: &str) -> Result<Vec<Entry>> {
    if law_areas::is_list(text) {
        return law_areas::entries(file, text);
    }
    let ending = Path::new(without_compression(file)).extension().unwrap_or_default();
    match Syntax::of(&ending.to_string_lossy().to_lowercase(), text) {
        Some(syntax) => {
            let mut scheme = skos::Statements::default();
            rdf::parse(syntax, file, text, |triple, place| scheme.add(triple, place))?;
            Ok(scheme.into_entries())
        }
        None => table::of_text(file, text),
    }
}
