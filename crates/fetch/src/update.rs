//! Bringing a folder in line with what the service lists.

use std::path::Path;

use jiff::civil::Date as Day;
use lexcat_artifact::progress;
use lexcat_output::{Guard, Output};

use crate::error::Result;
use crate::feed::{self, ListedRuling};
use crate::fetched::Fetched;
use crate::folder::RulingFolder;
use crate::query::Query;
use crate::search::Listing;
use crate::service::{Parameter, Service};

/// Downloads the new and changed rulings that match a query, and removes the withdrawn ones.
///
/// It goes on past a ruling that is missing or was edited; [`Fetched::check`] tells if any was.
pub fn fetch(service: &mut Service, query: &Query, folder: &Path, guard: Guard) -> Result<Fetched> {
    let mut parameters = query.parameters(service)?;
    let query_key = serde_json::to_string(&parameters).expect("parameters are strings");
    let folder = RulingFolder::open(folder)?;
    if let Some(until) = folder.complete_until(&query_key) {
        parameters.push(("modified", until.clone()));
    }

    let mut update = Update { service, folder: &folder, guard, fetched: Fetched::default() };
    let rulings = update.list(&parameters)?;
    let bar = progress("rulings", Some(rulings.len()));
    for ruling in bar.wrap_iter(rulings.iter()) {
        update.apply(ruling)?;
    }
    drop(bar);

    let fetched = update.fetched;
    if fetched.check().is_ok()
        && let Some(day) = rulings.iter().filter_map(day_before_update).max()
    {
        folder.journal.note_complete(query_key, format!("{day}T00:00:00"))?;
    }
    fetched.log();
    Ok(fetched)
}

/// The service does not say in which time zone it reads `modified`, so updates overlap by a day.
fn day_before_update(ruling: &ListedRuling) -> Option<Day> {
    let day: Day = ruling.updated.get(.."YYYY-MM-DD".len())?.parse().ok()?;
    day.yesterday().ok()
}

struct Update<'a> {
    service: &'a mut Service,
    folder: &'a RulingFolder<'a>,
    guard: Guard<'a>,
    fetched: Fetched,
}

impl Update<'_> {
    /// The rulings that have a text, and then those that were withdrawn.
    fn list(&mut self, parameters: &[Parameter]) -> Result<Vec<ListedRuling>> {
        let only_with_text = [parameters, &[("return", "DOC".into())]].concat();
        let listing = Listing::search(self.service, &only_with_text)?;
        self.fetched.announced = listing.announced;
        self.fetched.listed = listing.rulings.len();
        let mut rulings: Vec<_> = listing.rulings.into_values().collect();
        // Most ECLIs have no text, but leaving those out may hide the withdrawn ones too.
        if !self.folder.journal.saved.is_empty() {
            let all = Listing::search(self.service, parameters)?;
            rulings.extend(all.rulings.into_values().filter(|ruling| ruling.is_withdrawn));
        }
        Ok(rulings)
    }

    fn apply(&mut self, ruling: &ListedRuling) -> Result<()> {
        let file = self.folder.file_of(&ruling.ecli)?;
        if !ruling.is_withdrawn && self.folder.holds(ruling) {
            self.fetched.unchanged += 1;
            return Ok(());
        }
        match Output::claim(&file, self.folder, self.guard) {
            Ok(_) if ruling.is_withdrawn => self.remove(ruling, &file),
            Ok(_) => self.download(ruling),
            Err(lexcat_output::Error::WouldOverwrite { path, .. }) => {
                self.fetched.kept.push(path);
                Ok(())
            }
            Err(error) => Err(error.into()),
        }
    }

    fn remove(&mut self, ruling: &ListedRuling, file: &Path) -> Result<()> {
        if file.exists() {
            self.folder.remove(ruling)?;
            self.fetched.removed += 1;
        }
        Ok(())
    }

    fn download(&mut self, ruling: &ListedRuling) -> Result<()> {
        let answer = self.service.get("/uitspraken/content", &[("id", ruling.ecli.clone())])?;
        match answer {
            Some(xml) if feed::is_ruling(&xml) => {
                self.folder.save(ruling, &xml)?;
                self.fetched.downloaded += 1;
            }
            _ => self.fetched.missing.push(ruling.ecli.clone()),
        }
        Ok(())
    }
}
