//! A table as LaTeX, for the booktabs package.

use crate::report::table::{Cell, Table, printable};

impl Table {
    pub(super) fn to_latex(&self, caption: &str, label: &str) -> String {
        let alignment_of = |column| if self.is_numeric(column) { 'r' } else { 'l' };
        let alignment: String = (0..self.header.len()).map(alignment_of).collect();
        let caption = escape(caption);
        let header = line(self.header.iter().map(|name| escape(name)));
        let rows: String = self.rows.iter().map(|row| line(row.iter().map(cell))).collect();
        format!(
            r"% Needs \usepackage{{booktabs}}.
\begin{{table}}
\centering
\caption{{{caption}}}
\label{{tab:{label}}}
\begin{{tabular}}{{{alignment}}}
\toprule
{header}\midrule
{rows}\bottomrule
\end{{tabular}}
\end{{table}}
"
        )
    }
}

fn line(cells: impl Iterator<Item = String>) -> String {
    cells.collect::<Vec<_>>().join(" & ") + " \\\\\n"
}

fn cell(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => escape(text),
        Cell::Marked(_) => format!("\\textbf{{{}}}", cell.text()),
        Cell::Count(_) | Cell::Number(..) | Cell::PValue(_) => mathematics(&cell.text()),
    }
}

fn mathematics(number: &str) -> String {
    match number.split_once('e') {
        Some((digits, power)) => format!("${digits}\\times10^{{{power}}}$"),
        None => format!("${number}$"),
    }
}

fn escape(text: &str) -> String {
    let escaped = |character: char| match character {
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
    printable(text).chars().map(escaped).collect()
}
