//! A table of texts and numbers.

const SCORE_DECIMALS: usize = 3;
/// A smaller p-value is written with a power of ten.
const SMALLEST_PLAIN_P: f64 = 0.001;

#[derive(Clone)]
pub enum Cell {
    Text(String),
    Count(u64),
    /// With its number of decimals.
    Number(f64, usize),
    PValue(f64),
    /// The best score in its column.
    Best(f64),
    /// A score that is not significantly below the best.
    Marked(f64),
    /// A text that opens on a page, to show some lines.
    Opening(String, Vec<String>),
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
        Self::Number(score, SCORE_DECIMALS)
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
    /// For a reader, so rounded.
    pub(super) fn text(&self) -> String {
        match *self {
            Self::Text(ref text) | Self::Opening(ref text, _) => printable(text),
            Self::Count(count) => count.to_string(),
            Self::Number(number, decimals) => format!("{number:.decimals$}"),
            Self::PValue(p) if p < SMALLEST_PLAIN_P => format!("{p:.1e}"),
            Self::PValue(number) | Self::Best(number) | Self::Marked(number) => {
                format!("{number:.SCORE_DECIMALS$}")
            }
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
    /// Each row is padded or cut to the header's length.
    pub fn new(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        let mut table = Self { header, rows: Vec::new() };
        rows.into_iter().for_each(|row| table.push(row));
        table
    }

    pub fn push(&mut self, mut row: Vec<Cell>) {
        row.resize(self.header.len(), "".into());
        self.rows.push(row);
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| !matches!(row[column], Cell::Text(_) | Cell::Opening(..)))
    }
}
