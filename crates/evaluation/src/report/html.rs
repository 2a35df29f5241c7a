//! A report as one page that needs no other file and no network.

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Cell, Report, Table};

impl Report {
    pub fn to_html(&self) -> Result<String> {
        let plots = self
            .sections
            .iter()
            .map(|section| section.plot.as_ref().map(super::Plot::to_svg).transpose())
            .collect::<Result<Vec<_>>>()?;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { (self.title) }
                    nav { @for (number, section) in self.sections.iter().enumerate() { a href={ "#" (section.slug(number)) } { (section.title) } " " } }
                    @for ((number, section), plot) in self.sections.iter().enumerate().zip(plots) {
                        h2 id=(section.slug(number)) { (section.title) }
                        @for note in &section.notes { p { (note) } }
                        @if let Some(svg) = plot { figure aria-label=(section.title) { (PreEscaped(svg)) } }
                        @if let Some(table) = &section.table { (table.to_html()) }
                    }
                    h2 { "To repeat this" }
                    p { "Made by lexcat " (env!("CARGO_PKG_VERSION")) " from inputs with these BLAKE3 digests, and with these settings." }
                    @for (name, provenance) in &self.provenance {
                        details { summary { (name) } pre { (serde_json::to_string_pretty(provenance)?) } }
                    }
                    script { (PreEscaped(include_str!("sort.js"))) }
                }
            }
        };
        Ok(page.into_string())
    }
}

impl Table {
    fn to_html(&self) -> Markup {
        html! {
            div.scroll { table {
                thead { tr { @for (column, name) in self.header.iter().enumerate() { th.n[self.is_numeric(column)] { button { (name) } } } } }
                tbody { @for row in &self.rows { tr { @for cell in row {
                    @match cell {
                        Cell::Text(_) => td { (cell.text()) },
                        Cell::Marked(_) => td.n { b { (cell.text()) } },
                        _ => td.n { (cell.text()) },
                    }
                } } } }
            } }
        }
    }
}
