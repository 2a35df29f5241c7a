//! Writes a load of the size in Kluge (2018): rulings in Rechtspraak's XML, spliced from passages of
//! real ones. It is for timing only; its scores say nothing about real rulings.
//!
//! Usage: `load RULINGS FOLDER [DOCUMENTS] [SEED]`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use lexcat_artifact::Shard;
use lexcat_svm::Random;
use rayon::prelude::*;

const DOCUMENTS: usize = 290_000;
const PASSAGE_WORDS: usize = 14;
const MEAN_TEXT_BYTES: f64 = 5150.0;
/// The share of rulings whose text is of another area than their label.
const MISFILED: f64 = 0.02;
/// The share of rulings that are about a child area and lack its label, or the other way round.
const UNREFINED: f64 = 0.06;

/// Each area with its documents in the paper, and its children with theirs. The paper says only
/// that its other areas have fewer than 150.
const AREAS: [(&str, usize, &str); 4] = [
    (
        "Bestuursrecht",
        170_266,
        "Belastingrecht 36697,Socialezekerheidsrecht 22962,Vreemdelingenrecht 14456,Omgevingsrecht 7601,\
         Ambtenarenrecht 3586,Bestuursprocesrecht 232,Bestuursstrafrecht 123,Europees bestuursrecht 21",
    ),
    (
        "Civiel recht",
        74_444,
        "Personen- en familierecht 12155,Insolventierecht 1448,Arbeidsrecht 709,Verbintenissenrecht 495,\
         Ondernemingsrecht 346,Burgerlijk procesrecht 282,Aanbestedingsrecht 93,Intellectueel-eigendomsrecht 87,\
         Internationaal privaatrecht 80,Goederenrecht 50,Mededingingsrecht 30,Europees civiel recht 20",
    ),
    (
        "Strafrecht",
        39_635,
        "Materieel strafrecht 157,Strafprocesrecht 50,Internationaal strafrecht 30,Europees strafrecht 20,\
         Penitentiair strafrecht 20",
    ),
    ("Internationaal publiekrecht", 30, ""),
];

/// Passages of real rulings, escaped for XML: all of them, and by label.
#[derive(Default)]
struct Passages {
    all: Vec<String>,
    by_label: BTreeMap<String, Vec<usize>>,
}

impl Passages {
    fn read(path: PathBuf) -> Result<Self> {
        let mut passages = Self::default();
        lexcat_corpus::read(&[path], &Default::default(), Shard::WHOLE, Ok, |batch| {
            batch.records().for_each(|record| passages.add(record));
            anyhow::Ok(())
        })?;
        Ok(passages)
    }

    fn add(&mut self, record: &lexcat_corpus::Record) {
        let separates = |c: char| c.is_whitespace() || c.is_control();
        let words: Vec<&str> =
            record.text.split(separates).filter(|word| !word.is_empty()).collect();
        for passage in words.chunks(PASSAGE_WORDS) {
            for label in record.labels.iter().flatten() {
                self.by_label.entry(label.clone()).or_default().push(self.all.len());
            }
            let text = passage.join(" ");
            self.all.push(text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"));
        }
    }

    /// An area that no real ruling has gets a stretch of passages of its own.
    fn draw(&self, area: Option<&str>, random: &mut Random) -> &str {
        let at = match area.map(|area| (area, self.by_label.get(area))) {
            Some((_, Some(own))) => own[random.below(own.len())],
            Some((area, None)) => {
                (lexcat_corpus::text_digest(area) % 1_000_000) as usize + random.below(2000)
            }
            None => random.below(self.all.len()),
        };
        &self.all[at % self.all.len()]
    }
}

fn pick<T>(
    choices: impl Iterator<Item = (T, usize)>,
    total: usize,
    random: &mut Random,
) -> Option<T> {
    let mut left = random.below(total);
    choices
        .into_iter()
        .find(|&(_, size)| left.checked_sub(size).map(|rest| left = rest).is_none())
        .map(|(choice, _)| choice)
}

/// A parent, or the given one, and perhaps one of its children.
fn draw_areas(parent: Option<&str>, random: &mut Random) -> (&'static str, Option<&'static str>) {
    let drawn = pick(
        AREAS.iter().map(|area| (area, area.1)),
        AREAS.iter().map(|area| area.1).sum(),
        random,
    );
    let &(parent, size, children) =
        AREAS.iter().find(|area| Some(area.0) == parent).or(drawn).unwrap_or(&AREAS[0]);
    let children = children
        .split(',')
        .filter_map(|child| child.rsplit_once(' '))
        .map(|(name, size)| (name, size.parse().unwrap_or(0)));
    (parent, pick(children, size, random))
}

/// Names and case numbers give a real archive its long tail of rare words.
fn rare_word(random: &mut Random) -> String {
    const SYLLABLES: [&str; 16] = [
        "ber", "dam", "en", "ga", "hof", "ink", "ker", "lo", "ma", "nes", "oo", "rij", "sen", "te",
        "ven", "wal",
    ];
    let rank = 820_000f64.powf(0.35 + 0.65 * random.share()) as usize;
    std::iter::successors(Some(rank), |rest| Some(rest / 16).filter(|&rest| rest > 0))
        .map(|rest| SYLLABLES[rest % 16])
        .collect()
}

fn ruling(ecli: &str, passages: &Passages, random: &mut Random) -> Result<String> {
    let (parent, child) = draw_areas(None, random);
    let (about, about_child) = match random.share() {
        chance if chance < MISFILED => draw_areas(None, random),
        chance if chance < MISFILED + UNREFINED => draw_areas(Some(parent), random),
        _ => (parent, child),
    };
    let subject = child.map_or(parent.to_owned(), |child| format!("{parent}; {child}"));
    let date = format!(
        "{}-{:02}-{:02}",
        1999 + random.below(18),
        1 + random.below(12),
        1 + random.below(28)
    );
    let mut xml = format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
    <rdf:Description>
      <dcterms:identifier>{ecli}</dcterms:identifier>
      <dcterms:modified>{date}T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">{date}</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">{subject}</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
"#
    );
    let length = (MEAN_TEXT_BYTES * (0.2 + 0.8 * -(1.0 - random.share()).ln())) as usize;
    let mut written = 0;
    while written < length {
        xml.push_str("    <para>");
        for _ in 0..4 {
            let area = [about_child.or(Some(about)), Some(about), None, None][random.below(4)];
            let passage = passages.draw(area, random);
            written += passage.len();
            write!(xml, "{passage} ")?;
        }
        writeln!(xml, "{}</para>", rare_word(random))?;
    }
    Ok(xml + "  </uitspraak>\n</open-rechtspraak>\n")
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let (rulings, folder) = arguments
        .next()
        .zip(arguments.next())
        .context("usage: load RULINGS FOLDER [DOCUMENTS] [SEED]")?;
    let documents = arguments.next().map_or(Ok(DOCUMENTS), |count| count.parse())?;
    let seed = arguments.next().map_or(Ok(0), |seed| seed.parse())?;
    let passages = Passages::read(rulings.into())?;
    (0..documents).into_par_iter().try_for_each(|number| {
        let folder = PathBuf::from(&folder).join(format!("{:03}", number / 2000));
        let ecli = format!("ECLI:NL:LOAD:{}:{number:07}", 2000 + seed);
        std::fs::create_dir_all(&folder)?;
        let xml = ruling(&ecli, &passages, &mut Random::new(seed, number as u64))?;
        Ok(std::fs::write(folder.join(ecli.replace(':', "_") + ".xml"), xml)?)
    })
}
