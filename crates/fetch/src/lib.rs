//! Keeping a folder of rulings up to date from the Rechtspraak open-data service.
//!
//! [`fetch`] asks a [`Service`] which rulings match a [`Query`], and downloads those that the
//! folder lacks. A journal in the folder lets a later call resume, or ask only for what changed.
//!
//! ```no_run
//! use std::path::Path;
//! use std::time::Duration;
//!
//! use lexcat_fetch::{Query, Service, fetch};
//! use lexcat_output::Guard;
//!
//! let mut service = Service::new(Service::ADDRESS, Duration::from_millis(100));
//! let query = Query { from: Some("2024-01-01".parse()?), ..Query::default() };
//! let fetched = fetch(&mut service, &query, Path::new("rulings"), Guard::default())?;
//! fetched.check()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod feed;
mod fetched;
mod folder;
mod journal;
mod predecessors;
mod query;
mod search;
mod service;
mod update;

pub use error::{Error, Result};
pub use fetched::Fetched;
pub use jiff::civil::Date as Day;
pub use query::Query;
pub use service::Service;
pub use update::fetch;
