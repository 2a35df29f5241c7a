//! Bringing a folder in line with what the service lists.

use std::collections::BTreeSet;
use std::path::Path;

use jiff::civil::Date as Day;
use lexcat_artifact::progress;
use lexcat_output::{Guard, Output};

use crate::error::{Error, Result};
use crate::feed::{self, ListedRuling};
use crate::fetched::Fetched;
use crate::folder::RulingFolder;
use crate::query::Query;
use crate::search::{Listing, wait_for_service};
use crate::service::{Parameter, Service};

/// For one ruling, before and after making sure that the service is up.
const ATTEMPTS_FOR_RULING: u32 = 3;

/// Downloads the new and changed rulings that match a query, and removes the withdrawn ones.
///
/// It goes on past a ruling that fails, is missing or was edited; [`Fetched::check`] tells if any was.
pub fn fetch(service: &mut Service, query: &Query, folder: &Path, guard: Guard) -> Result<Fetched> {
    let mut parameters = query.parameters(service)?;
    let query_key = serde_json::to_string(&parameters).expect("parameters are strings");
    let folder = RulingFolder::open(folder)?;
    if let Some(until) = folder.complete_until(&query_key) {
        parameters.push(("modified", until.clone()));
    }

    let mut update = Update {
        service,
        parameters: &parameters,
        folder: &folder,
        guard,
        planned: BTreeSet::new(),
        fetched: Fetched::default(),
    };
    let rulings = update.list()?;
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
    feed::day_of(&ruling.updated)?.yesterday().ok()
}

struct Update<'a> {
    service: &'a mut Service,
    parameters: &'a [Parameter],
    folder: &'a RulingFolder<'a>,
    guard: Guard<'a>,
    /// The ECLIs that this run has seen to, or will.
    planned: BTreeSet<String>,
    fetched: Fetched,
}

impl Update<'_> {
    /// The rulings that have a text or were withdrawn, each once.
    fn list(&mut self) -> Result<Vec<ListedRuling>> {
        let parameters = self.parameters;
        let only_with_text = [parameters, &[("return", "DOC".into())]].concat();
        let listing = Listing::search(self.service, &only_with_text)?;
        self.fetched.announced = listing.announced;
        self.fetched.listed = listing.rulings.len();
        let mut rulings = listing.rulings;
        // Most ECLIs have no text, but leaving those out may hide the withdrawn ones too.
        if !self.folder.journal.saved.is_empty() {
            let all = Listing::search(self.service, parameters)?;
            rulings.extend(all.rulings.into_iter().filter(|(_, ruling)| ruling.is_withdrawn));
        }
        self.planned = rulings.keys().cloned().collect();
        Ok(rulings.into_values().collect())
    }

    fn apply(&mut self, ruling: &ListedRuling) -> Result<()> {
        let file = self.folder.file_of(&ruling.ecli)?;
        if !ruling.is_withdrawn && self.folder.holds(ruling) {
            self.fetched.unchanged += 1;
            return Ok(());
        }
        match Output::claim(&file, self.folder, self.guard) {
            Ok(_) if ruling.is_withdrawn && !ruling.is_replaced => self.remove(ruling, &file),
            Ok(_) => self.download(ruling, &file),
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

    fn download(&mut self, ruling: &ListedRuling, file: &Path) -> Result<()> {
        let content = self.content(&ruling.ecli)?;
        if let Content::Ruling(xml) = &content
            && let Some(successor) = feed::successor_in(xml)
        {
            self.remove(ruling, file)?;
            return self.follow(ruling, successor);
        }
        match content {
            Content::Failed(cause) => self.pass_over(ruling, &cause),
            _ if ruling.is_withdrawn => {
                log::warn!("{} was replaced, and the service does not say by what", ruling.ecli);
                self.remove(ruling, file)?
            }
            Content::NotFound => self.pass_over(ruling, "the service does not have it"),
            Content::Ruling(xml) => {
                self.folder.save(ruling, &xml)?;
                self.fetched.downloaded += 1;
            }
        }
        Ok(())
    }

    fn pass_over(&mut self, ruling: &ListedRuling, cause: &str) {
        log::warn!("{} was not fetched: {cause}", ruling.ecli);
        self.fetched.missing.push(ruling.ecli.clone());
    }

    /// The new ECLI need not match the query: the old one may have had the wrong court or year.
    fn follow(&mut self, replaced: &ListedRuling, successor: String) -> Result<()> {
        log::info!("{} was replaced by {successor}", replaced.ecli);
        if !self.planned.insert(successor.clone()) {
            return Ok(());
        }
        let updated = replaced.updated.clone();
        self.apply(&ListedRuling { ecli: successor, updated, ..ListedRuling::default() })
    }

    fn content(&mut self, ecli: &str) -> Result<Content> {
        let ask = |service: &mut Service| {
            service.get_within(ATTEMPTS_FOR_RULING, "/uitspraken/content", &[("id", ecli.into())])
        };
        let mut answer = ask(self.service);
        if matches!(answer, Err(Error::Unavailable { .. })) {
            wait_for_service(self.service, self.parameters)?;
            answer = ask(self.service);
        }
        Ok(match answer {
            Ok(Some(xml)) if !feed::is_ruling(&xml) => {
                Content::Failed("it got another page".into())
            }
            Ok(Some(xml)) => Content::Ruling(xml),
            Ok(None) => Content::NotFound,
            Err(Error::Unavailable { failure, .. }) => Content::Failed(failure),
            Err(Error::Refused { status, .. }) => Content::Failed(format!("status {status}")),
            Err(other) => return Err(other),
        })
    }
}

/// What the service gives for one ECLI while it is up.
enum Content {
    Ruling(Vec<u8>),
    NotFound,
    Failed(String),
}
