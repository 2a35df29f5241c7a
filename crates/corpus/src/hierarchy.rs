//! Which labels are parents of which.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use quick_xml::events::Event;

use crate::read_text;

/// Rechtspraak's law areas, each with its children.
const LAW_AREAS: [(&str, &str); 4] = [
    (
        "Bestuursrecht",
        "Ambtenarenrecht,Belastingrecht,Bestuursprocesrecht,Bestuursstrafrecht,Europees bestuursrecht,\
         Mededingingsrecht,Omgevingsrecht,Socialezekerheidsrecht,Vreemdelingenrecht",
    ),
    (
        "Civiel recht",
        "Aanbestedingsrecht,Arbeidsrecht,Burgerlijk procesrecht,Europees civiel recht,Goederenrecht,\
         Insolventierecht,Intellectueel-eigendomsrecht,Internationaal privaatrecht,Mededingingsrecht,\
         Ondernemingsrecht,Personen- en familierecht,Verbintenissenrecht",
    ),
    (
        "Strafrecht",
        "Europees strafrecht,Internationaal strafrecht,Materieel strafrecht,Penitentiair strafrecht,\
         Strafprocesrecht",
    ),
    ("Internationaal publiekrecht", "Mensenrechten,Volkenrecht"),
];

pub fn is_law_area_of(child: &str, parent: &str) -> bool {
    let mut children = LAW_AREAS
        .iter()
        .filter(|area| area.0.eq_ignore_ascii_case(parent))
        .flat_map(|area| area.1.split(','));
    children.any(|known| known.eq_ignore_ascii_case(child))
}

/// Child and parent pairs, from `Parent; Child` lines or from Rechtspraak's list of law areas.
pub fn load(path: &str) -> Result<Vec<(String, String)>> {
    let text = read_text(Path::new(path))?;
    if text.trim_start().starts_with('<') {
        return law_areas(&text)
            .with_context(|| format!("{path} is not Rechtspraak's list of law areas"));
    }
    let mut pairs = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let names: Vec<_> =
            line.split([';', '\t']).map(str::trim).filter(|name| !name.is_empty()).collect();
        if !line.starts_with('#') {
            ensure!(
                names.len() != 1,
                "{path}:{number}: write a hierarchy as lines of 'Parent; Child'"
            );
            pairs.extend(names.windows(2).map(|pair| (pair[1].to_owned(), pair[0].to_owned())));
        }
    }
    Ok(pairs)
}

fn law_areas(xml: &str) -> Result<Vec<(String, String)>> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let (mut open, mut pairs) = (Vec::<String>::new(), Vec::new());
    loop {
        match reader.read_event()? {
            Event::Start(tag) if tag.name().as_ref() == "Naam" => {
                let name =
                    quick_xml::escape::unescape(&reader.read_text(tag.name())?)?.into_owned();
                pairs.extend(open.last().map(|parent| (name.clone(), parent.clone())));
                open.push(name);
            }
            Event::End(tag) if tag.name().as_ref() == "Rechtsgebied" => drop(open.pop()),
            Event::Eof => break,
            _ => {}
        }
    }
    ensure!(!pairs.is_empty(), "it has no Rechtsgebied within another");
    Ok(pairs)
}

/// Each label's parents and children.
#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    pub parents: Vec<Vec<u32>>,
    pub children: Vec<Vec<u32>>,
}

impl Hierarchy {
    /// From child and parent pairs.
    pub fn new(labels: usize, pairs: &[(u32, u32)]) -> Self {
        let mut hierarchy =
            Self { parents: vec![Vec::new(); labels], children: vec![Vec::new(); labels] };
        for &(child, parent) in pairs {
            hierarchy.parents[child as usize].push(parent);
            hierarchy.children[parent as usize].push(child);
        }
        hierarchy
    }

    /// The parents among a document's labels that come without any of their children.
    pub fn unrefined<'a>(&'a self, labels: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        labels.iter().copied().filter(|&label| {
            let children = &self.children[label as usize];
            !children.is_empty()
                && !labels.iter().any(|other| self.parents[*other as usize].contains(&label))
        })
    }

    /// The labels that a document may well lack only because nobody refined its parent label.
    pub fn undecided<'a>(&'a self, labels: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        self.unrefined(labels).flat_map(|parent| self.children[parent as usize].iter().copied())
    }
}
