//! Shell completions and man pages, from the programs' own help.

use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::{Annotate, Evaluate, Ingest, Predict, Tool, Train, Vectorize, output};

fn programs() -> [clap::Command; 7] {
    [
        Tool::command(),
        Ingest::command(),
        Annotate::command(),
        Vectorize::command(),
        Train::command(),
        Evaluate::command(),
        Predict::command(),
    ]
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    for mut program in programs() {
        let name = program.get_name().to_owned();
        clap_complete::generate(shell, &mut program, name, &mut script);
    }
    output::print(&String::from_utf8(script)?)
}

pub fn pages(folder: &Path) -> Result<()> {
    let written = std::fs::create_dir_all(folder).and_then(|()| {
        programs().into_iter().try_for_each(|program| clap_mangen::generate_to(program, folder))
    });
    written.with_context(|| format!("cannot write in {}", folder.display()))
}
