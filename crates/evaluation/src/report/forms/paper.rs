//! A report as loose files, to put in a paper.

use crate::error::Result;
use crate::report::contents::Report;

impl Report {
    /// Each table as CSV and LaTeX and each plot as SVG: a file's name, and its contents.
    pub fn to_files(&self) -> Result<Vec<(String, String)>> {
        let mut files = Vec::new();
        for (place, section) in self.sections.iter().enumerate() {
            let slug = section.slug(place);
            if let Some(table) = &section.table {
                files.push((format!("{slug}.csv"), table.to_csv()));
                files.push((
                    format!("{slug}.tex"),
                    table.to_latex(&section.title, &section.notes, &slug),
                ));
            }
            if let Some(plot) = &section.plot {
                files.push((format!("{slug}.svg"), plot.to_svg()?));
            }
        }
        Ok(files)
    }
}
