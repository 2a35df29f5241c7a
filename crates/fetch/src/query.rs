//! Which rulings are wanted, and how that is put to the service.

use jiff::civil::Date as Day;
use lexcat_corpus::address::is_address;
use lexcat_corpus::label_key;

use crate::error::{Error, Result};
use crate::feed::{self, ListedValue};
use crate::predecessors::warn_of_predecessors;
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
        let law_areas = values(service, "Rechtsgebieden", &self.law_areas)?;
        parameters.extend(law_areas.into_iter().map(|area| ("subject", area.uri)));
        let courts = values(service, "Instanties", &self.courts)?;
        warn_of_predecessors(&courts, self.from);
        parameters.extend(courts.into_iter().map(|court| ("creator", court.uri)));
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

/// What one of the value lists says of the URIs among `wanted`, and then of its names.
fn values(
    service: &mut Service,
    list: &'static str,
    wanted: &[String],
) -> Result<Vec<ListedValue>> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let (uris, names): (Vec<_>, Vec<_>) = wanted.iter().partition(|name| is_address(name));
    let known = match value_list(service, list) {
        // URIs can do without it.
        Err(_) if names.is_empty() => Vec::new(),
        known => known?,
    };
    let mut values = Vec::new();
    for uri in uris {
        let listed = known.iter().find(|value| value.uri == *uri).cloned();
        values.push(listed.unwrap_or(ListedValue { uri: uri.clone(), ..Default::default() }));
    }
    for name in names {
        let key = label_key(name);
        let is_named = |value: &&ListedValue| value.names.iter().any(|it| label_key(it) == key);
        let found: Vec<ListedValue> = known.iter().filter(is_named).cloned().collect();
        if found.is_empty() {
            let examples = known.into_iter().flat_map(|value| value.names).take(EXAMPLE_NAMES);
            return Err(Error::UnknownName {
                name: name.clone(),
                list,
                examples: examples.collect(),
            });
        }
        values.extend(found);
    }
    Ok(values)
}

fn value_list(service: &mut Service, list: &'static str) -> Result<Vec<ListedValue>> {
    let answer = service.get(&format!("/Waardelijst/{list}"), &[])?;
    feed::value_list(&answer.ok_or(Error::NoValueList { list })?)
}
