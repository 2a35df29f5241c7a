//! The file that `ingest.hierarchy` names: `Parent; Child` lines, or Rechtspraak's law areas.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use foldhash::{HashMap, HashSet};
use quick_xml::events::Event;

use crate::{Catalogue, label_key, read_text};

const ADVICE: &str = "write a hierarchy as lines of 'Parent; Child', without a header";

/// What heads the columns of thesauri and taxonomies, as [`heading`]s.
const HEADINGS: &str = "uri url id code notation label labels preflabel altlabel term name concept \
    category subcategory level broader narrower related bt nt broaderterm narrowerterm parent parents \
    child children parentid childid parentlabel childlabel ouder kind naam niveau categorie \
    subcategorie rechtsgebied subrechtsgebied hoofdrechtsgebied pai filho nome termo descritor \
    descriptor nivel categoria subcategoria termogenerico termoespecifico tg te";

pub struct Link {
    pub child: String,
    pub parent: String,
    line: usize,
}

pub struct HierarchyFile<'a> {
    path: &'a str,
    pub links: Vec<Link>,
}

impl<'a> HierarchyFile<'a> {
    pub fn load(path: &'a str) -> Result<Self> {
        let text = read_text(Path::new(path))?;
        let links = if text.trim_start().starts_with('<') {
            law_areas(&text)
                .with_context(|| format!("{path} is not Rechtspraak's list of law areas"))?
        } else {
            lines(path, &text)?
        };
        ensure!(!links.is_empty(), "{path} has no parent with a child; {ADVICE}");
        if let Some(Link { child, parent, line }) = link_in_cycle(&links) {
            bail!(
                "{path}:{line}: '{parent}; {child}' closes a cycle, so '{child}' would lie below itself; remove a line of that cycle"
            );
        }
        Ok(Self { path, links })
    }

    /// Only the corpus's labels can show a header in unknown words, or columns the wrong way round.
    pub fn compare_with(&self, catalogue: &Catalogue) {
        let keys = catalogue.labels.iter().map(|label| label_key(label));
        let sizes: HashMap<String, usize> = keys.zip(catalogue.label_counts()).collect();
        let size = |label: &str| sizes.get(&label_key(label)).copied();
        let used: Vec<(usize, usize)> = self
            .links
            .iter()
            .filter_map(|link| size(&link.child).zip(size(&link.parent)))
            .collect();
        let path = self.path;
        let Link { child, parent, line } = &self.links[0];
        let occurs_below = |name: &String| {
            self.links[1..].iter().any(|link| link.child == *name || link.parent == *name)
        };
        let has_larger_child = used.iter().any(|(child, parent)| child > parent);
        let has_larger_parent = used.iter().any(|(child, parent)| child < parent);
        if used.is_empty() {
            log::warn!("no line of {path} joins two labels of this corpus, so it has no effect");
        } else if [child, parent].iter().all(|name| size(name).is_none() && !occurs_below(name)) {
            log::warn!(
                "{path}:{line}: '{parent}' and '{child}' are no labels; if that is a header, {ADVICE}"
            );
        } else if has_larger_child && !has_larger_parent {
            log::warn!("children in {path} have more documents than their parents; {ADVICE}");
        }
    }
}

fn lines(path: &str, text: &str) -> Result<Vec<Link>> {
    let mut links = Vec::new();
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let names = cells(text)?;
        if names.first().is_none_or(|first| first.starts_with('#')) {
            continue;
        }
        let is_heading = |name: &&String| HEADINGS.split(' ').any(|known| known == heading(name));
        let headings = names.iter().filter(is_heading).count();
        if headings == names.len() || (headings > 0 && links.is_empty()) {
            // This one header says nothing else than what lines mean anyway.
            if names.iter().map(|name| heading(name)).eq(["parent", "child"]) {
                continue;
            }
            bail!(
                "{path}:{line}: '{}' looks like a header; {ADVICE} (if these are labels, put another line first)",
                text.trim()
            );
        }
        let addresses = names.iter().filter(|name| name.contains("://")).count();
        let is_path = names.len() > 1 && names.iter().all(|name| !name.is_empty());
        ensure!(is_path && [0, names.len()].contains(&addresses), "{path}:{line}: {ADVICE}");
        for pair in names.windows(2) {
            links.push(Link { parent: pair[0].clone(), child: pair[1].clone(), line });
        }
    }
    Ok(links)
}

/// A line's names, without the quotes and the empty last cells that a spreadsheet adds.
fn cells(line: &str) -> Result<Vec<String>> {
    let line = line.replace(";\t", ";").replace('\t', ";").replace("; \"", ";\"");
    let mut parser = csv::ReaderBuilder::new();
    parser.has_headers(false).delimiter(b';').buffer_capacity(line.len() + 1);
    let row = parser.from_reader(line.as_bytes()).into_records().next().transpose()?;
    let mut cells: Vec<String> = row.iter().flatten().map(|cell| cell.trim().to_owned()).collect();
    while cells.last().is_some_and(String::is_empty) {
        cells.pop();
    }
    Ok(cells)
}

/// A name's letters, without the prefix and language of `skos:prefLabel@pt`.
fn heading(name: &str) -> String {
    let key = label_key(name);
    let bare = key.trim_start_matches("skos:").split('@').next().unwrap_or_default();
    bare.chars().filter(|c| c.is_alphabetic()).collect()
}

/// Searches depth first, for a link back to a label on the way down.
fn link_in_cycle(links: &[Link]) -> Option<&Link> {
    let mut unvisited = HashMap::<String, Vec<&Link>>::default();
    for link in links.iter().rev() {
        unvisited.entry(label_key(&link.parent)).or_default().push(link);
    }
    for start in links {
        let mut way = vec![label_key(&start.parent)];
        let mut on_way: HashSet<String> = way.iter().cloned().collect();
        while let Some(label) = way.last() {
            let Some(link) = unvisited.get_mut(label).and_then(Vec::pop) else {
                on_way.remove(label);
                way.pop();
                continue;
            };
            let child = label_key(&link.child);
            if on_way.contains(&child) {
                return Some(link);
            }
            on_way.insert(child.clone());
            way.push(child);
        }
    }
    None
}

fn law_areas(xml: &str) -> Result<Vec<Link>> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut open = Vec::<String>::new();
    let mut links = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) if tag.name().as_ref() == "Naam" => {
                let name =
                    quick_xml::escape::unescape(&reader.read_text(tag.name())?)?.into_owned();
                if let Some(parent) = open.last() {
                    let read = &xml.as_bytes()[..xml.len().min(reader.buffer_position() as usize)];
                    let line = memchr::memchr_iter(b'\n', read).count() + 1;
                    links.push(Link { child: name.clone(), parent: parent.clone(), line });
                }
                open.push(name);
            }
            Event::End(tag) if tag.name().as_ref() == "Rechtsgebied" => drop(open.pop()),
            Event::Eof => break,
            _ => {}
        }
    }
    ensure!(!links.is_empty(), "it has no Rechtsgebied within another");
    Ok(links)
}
