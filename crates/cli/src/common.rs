//! The options that every program takes.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_model::MemoryBudget;
use lexcat_output::Guard;
use lexcat_recipe::{Recipe, ensure_all_read};
use rayon::{ThreadPool, ThreadPoolBuilder};

const CPUS_OF_TASK: &str = "SLURM_CPUS_PER_TASK";
/// Slurm sets the other only if `--cpus-per-task` was given.
const CPUS_OF_JOB: &str = "SLURM_CPUS_ON_NODE";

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
    #[arg(long, global = true, value_name = "N", env = CPUS_OF_TASK, value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Train within this much memory, or refuse [default, and for 0: no limit, but aim at 4096]
    #[arg(long, global = true, value_name = "MB", env = "SLURM_MEM_PER_NODE")]
    memory: Option<u32>,
    /// Replace outputs whatever they hold
    #[arg(long, global = true)]
    force: bool,
    /// Print only results, warnings and errors
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

impl Common {
    pub fn thread_pool(&self) -> Result<ThreadPool> {
        // To rayon, 0 means all cores.
        let threads =
            self.threads.map_or_else(|| slurm_number(CPUS_OF_JOB).unwrap_or(0), u32::from);
        Ok(ThreadPoolBuilder::new().num_threads(threads as usize).build()?)
    }

    pub fn memory(&self) -> MemoryBudget {
        match self.memory.or_else(memory_by_cpus) {
            // Slurm writes 0 for "all of the node's".
            None | Some(0) => MemoryBudget::default(),
            Some(megabytes) => MemoryBudget::megabytes(megabytes.into()),
        }
    }

    /// What protects the user's files from a command that reads `inputs`.
    pub fn guard<'a>(&self, inputs: &'a [PathBuf]) -> Guard<'a> {
        Guard { force: self.force, inputs }
    }

    pub fn recipe(&self) -> Result<Recipe> {
        let recipe = Recipe::load(self.recipe.as_deref().unwrap_or("default"))?;
        let recipe = recipe.with_assignments(&self.set)?;
        ensure_all_read(&self.set, &[&recipe])?;
        Ok(recipe)
    }
}

fn slurm_number(variable: &str) -> Option<u32> {
    std::env::var(variable).ok()?.parse().ok()
}

/// In megabytes. Many clusters give memory by the CPU, also to a job that asks for none.
fn memory_by_cpus() -> Option<u32> {
    let cpus = slurm_number(CPUS_OF_TASK).or(slurm_number(CPUS_OF_JOB)).unwrap_or(1);
    Some(slurm_number("SLURM_MEM_PER_CPU")?.saturating_mul(cpus))
}
