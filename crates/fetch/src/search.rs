//! Reading all pages of a search.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Error, Result};
use crate::feed::{self, ListedRuling, Page};
use crate::service::{Parameter, Service};

/// The most that the service gives at once.
const PAGE_SIZE: usize = 1000;

/// A ruling that changes during the crawl moves to the end, and pulls another onto a page that was
/// already read. A second round finds that one.
const ROUNDS: usize = 2;

#[derive(Default)]
pub(crate) struct Listing {
    /// By ECLI, each in its latest state.
    pub rulings: BTreeMap<String, ListedRuling>,
    /// The total that the service gave last.
    pub announced: usize,
}

impl Listing {
    pub fn search(service: &mut Service, parameters: &[Parameter]) -> Result<Self> {
        let mut listing = Self::default();
        for _ in 0..ROUNDS {
            listing.add_all_pages(service, parameters)?;
            if listing.rulings.len() >= listing.announced {
                break;
            }
        }
        Ok(listing)
    }

    fn add_all_pages(&mut self, service: &mut Service, parameters: &[Parameter]) -> Result<()> {
        let mut offset = 0;
        let mut seen_versions = BTreeSet::new();
        loop {
            let page = page_at(service, parameters, offset, PAGE_SIZE)?;
            self.announced = page.total;
            offset += page.rulings.len();
            let seen_before = seen_versions.len();
            for ruling in page.rulings {
                seen_versions.insert((ruling.ecli.clone(), ruling.updated.clone()));
                self.rulings.insert(ruling.ecli.clone(), ruling);
            }
            let has_nothing_new = seen_versions.len() == seen_before;
            if has_nothing_new || offset >= self.announced {
                return Ok(());
            }
        }
    }
}

/// Waits while the service is down, and fails if it stays so.
pub(crate) fn wait_for_service(service: &mut Service, parameters: &[Parameter]) -> Result<()> {
    page_at(service, parameters, 0, 1).map(drop)
}

fn page_at(
    service: &mut Service,
    parameters: &[Parameter],
    offset: usize,
    size: usize,
) -> Result<Page> {
    let paging = [("max", size.to_string()), ("from", offset.to_string())];
    let answer = service.get("/uitspraken/zoeken", &[parameters, &paging].concat())?;
    feed::page(&answer.ok_or(Error::NoSearch)?)
}
