//! Suggestions over Annif's REST API.
//!
//! A [`Server`] takes connections on one thread, reads each `body` within the `limits`, and has the
//! `api` answer it on a thread pool. Each [`Project`] is a model file, which may be replaced.

mod api;
mod body;
mod error;
mod limits;
mod problem;
mod project;
mod request;
mod server;
mod suggester;

pub use error::{Error, Result};
pub use project::Project;
pub use server::Server;
