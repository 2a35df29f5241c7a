//! Keeping a folder of rulings up to date from the Rechtspraak open-data service.

mod feed;
mod service;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lexcat_artifact::{AtomicFile, progress, write_atomically};
use serde::{Deserialize, Serialize};

use self::feed::Entry;
pub use self::service::Service;
pub use jiff::civil::Date as Day;

/// Hidden, so that ingest passes over it.
const JOURNAL: &str = ".lexcat-fetch.jsonl";
const PAGE_SIZE: usize = 1000;

/// Which rulings to fetch. Law areas and courts are names, abbreviations or the service's URIs.
#[derive(Debug, Default)]
pub struct Query {
    pub dates: Option<(Day, Day)>,
    pub law_areas: Vec<String>,
    pub courts: Vec<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Fetched {
    pub announced: usize,
    pub listed: usize,
    pub downloaded: usize,
    pub unchanged: usize,
    pub removed: usize,
    /// Listed, but the service had no document.
    pub missing: Vec<String>,
}

/// A line of the journal, which is only appended to while a run lasts, so that any run can resume.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    /// This version of a ruling is in the folder.
    Saved { ecli: String, updated: String },
    /// Everything that this query gave up to this modification time is in the folder.
    Complete { query: String, until: String },
}

#[derive(Default)]
struct Journal {
    saved: BTreeMap<String, String>,
    complete: BTreeMap<String, String>,
}

impl Journal {
    fn load(path: &Path) -> Self {
        let mut journal = Self::default();
        // A line cut short by a kill only costs one download.
        for line in
            fs::read_to_string(path).unwrap_or_default().lines().flat_map(serde_json::from_str)
        {
            match line {
                Line::Saved { ecli, updated } => journal.saved.insert(ecli, updated),
                Line::Complete { query, until } => journal.complete.insert(query, until),
            };
        }
        journal
    }
}

pub fn fetch(service: &mut Service, query: &Query, folder: &Path) -> Result<Fetched> {
    let mut parameters = Vec::new();
    parameters.extend(
        query
            .dates
            .iter()
            .flat_map(|(from, to)| [("date", from.to_string()), ("date", to.to_string())]),
    );
    for (key, list, wanted) in
        [("subject", "Rechtsgebieden", &query.law_areas), ("creator", "Instanties", &query.courts)]
    {
        parameters.extend(identifiers(service, list, wanted)?.into_iter().map(|uri| (key, uri)));
    }
    let query = serde_json::to_string(&parameters)?;
    let path = folder.join(JOURNAL);
    if !path.exists() {
        write_atomically(&path, "")?;
    }
    let mut log = fs::File::options()
        .append(true)
        .open(&path)
        .with_context(|| format!("cannot write {}", path.display()))?;
    ensure!(
        !matches!(log.try_lock(), Err(fs::TryLockError::WouldBlock)),
        "another fetch is using {}; wait for it",
        folder.display()
    );
    AtomicFile::sweep(folder);
    let journal = Journal::load(&path);
    let mut record = |line: Line| anyhow::Ok(writeln!(log, "\n{}", serde_json::to_string(&line)?)?);

    let is_whole = journal.saved.keys().all(|ecli| {
        file_of(folder, ecli).is_ok_and(|file| file.exists()) || journal.saved[ecli].is_empty()
    });
    parameters.extend(
        journal.complete.get(&query).filter(|_| is_whole).map(|until| ("modified", until.clone())),
    );
    let (mut entries, announced) =
        list(service, &[&parameters[..], &[("return", "DOC".into())]].concat())?;
    let mut fetched = Fetched { announced, listed: entries.len(), ..Fetched::default() };
    // Most ECLIs have no text, but leaving those out may hide the withdrawn ones too.
    if !journal.saved.is_empty() {
        entries
            .extend(list(service, &parameters)?.0.into_iter().filter(|entry| entry.is_withdrawn));
    }
    let bar = progress("rulings", Some(entries.len()));
    for entry in bar.wrap_iter(entries.iter()) {
        let (file, ecli) = (file_of(folder, &entry.ecli)?, entry.ecli.clone());
        if entry.is_withdrawn {
            if file.exists() {
                fs::remove_file(&file)
                    .with_context(|| format!("cannot remove {}", file.display()))?;
                record(Line::Saved { ecli, updated: String::new() })?;
                fetched.removed += 1;
            }
        } else if journal.saved.get(&ecli) == Some(&entry.updated) && file.exists() {
            fetched.unchanged += 1;
        } else if let Some(xml) = service
            .get("/uitspraken/content", &[("id", ecli.clone())])?
            .filter(|xml| is_ruling(xml))
        {
            let mut saved = AtomicFile::create_without_sweep(&file)?;
            saved.write_all(&xml)?;
            saved.commit()?;
            record(Line::Saved { ecli, updated: entry.updated.clone() })?;
            fetched.downloaded += 1;
        } else {
            fetched.missing.push(ecli);
        }
    }
    // The service does not say in which time zone it reads `modified`, so updates overlap by a day.
    let day_before = |entry: &Entry| entry.updated.get(..10)?.parse::<Day>().ok()?.yesterday().ok();
    if let Some(day) =
        entries.iter().filter_map(day_before).max().filter(|_| fetched.shortfall() == 0)
    {
        record(Line::Complete { query, until: format!("{day}T00:00:00") })?;
    }
    Ok(fetched)
}

impl Fetched {
    /// How many of the announced rulings are not accounted for.
    pub fn shortfall(&self) -> usize {
        self.announced.saturating_sub(self.listed) + self.missing.len()
    }
}

/// A maintenance page can come with status 200.
fn is_ruling(xml: &[u8]) -> bool {
    memchr::memmem::rfind(xml, b"</open-rechtspraak>").is_some()
}

fn file_of(folder: &Path, ecli: &str) -> Result<PathBuf> {
    let is_plain = ecli.starts_with("ECLI:")
        && ecli.chars().all(|c| c.is_ascii_alphanumeric() || ":.".contains(c));
    ensure!(is_plain, "the service listed {ecli:?}, which is not an ECLI; check --service");
    Ok(folder.join(ecli.replace(':', "_") + ".xml"))
}

/// Every entry once, in its latest state, and the total that the service announced.
fn list(service: &mut Service, parameters: &[(&str, String)]) -> Result<(Vec<Entry>, usize)> {
    let mut entries = BTreeMap::new();
    let mut announced = 0;
    // A ruling that changes during the crawl moves to the end and pulls another onto a page that
    // was already read. A second round finds that one.
    for _round in 0..2 {
        let (mut offset, mut seen) = (0, BTreeSet::new());
        loop {
            let paging = [("max", PAGE_SIZE.to_string()), ("from", offset.to_string())];
            let xml = service.get("/uitspraken/zoeken", &[parameters, &paging].concat())?;
            let page = feed::page(
                &xml.context("the service has no search at this address; check --service")?,
            )?;
            (announced, offset) = (page.total, offset + page.entries.len());
            let fresh = page
                .entries
                .iter()
                .filter(|entry| seen.insert((entry.ecli.clone(), entry.updated.clone())))
                .count();
            entries.extend(page.entries.into_iter().map(|entry| (entry.ecli.clone(), entry)));
            if fresh == 0 || offset >= announced {
                break;
            }
        }
        if entries.len() >= announced {
            break;
        }
    }
    Ok((entries.into_values().collect(), announced))
}

/// Looks names up in one of the service's value lists.
fn identifiers(service: &mut Service, list: &str, wanted: &[String]) -> Result<Vec<String>> {
    let (mut uris, names): (Vec<_>, Vec<_>) =
        wanted.iter().cloned().partition(|name| name.contains("://"));
    if names.is_empty() {
        return Ok(uris);
    }
    let xml = service.get(&format!("/Waardelijst/{list}"), &[])?;
    let known = feed::value_list(&xml.with_context(|| {
        format!("the service has no list {list}; give URIs in place of names")
    })?)?;
    for name in names {
        let key = crate::label_key(&name);
        let before = uris.len();
        uris.extend(
            known
                .iter()
                .filter(|(other, _)| crate::label_key(other) == key)
                .map(|(_, uri)| uri.clone()),
        );
        if uris.len() == before {
            let examples: Vec<_> = known.iter().take(40).map(|(name, _)| name.as_str()).collect();
            bail!(
                "the service does not know '{name}'; its list {list} begins {}",
                examples.join(", ")
            );
        }
    }
    Ok(uris)
}
