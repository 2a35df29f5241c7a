//! The options and messages of `lexcat fetch`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use lexcat_corpus::fetch::{Day, Query, Service, fetch};
use lexcat_output::Guard;

use crate::usage;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true).multiple(true))]
pub struct Fetch {
    /// The first day of decision
    #[arg(long, group = "which", value_name = "YYYY-MM-DD")]
    from: Option<Day>,
    /// The last day of decision
    #[arg(long, group = "which", value_name = "YYYY-MM-DD")]
    to: Option<Day>,
    /// A law area's name or URI; may be repeated
    #[arg(long, group = "which", value_name = "NAME")]
    law_area: Vec<String>,
    /// A court's name, abbreviation or URI; may be repeated
    #[arg(long, group = "which", value_name = "NAME")]
    court: Vec<String>,
    /// The folder of XML files to fill or update
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The service's address
    #[arg(long, value_name = "URL", default_value = Service::ADDRESS)]
    service: String,
    /// The least time between two requests, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 100)]
    pause: u32,
}

impl Fetch {
    pub fn run(&self, guard: Guard) -> Result<()> {
        // The service takes a single date as that one day, so an open end is a far one.
        let (from, to) = (
            self.from.unwrap_or(Day::constant(1800, 1, 1)),
            self.to.unwrap_or(Day::constant(2999, 12, 31)),
        );
        if from > to {
            return Err(usage("--from is later than --to"));
        }
        let query = Query {
            dates: self.from.or(self.to).map(|_| (from, to)),
            law_areas: self.law_area.clone(),
            courts: self.court.clone(),
        };
        let fetched = fetch(
            &mut Service::new(&self.service, Duration::from_millis(self.pause.into())),
            &query,
            &self.output,
            guard,
        )?;
        log::info!(
            "of {} rulings announced, {} were downloaded, {} were unchanged and {} were withdrawn and removed",
            fetched.announced,
            fetched.downloaded,
            fetched.unchanged,
            fetched.removed
        );
        for file in &fetched.kept {
            log::warn!("kept {}, which is not as fetch saved it", file.display());
        }
        ensure!(
            fetched.kept.is_empty(),
            "{} files would have been replaced or removed, and were kept; move them away, or give --force",
            fetched.kept.len()
        );
        let examples: String =
            fetched.missing.iter().take(5).map(|ecli| format!(" {ecli}")).collect();
        ensure!(
            fetched.shortfall() == 0,
            "a shortfall of {}: the service announced {} rulings, listed {} and had no document for {}{examples}; the others are saved, so run the same command later",
            fetched.shortfall(),
            fetched.announced,
            fetched.listed,
            fetched.missing.len()
        );
        Ok(())
    }
}
