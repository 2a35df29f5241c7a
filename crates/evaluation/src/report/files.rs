//! The files of a report, claimed together before any is written.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_evaluation::report::Report;
use lexcat_evaluation::report::kinds::{REPORT_JSON, REPORT_PAGE, REPORT_TEXT, TABLES};
use lexcat_output::{Guard, Output, OutputFolder, TextKind, ensure_distinct};
use serde_json::Value;

use crate::output;

/// Where each form of a report goes.
pub struct ReportPaths {
    pub text: Vec<PathBuf>,
    pub json: Vec<PathBuf>,
    pub page: Option<PathBuf>,
    pub tables: Option<PathBuf>,
}

pub struct ReportFiles<'a> {
    text: Vec<Output<'a>>,
    json: Vec<Output<'a>>,
    page: Vec<Output<'a>>,
    tables: Option<OutputFolder<'a>>,
}

impl<'a> ReportFiles<'a> {
    pub fn claim(paths: &ReportPaths, guard: Guard<'a>) -> Result<Self> {
        ensure_distinct(paths.text.iter().chain(&paths.json).chain(&paths.page))?;
        let claim = |paths: &[PathBuf], kind: &'static TextKind| {
            paths.iter().map(|path| Output::claim(path, kind, guard)).collect::<Result<_, _>>()
        };
        let tables = paths.tables.as_ref().map(|path| OutputFolder::claim(path, &TABLES, guard));
        Ok(Self {
            text: claim(&paths.text, &REPORT_TEXT)?,
            json: claim(&paths.json, &REPORT_JSON)?,
            page: claim(paths.page.as_slice(), &REPORT_PAGE)?,
            tables: tables.transpose()?,
        })
    }

    /// The text's tables are cut at `most_rows`.
    pub fn write(&self, report: &Report, json: impl Fn() -> Value, most_rows: usize) -> Result<()> {
        // The tables come first, since only now can their names be refused.
        if let Some(folder) = &self.tables {
            folder.replace_with(&report.to_files()?)?;
        }
        for page in &self.page {
            page.write(report.to_html()?)?;
        }
        for file in &self.json {
            file.write(output::pretty(&json())?)?;
        }
        for file in &self.text {
            file.write(report.to_text(most_rows))?;
        }
        Ok(())
    }
}
