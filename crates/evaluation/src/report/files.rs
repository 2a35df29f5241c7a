//! The files of a report, claimed together before any is written.

use std::path::PathBuf;

use lexcat_output::{Guard, Output, OutputFolder, TextKind, ensure_distinct};
use serde_json::Value;

use super::contents::Report;
use super::kinds::{REPORT_JSON, REPORT_PAGE, REPORT_TEXT, TABLES};
use crate::error::Result;

/// Where each form of a report goes. The path `-` is standard output.
#[derive(Default)]
pub struct ReportPaths {
    pub text: Vec<PathBuf>,
    pub json: Vec<PathBuf>,
    pub page: Option<PathBuf>,
    /// A folder.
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
        let tables = paths.tables.as_ref().map(|path| OutputFolder::claim(path, &TABLES, guard));
        Ok(Self {
            text: claim_all(&paths.text, &REPORT_TEXT, guard)?,
            json: claim_all(&paths.json, &REPORT_JSON, guard)?,
            page: claim_all(paths.page.as_slice(), &REPORT_PAGE, guard)?,
            tables: tables.transpose()?,
        })
    }

    /// `json` is made only if a file wants it. The text's tables are cut at `most_rows`.
    pub fn write(&self, report: &Report, json: impl Fn() -> Value, most_rows: usize) -> Result<()> {
        // The tables come first: their names follow from the report, so they may yet be refused.
        if let Some(folder) = &self.tables {
            folder.replace_with(&report.to_files()?)?;
        }
        for file in &self.page {
            file.write(report.to_html()?)?;
        }
        for file in &self.json {
            let text = serde_json::to_string_pretty(&json()).expect("maps have string keys");
            file.write(text + "\n")?;
        }
        for file in &self.text {
            file.write(report.to_text(most_rows))?;
        }
        Ok(())
    }
}

fn claim_all(
    paths: &[PathBuf],
    kind: &'static TextKind,
    guard: Guard,
) -> Result<Vec<Output<'static>>> {
    paths.iter().map(|path| Ok(Output::claim(path, kind, guard)?)).collect()
}
