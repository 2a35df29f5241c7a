//! The options that every program takes.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use lexcat_output::Guard;
use log::{Level, LevelFilter};

use crate::{Recipe, usage};

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// A built-in recipe (default, tfidf-svm, intro-weighted, nouns) or a TOML file
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub recipe: Option<String>,
    /// Change one setting of the recipe; may be repeated
    #[arg(long, global = true, value_name = "TABLE.KEY=VALUE")]
    pub set: Vec<String>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", env = "SLURM_CPUS_PER_TASK", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Run less at once to stay near this much memory
    #[arg(
        long,
        global = true,
        value_name = "MB",
        env = "SLURM_MEM_PER_NODE",
        default_value_t = 4096
    )]
    memory: u32,
    /// Replace outputs whatever they hold
    #[arg(long, global = true)]
    force: bool,
    /// Print only results, warnings and errors
    #[arg(long, short, global = true)]
    quiet: bool,
}

impl Common {
    pub(crate) fn start(&self) -> Result<()> {
        let _ = log::set_logger(&Messages);
        log::set_max_level(if self.quiet { LevelFilter::Warn } else { LevelFilter::Info });
        lexcat_svm::simd::chosen().map_err(usage)?;
        // Slurm writes 0 for "all of the node's".
        if self.memory > 0 {
            lexcat_model::set_memory_budget(u64::from(self.memory) << 20);
        }
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()?)
    }

    /// What protects the user's files from a command that reads `inputs`.
    pub fn guard<'a>(&self, inputs: &'a [PathBuf]) -> Guard<'a> {
        Guard { force: self.force, inputs }
    }

    pub fn recipe(&self) -> Result<Recipe> {
        Recipe::load(self.recipe.as_deref().unwrap_or("default"))?.with_assignments(&self.set)
    }
}

struct Messages;

impl log::Log for Messages {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("lexcat")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let prefix = if record.level() <= Level::Warn { "warning: " } else { "" };
            let _ = writeln!(
                std::io::stderr(),
                "{prefix}{}",
                record.args().to_string().replace(char::is_control, " ")
            );
        }
    }

    fn flush(&self) {}
}
