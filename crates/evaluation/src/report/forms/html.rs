//! A report as one page that needs no other file and no network.

use lexcat_artifact::Provenance;
use maud::{DOCTYPE, Html, html};

use crate::error::Result;
use crate::report::contents::{Report, ReportSection};
use crate::report::plot::Plot;
use crate::report::table::{Cell, Table};

impl Report {
    pub fn to_html(&self) -> Result<String> {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (Html::from_already_escaped_const(include_str!("page.css"))) }
                }
                body {
                    h1 { (self.title) }
                    @if !self.overview.is_empty() {
                        div.overview { @for section in &self.overview { (answer_html(section)) } }
                    }
                    (navigation(&self.sections))
                    @for (place, section) in self.sections.iter().enumerate() {
                        (section_html(section, place)?)
                    }
                    (how_to_repeat(&self.provenance))
                    script { (Html::from_already_escaped_const(include_str!("page.js"))) }
                }
            }
        };
        Ok(page.into_string())
    }
}

fn navigation(sections: &[ReportSection]) -> Html {
    html! {
        nav {
            @for (place, section) in sections.iter().enumerate() {
                a href={ "#" (section.slug(place)) } { (section.title) }
                " "
            }
        }
    }
}

fn answer_html(section: &ReportSection) -> Html {
    html! {
        section {
            h2 { (section.title) }
            @if let Some(table) = &section.table {
                (table_html(table))
            }
            @for note in &section.notes {
                p { (note) }
            }
        }
    }
}

fn section_html(section: &ReportSection, place: usize) -> Result<Html> {
    let svg = section.plot.as_ref().map(Plot::to_svg).transpose()?;
    Ok(html! {
        h2 id=(section.slug(place)) { (section.title) }
        @for note in &section.notes {
            p { (note) }
        }
        @if let Some(svg) = svg {
            figure aria-label=(section.title) { (Html::from_already_escaped(svg)) }
        }
        @if let Some(table) = &section.table {
            div.scroll { (table_html(table)) }
        }
    })
}

/// The class `n` is for numbers, and the buttons sort.
fn table_html(table: &Table) -> Html {
    html! {
        table {
            thead {
                tr {
                    @for (column, name) in table.header.iter().enumerate() {
                        th.n[table.is_numeric(column)] { button { (name) } }
                    }
                }
            }
            tbody {
                @for row in &table.rows {
                    tr { @for cell in row { (cell_html(cell)) } }
                }
            }
        }
    }
}

fn cell_html(cell: &Cell) -> Html {
    html! {
        @match cell {
            Cell::Text(_) => td { (cell.text()) },
            Cell::Opening(_, lines) => td {
                details { summary { (cell.text()) } @for line in lines { p { (line) } } }
            },
            Cell::Best(_) => td.n { b { u { (cell.text()) } } },
            Cell::Marked(_) => td.n { b { (cell.text()) } },
            _ => td.n { (cell.text()) },
        }
    }
}

fn how_to_repeat(runs: &[(String, Provenance)]) -> Html {
    html! {
        h2 { "To repeat this" }
        p {
            "Made by lexcat " (env!("CARGO_PKG_VERSION"))
            " from inputs with these BLAKE3 digests, and with these settings."
        }
        @for (name, provenance) in runs {
            details {
                summary { (name) }
                pre { (serde_json::to_string_pretty(provenance).expect("maps have string keys")) }
            }
        }
    }
}
