//! What a report holds, in whatever form it is shown.

use lexcat_artifact::Provenance;

use super::plot::Plot;
use super::table::Table;

/// Enough to know a section by the name of its file.
const SLUG_WORDS: usize = 8;

pub struct Report {
    pub title: String,
    /// The answers in plain words, for whoever reads no further. They are no tables for a paper.
    pub overview: Vec<ReportSection>,
    pub sections: Vec<ReportSection>,
    /// What it takes to repeat each run, by the run's name.
    pub provenance: Vec<(String, Provenance)>,
}

#[derive(Default)]
pub struct ReportSection {
    pub title: String,
    pub notes: Vec<String>,
    pub table: Option<Table>,
    pub plot: Option<Plot>,
    /// Left off the terminal.
    pub is_detail: bool,
}

impl ReportSection {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// A note that begins with a count, unless that is 0.
    pub fn note_if_any(self, count: usize, rest: &str) -> Self {
        if count == 0 { self } else { self.note(format!("{count} {rest}")) }
    }

    pub fn table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn plot(self, plot: Plot) -> Self {
        Self { plot: Some(plot), ..self }
    }

    pub fn detail(self) -> Self {
        Self { is_detail: true, ..self }
    }

    /// Names the run or experiment that the section is about, where a report has several.
    pub fn prefix_title(&mut self, name: &str) {
        self.title = format!("{name}: {}", self.title);
    }

    /// The section's place and title, as a file name or an anchor.
    pub(super) fn slug(&self, place: usize) -> String {
        let title = lexcat_corpus::fold_accents(&self.title.to_lowercase());
        let words =
            title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut slug = format!("{:02}", place + 1);
        for word in words.take(SLUG_WORDS) {
            slug.push('-');
            slug.push_str(word);
        }
        slug
    }
}
