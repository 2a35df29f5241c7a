//! Shell completions and man pages, from the programs' own help.

use std::io::BufRead;
use std::path::Path;

use anyhow::Result;
use clap::{Command, CommandFactory};
use lexcat_output::{Guard, OutputFolder, Purpose, TextKind};

use crate::output;
use crate::stages::{Annotate, Evaluate, Ingest, Predict, Train, Vectorize};

static MAN_PAGES: TextKind = TextKind::new("a man page", Purpose::Results).known_by(is_man_page);

/// A page's title follows a few lines of definitions.
const LINES_TO_TITLE: usize = 5;

fn is_man_page(text: &mut dyn BufRead) -> bool {
    text.lines().take(LINES_TO_TITLE).flatten().any(|line| line.starts_with(".TH lexcat"))
}

/// `tool` is the command line of `lexcat` itself.
fn programs(tool: Command) -> [Command; 7] {
    [
        tool,
        Ingest::command(),
        Annotate::command(),
        Vectorize::command(),
        Train::command(),
        Evaluate::command(),
        Predict::command(),
    ]
}

pub fn completions(tool: Command, shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    for mut program in programs(tool) {
        let name = program.get_name().to_owned();
        clap_complete::generate(shell, &mut program, name, &mut script);
    }
    output::print(&String::from_utf8(script)?)
}

pub fn pages(tool: Command, folder: &Path, guard: Guard) -> Result<()> {
    let folder = OutputFolder::claim(folder, &MAN_PAGES, guard)?;
    let mut pages = Vec::new();
    for program in programs(tool) {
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
