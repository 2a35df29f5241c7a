//! Which rulings are wanted, and how that is put to the service.

use jiff::civil::Date as Day;
use lexcat_corpus::label_key;

use crate::error::{Error, Result};
use crate::feed::{self, NamedUri};
use crate::service::{Parameter, Service};

/// The service takes a single date as that one day, so an open end is a far one.
const EARLIEST: Day = Day::constant(1800, 1, 1);
const LATEST: Day = Day::constant(2999, 12, 31);

/// Enough known names to show how they are spelled, without listing every court.
const EXAMPLE_NAMES: usize = 40;

/// Which rulings to fetch. Law areas and courts are names, abbreviations or the service's URIs.
#[derive(Debug, Default)]
pub struct Query {
    /// The first day of decision.
    pub from: Option<Day>,
    /// The last day of decision.
    pub to: Option<Day>,
    pub law_areas: Vec<String>,
    pub courts: Vec<String>,
}

impl Query {
    /// Asks the service for the URI of each name.
    pub(crate) fn parameters(&self, service: &mut Service) -> Result<Vec<Parameter>> {
        let mut parameters = self.dates()?;
        for uri in uris(service, "Rechtsgebieden", &self.law_areas)? {
            parameters.push(("subject", uri));
        }
        for uri in uris(service, "Instanties", &self.courts)? {
            parameters.push(("creator", uri));
        }
        Ok(parameters)
    }

    fn dates(&self) -> Result<Vec<Parameter>> {
        if self.from.is_none() && self.to.is_none() {
            return Ok(Vec::new());
        }
        let from = self.from.unwrap_or(EARLIEST);
        let to = self.to.unwrap_or(LATEST);
        if from > to {
            return Err(Error::BackwardDates);
        }
        Ok(vec![("date", from.to_string()), ("date", to.to_string())])
    }
}

/// The URIs among `wanted`, and then those that its names have in one of the value lists.
fn uris(service: &mut Service, list: &'static str, wanted: &[String]) -> Result<Vec<String>> {
    let (mut uris, names): (Vec<_>, Vec<_>) =
        wanted.iter().cloned().partition(|name| name.contains("://"));
    if names.is_empty() {
        return Ok(uris);
    }
    let answer = service.get(&format!("/Waardelijst/{list}"), &[])?;
    let known = feed::value_list(&answer.ok_or(Error::NoValueList { list })?)?;
    for name in names {
        let found = uris_named(&name, &known);
        if found.is_empty() {
            let examples = known.into_iter().take(EXAMPLE_NAMES).map(|value| value.name).collect();
            return Err(Error::UnknownName { name, list, examples });
        }
        uris.extend(found);
    }
    Ok(uris)
}

fn uris_named(name: &str, known: &[NamedUri]) -> Vec<String> {
    let key = label_key(name);
    let named = known.iter().filter(|value| label_key(&value.name) == key);
    named.map(|value| value.uri.clone()).collect()
}
