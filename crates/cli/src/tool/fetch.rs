//! The options of `lexcat fetch`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use lexcat_fetch::{Day, Query, Service, fetch};
use lexcat_output::Guard;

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
        let mut service = Service::new(&self.service, Duration::from_millis(self.pause.into()));
        let query = Query {
            from: self.from,
            to: self.to,
            law_areas: self.law_area.clone(),
            courts: self.court.clone(),
        };
        let fetched = fetch(&mut service, &query, &self.output, guard)?;
        Ok(fetched.check()?)
    }
}
