//! Reports: sections of tables and plots, shown on a terminal, as one page, or as files for a paper.

pub mod conditions;
mod html;
pub mod kinds;
mod plot;
pub mod runs;
mod table;

use anyhow::Result;
use lexcat_artifact::Provenance;

pub use self::plot::{Plot, Series, Style};
pub use self::table::{Cell, Table};

#[derive(Default)]
pub struct Section {
    pub title: String,
    pub notes: Vec<String>,
    pub table: Option<Table>,
    pub plot: Option<Plot>,
    /// Left off the terminal.
    pub is_detail: bool,
}

impl Section {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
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

    /// The title as a file name or an anchor.
    fn slug(&self, number: usize) -> String {
        let title = lexcat_corpus::fold_accents(&self.title.to_lowercase());
        let words = title
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(8);
        words.fold(format!("{:02}", number + 1), |slug, word| slug + "-" + word)
    }
}

pub struct Report {
    pub title: String,
    pub sections: Vec<Section>,
    /// What it takes to repeat each run.
    pub provenance: Vec<(String, Provenance)>,
}

impl Report {
    /// Tables are cut at `most_rows`.
    pub fn to_text(&self, most_rows: usize) -> String {
        let section = |section: &Section| {
            let table = section.table.iter().map(|table| table.to_text(most_rows));
            let notes = section
                .notes
                .iter()
                .map(|note| textwrap::fill(&table::printable(note), 100) + "\n");
            format!("{}\n", table::printable(&section.title))
                + &table.chain(notes).collect::<String>()
        };
        self.sections
            .iter()
            .filter(|section| !section.is_detail)
            .map(section)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Each table as CSV and LaTeX and each plot as SVG, with the names for their files.
    pub fn to_files(&self) -> Result<Vec<(String, String)>> {
        let mut files = Vec::new();
        for (number, section) in self.sections.iter().enumerate() {
            let slug = section.slug(number);
            if let Some(table) = &section.table {
                let title = section.title.trim_end_matches('?');
                let caption = format!("{title}. {}", section.notes.join(" "));
                files.push((format!("{slug}.csv"), table.to_csv()?));
                files.push((format!("{slug}.tex"), table.to_latex(caption.trim_end(), &slug)));
            }
            if let Some(plot) = &section.plot {
                files.push((format!("{slug}.svg"), plot.to_svg()?));
            }
        }
        Ok(files)
    }
}
