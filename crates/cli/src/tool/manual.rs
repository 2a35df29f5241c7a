//! Shell completions and man pages, from the programs' own help.

use std::path::Path;

use anyhow::Result;
use clap::CommandFactory;
use lexcat_output::{Guard, OutputFolder};

use crate::kinds::MAN_PAGES;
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

pub fn pages(folder: &Path, guard: Guard) -> Result<()> {
    let folder = OutputFolder::claim(folder, &MAN_PAGES, guard)?;
    let mut pages = Vec::new();
    for program in programs() {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let shown = program.get_subcommands().filter(|command| !command.is_hide_set());
        for command in shown.chain([&program]) {
            let page = clap_mangen::Man::new(command.clone());
            let mut text = Vec::new();
            page.render(&mut text)?;
            pages.push((page.get_filename(), String::from_utf8(text)?));
        }
    }
    Ok(folder.replace_with(&pages)?)
}
