//! A table as LaTeX, for the booktabs package. A wide or long one is continued in further floats.

use std::ops::Range;

use super::latex_layout::{GAP, LINE, SIGNS, SetColumn, pages, parts, width_of};
use crate::report::table::{Cell, Table, printable};

/// LaTeX holds only a few floats back, so after this many the page is cleared.
const FLOATS_AT_ONCE: usize = 8;

impl Table {
    pub(super) fn to_latex(&self, title: &str, notes: &[String], label: &str) -> String {
        let title = breakable(&without_number(title), LINE / 2.0);
        let mut floats = Vec::new();
        for part in parts(self) {
            floats.extend(pages(self, &part).into_iter().map(|rows| self.tabular(&part, rows)));
        }
        let mut latex = String::from("% Needs \\usepackage{booktabs}.\n");
        for (number, tabular) in floats.iter().enumerate() {
            if number > 0 && number % FLOATS_AT_ONCE == 0 {
                latex += "\\clearpage\n";
            }
            latex += "\\begin{table}\n\\centering\\sloppy\n";
            latex += &if number == 0 {
                format!("\\caption{{{title}}}\n\\label{{tab:{label}}}\n")
            } else {
                format!("\\tablename~\\ref{{tab:{label}}}, continued\\par\n")
            };
            latex += &format!(
                "\\smallskip\\footnotesize\\setlength{{\\tabcolsep}}{{{}em}}\n",
                GAP / 2.0
            );
            latex += tabular;
            if number == 0 && !notes.is_empty() {
                latex += &format!(
                    "\\par\\smallskip\\raggedright {}\n",
                    breakable(&notes.join(" "), LINE)
                );
            }
            latex += "\\end{table}\n";
        }
        latex
    }

    fn tabular(&self, part: &[SetColumn], rows: Range<usize>) -> String {
        let form_of = |column: &SetColumn| {
            if column.is_numeric { "r".into() } else { format!("p{{{:.1}em}}", column.width) }
        };
        let forms: String = part.iter().map(form_of).collect();
        let header = line(part.iter().map(|column| heading(&self.header[column.number], column)));
        let row =
            |row: &Vec<Cell>| line(part.iter().map(|column| cell(&row[column.number], column)));
        let rows: String = self.rows[rows].iter().map(row).collect();
        format!(
            "\\begin{{tabular}}{{@{{}}{forms}@{{}}}}\n\\toprule\n{header}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}\n"
        )
    }
}

/// A study numbers its tables as the paper that it follows does, and LaTeX adds its own number.
fn without_number(title: &str) -> String {
    let is_number = |start: &str| {
        let number = start.strip_prefix("Table ").or(start.strip_prefix("Figure "));
        number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let Some((_, rest)) = title.split_once(": ").filter(|(start, _)| is_number(start)) else {
        return title.to_owned();
    };
    let mut letters = rest.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// In a ragged cell, `\\` would end the line and not the row.
fn line(cells: impl Iterator<Item = String>) -> String {
    cells.collect::<Vec<_>>().join(" & ") + " \\tabularnewline\n"
}

fn heading(name: &str, column: &SetColumn) -> String {
    let side = if column.is_numeric { "raggedleft" } else { "raggedright" };
    format!(
        "\\parbox[b]{{{:.1}em}}{{\\{side}\\strut {}\\strut}}",
        column.width,
        breakable(name, column.width)
    )
}

fn cell(cell: &Cell, column: &SetColumn) -> String {
    let text = cell.text();
    match cell {
        Cell::Text(_) | Cell::Opening(..) if column.is_numeric => escape(&text),
        Cell::Text(_) | Cell::Opening(..) => {
            format!("\\raggedright {}", breakable(&text, column.width))
        }
        Cell::Best(_) => format!("\\underline{{\\textbf{{{text}}}}}"),
        Cell::Marked(_) => format!("\\textbf{{{text}}}"),
        Cell::Count(_) | Cell::Number(..) | Cell::PValue(_) => mathematics(&text),
    }
}

fn mathematics(number: &str) -> String {
    match number.split_once('e') {
        Some((digits, power)) => format!("${digits}\\times10^{{{power}}}$"),
        None => format!("${number}$"),
    }
}

/// Escaped, with places to break the words that are wider than `width`.
fn breakable(text: &str, width: f64) -> String {
    let piece = |piece: &str| {
        if width_of(piece) <= width {
            return escape(piece);
        }
        piece.chars().map(|it| escape(it.encode_utf8(&mut [0; 4]))).collect::<Vec<_>>().join("\\-")
    };
    let word = |word: &str| {
        if width_of(word) <= width {
            return escape(word);
        }
        word.split_inclusive(SIGNS).map(piece).collect::<Vec<_>>().join("\\allowbreak{}")
    };
    printable(text).split(' ').map(word).collect::<Vec<_>>().join(" ")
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
