//! Keeping a folder of rulings up to date from the Rechtspraak open-data service.

mod feed;
mod journal;
mod service;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lexcat_artifact::progress;
use lexcat_output::{AtomicFile, Guard, Output};

use self::feed::Entry;
use self::journal::Journal;
pub use self::service::Service;
pub use jiff::civil::Date as Day;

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
    /// Files that are not as fetch saved them, and so were neither replaced nor removed.
    pub kept: Vec<PathBuf>,
}

pub fn fetch(service: &mut Service, query: &Query, folder: &Path, guard: Guard) -> Result<Fetched> {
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
    let journal = Journal::open(folder)?;
    AtomicFile::sweep(folder);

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
        let file = file_of(folder, &entry.ecli)?;
        let is_unchanged = journal.saved.get(&entry.ecli) == Some(&entry.updated) && file.exists();
        if is_unchanged && !entry.is_withdrawn {
            fetched.unchanged += 1;
            continue;
        }
        match Output::claim(&file, &journal, guard) {
            Ok(_) if entry.is_withdrawn => remove(&file, entry, &journal, &mut fetched)?,
            Ok(_) => download(service, &file, entry, &journal, &mut fetched)?,
            Err(lexcat_output::Error::WouldOverwrite { path, .. }) => fetched.kept.push(path),
            Err(error) => return Err(error.into()),
        }
    }
    // The service does not say in which time zone it reads `modified`, so updates overlap by a day.
    let day_before = |entry: &Entry| entry.updated.get(..10)?.parse::<Day>().ok()?.yesterday().ok();
    if let Some(day) = entries
        .iter()
        .filter_map(day_before)
        .max()
        .filter(|_| fetched.shortfall() == 0 && fetched.kept.is_empty())
    {
        journal.note_complete(query, format!("{day}T00:00:00"))?;
    }
    Ok(fetched)
}

fn remove(file: &Path, entry: &Entry, journal: &Journal, fetched: &mut Fetched) -> Result<()> {
    if file.exists() {
        fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
        journal.note_saved(&entry.ecli, "")?;
        fetched.removed += 1;
    }
    Ok(())
}

fn download(
    service: &mut Service,
    file: &Path,
    entry: &Entry,
    journal: &Journal,
    fetched: &mut Fetched,
) -> Result<()> {
    let answer = service.get("/uitspraken/content", &[("id", entry.ecli.clone())])?;
    let Some(xml) = answer.filter(|xml| is_ruling(xml)) else {
        fetched.missing.push(entry.ecli.clone());
        return Ok(());
    };
    journal.note_saving(&entry.ecli, &xml)?;
    let mut saved = AtomicFile::create_without_sweep(file)?;
    saved.write_all(&xml)?;
    saved.commit()?;
    journal.note_saved(&entry.ecli, &entry.updated)?;
    fetched.downloaded += 1;
    Ok(())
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
