//! A table, and its forms as plain text, CSV and LaTeX.

use anyhow::Result;
use lexcat_corpus::spreadsheet::guard;

#[derive(Clone)]
pub enum Cell {
    Text(String),
    Count(u64),
    /// With its number of decimals.
    Number(f64, usize),
    P(f64),
    /// A score among the best.
    Marked(f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<f64> for Cell {
    fn from(score: f64) -> Self {
        Self::Number(score, 3)
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl Cell {
    pub(super) fn text(&self) -> String {
        match *self {
            Self::Text(ref text) => printable(text),
            Self::Count(count) => count.to_string(),
            Self::Number(number, decimals) => format!("{number:.decimals$}"),
            Self::P(p) if p < 0.001 => format!("{p:.1e}"),
            Self::P(number) | Self::Marked(number) => format!("{number:.3}"),
        }
    }
}

/// Control characters in a label must not reach a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub struct Table {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let header: Vec<String> = header.into_iter().map(Into::into).collect();
        let pad = |mut row: Vec<Cell>| {
            row.resize(header.len(), "".into());
            row
        };
        Self { rows: rows.into_iter().map(pad).collect(), header }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// An object a row.
    pub fn to_json(&self) -> serde_json::Value {
        let value = |cell: &Cell| match cell {
            Cell::Text(text) => serde_json::Value::from(text.as_str()),
            Cell::Count(count) => (*count).into(),
            Cell::Number(number, _) | Cell::P(number) | Cell::Marked(number) => (*number).into(),
        };
        self.rows
            .iter()
            .map(|row| {
                self.header
                    .iter()
                    .cloned()
                    .zip(row.iter().map(value))
                    .collect::<serde_json::Value>()
            })
            .collect()
    }

    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| !matches!(row[column], Cell::Text(_)))
    }

    pub(super) fn to_text(&self, most_rows: usize) -> String {
        let text = |cell: &Cell| {
            if matches!(cell, Cell::Marked(_)) { format!("*{}", cell.text()) } else { cell.text() }
        };
        let rows =
            self.rows.iter().take(most_rows).map(|row| row.iter().map(text).collect::<Vec<_>>());
        let lines: Vec<Vec<String>> = [self.header.iter().map(|name| printable(name)).collect()]
            .into_iter()
            .chain(rows)
            .collect();
        let layout = |column: usize| {
            (
                lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0).min(200),
                self.is_numeric(column),
            )
        };
        let columns: Vec<_> = (0..self.header.len()).map(layout).collect();
        let line = |cells: &Vec<String>| {
            let cell = |(cell, &(width, is_numeric)): (&String, _)| {
                if is_numeric { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
            };
            cells.iter().zip(&columns).map(cell).collect::<String>().trim_end().to_owned() + "\n"
        };
        let more = (self.rows.len() > most_rows).then(|| {
            format!("  … and {} more rows, which the JSON has\n", self.rows.len() - most_rows)
        });
        lines.iter().map(line).chain(more).collect()
    }

    pub(super) fn to_csv(&self) -> Result<String> {
        // The byte order mark tells Excel that this is UTF-8.
        let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        writer.write_record(self.header.iter().map(|name| guard(name).into_owned()))?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => guard(text).into_owned(),
                Cell::Number(number, _) | Cell::Marked(number) => format!("{number:.6}"),
                Cell::P(p) => format!("{p:.3e}"),
                Cell::Count(count) => count.to_string(),
            }))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    /// Needs `\usepackage{booktabs}`.
    pub(super) fn to_latex(&self, caption: &str, label: &str) -> String {
        let cell = |cell: &Cell| match cell {
            Cell::Text(text) => latex(text),
            Cell::Marked(_) => format!("\\textbf{{{}}}", cell.text()),
            _ => cell.text().split_once('e').map_or_else(
                || format!("${}$", cell.text()),
                |(number, power)| format!("${number}\\times10^{{{power}}}$"),
            ),
        };
        let line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
        let alignment: String = (0..self.header.len())
            .map(|column| if self.is_numeric(column) { 'r' } else { 'l' })
            .collect();
        format!(
            "% Needs \\usepackage{{booktabs}}.\n\\begin{{table}}\n\\centering\n\\caption{{{}}}\n\\label{{tab:{label}}}\n\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{}\\midrule\n{}\\bottomrule\n\\end{{tabular}}\n\\end{{table}}\n",
            latex(caption),
            line(self.header.iter().map(|name| latex(name)).collect()),
            self.rows.iter().map(|row| line(row.iter().map(cell).collect())).collect::<String>()
        )
    }
}

fn latex(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        // At the start of a row these would be taken as arguments of the line break before.
        '[' | ']' | '*' => format!("{{{character}}}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        _ => character.into(),
    };
    printable(text).chars().map(escape).collect()
}
