//! The options of `lexcat serve`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use anyhow::Result;
use lexcat_serve::{Project, Server};

use crate::common::Common;
use crate::messages;
use crate::program::usage;
use crate::signals::catch_interruptions;

#[derive(clap::Args)]
pub struct Serve {
    /// The output of lexcat-train; may be repeated. The project's id is ID, or else the file's stem
    #[arg(long, required = true, value_name = "[ID=]FILE")]
    model: Vec<String>,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 5000)]
    port: u16,
    /// The IP address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
}

impl Serve {
    pub fn run(&self, common: &Common) -> Result<()> {
        if common.recipe.is_some() || !common.set.is_empty() {
            return Err(usage("a model is served as it was trained; leave out --recipe and --set"));
        }
        let projects = self.model.iter().map(|model| open_project(model));
        let projects = projects.collect::<Result<_, _>>()?;
        let stop = catch_interruptions()?;
        let server = Server::listen(projects, SocketAddr::new(self.host, self.port))?;
        // Also with --quiet, since a caller may have to read the port.
        messages::say("", &format!("listening on http://{}/v1/", server.address));
        server.run(&stop);
        Ok(())
    }
}

fn open_project(model: &str) -> lexcat_serve::Result<Project> {
    match model.split_once('=') {
        Some((id, file)) if !id.is_empty() && !id.contains('/') && !Path::new(model).exists() => {
            Project::open(Some(id), Path::new(file))
        }
        _ => Project::open(None, Path::new(model)),
    }
}
