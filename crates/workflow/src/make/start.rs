//! The first call of the Makefile, which decides what is to be done.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use crate::error::{RequestError, Result};
use crate::make::clean::clean;
use crate::make::defaults::run_folder;
use crate::make::flags::Flags;
use crate::make::memory::recall::recall;
use crate::make::plan::run_plan::RunPlan;
use crate::make::running::show_file;
use crate::make::second_make::{SecondMake, Work};
use crate::make::settings::MakeSettings;
use crate::make::step::Step;
use crate::make::targets::Target;
use crate::manifest::contents::MANIFEST_FILE;
use crate::manifest::verification::{Verified, verify_file};
use crate::run::folder::{RunFolder, names_in};
use crate::run::step_name::{STUDY_PREFIX, StepName};

/// What is left to do or to tell after [`start_make`].
pub enum MakeOutcome {
    Done,
    Help(&'static str),
    /// One for each of the run's manifests.
    Verified(Vec<Verified>),
    UpToDate {
        goals: String,
        folder: PathBuf,
    },
    /// The answer to `make -q`, if there is work.
    Stale,
    /// The answer to `make -n`: the commands that may run.
    WouldRun(Vec<String>),
    Work(SecondMake),
}

/// Checks make's goals, and the flags and settings that it has put in the environment, and finds
/// the stale steps.
///
/// `bin` stands before the names of lexcat's programs, and `make` is the command that reads the
/// Makefile again. `make report` shows a report that is up to date on `echo`.
pub fn start_make(
    goals: &[String],
    bin: &str,
    make: &[String],
    echo: &mut dyn Write,
) -> Result<MakeOutcome> {
    let goals = if goals.is_empty() { &["all".to_owned()] } else { goals };
    let targets: Vec<Target> =
        goals.iter().map(|goal| Target::named(goal)).collect::<Result<_, _>>()?;
    if targets.contains(&Target::Help) {
        return Ok(MakeOutcome::Help(include_str!("help.txt")));
    }
    let flags = Flags::from_environment();
    if flags.touch {
        return Err(RequestError::Touch.into());
    }
    let settings = MakeSettings::from_environment()?;
    let run = run_folder(&settings)?;
    let call = Call { goals: goals.join(" "), targets, flags, run, bin, make };
    if call.targets.iter().all(Target::makes_something) {
        call.bring_up_to_date(settings, echo)
    } else {
        call.clean_or_verify()
    }
}

/// One call of make.
struct Call<'a> {
    /// As they were typed.
    goals: String,
    targets: Vec<Target>,
    flags: Flags,
    run: RunFolder,
    bin: &'a str,
    make: &'a [String],
}

impl Call<'_> {
    fn bring_up_to_date(
        self,
        mut settings: MakeSettings,
        echo: &mut dyn Write,
    ) -> Result<MakeOutcome> {
        let early_lock = self.lock_if_started()?;
        let recalled = recall(&self.run, &self.targets, &mut settings)?;
        let new_plan = || RunPlan::new(&self.run, &self.targets, &settings, &recalled, self.bin);
        let plan = new_plan()?;
        settings.ensure_all_used(&self.goals)?;
        let mut steps = plan.into_stale_steps(&self.run, self.flags)?;
        if steps.is_empty() {
            return self.up_to_date(echo);
        }
        if self.flags.question {
            return Ok(MakeOutcome::Stale);
        }
        if self.flags.dry_run {
            return Ok(MakeOutcome::WouldRun(steps.iter().flat_map(Step::commands).collect()));
        }
        let lock = match early_lock {
            Some(lock) => lock,
            None => {
                let lock = self.run.lock()?;
                // Now that the folder is a run's, an input that holds it passes over its files.
                if names_in(&self.run.path).len() > 1 {
                    steps = new_plan()?.into_stale_steps(&self.run, self.flags)?;
                }
                lock
            }
        };
        let work = Work { run: self.run, steps };
        Ok(MakeOutcome::Work(SecondMake::prepare(&work, lock, self.bin, self.make)?))
    }

    /// Locking makes the folder, and a make that is refused for its settings must leave none behind.
    fn lock_if_started(&self) -> Result<Option<File>> {
        if self.flags.only_looks() || !self.run.state().exists() {
            return Ok(None);
        }
        self.run.lock().map(Some)
    }

    fn up_to_date(self, echo: &mut dyn Write) -> Result<MakeOutcome> {
        if self.flags.question {
            return Ok(MakeOutcome::Done);
        }
        if self.targets.contains(&Target::Report) {
            show_file(&self.run.output_of(&StepName::Evaluate), echo)?;
            return Ok(MakeOutcome::Done);
        }
        Ok(MakeOutcome::UpToDate { goals: self.goals, folder: self.run.path })
    }

    /// Both take the settings of the run, and use only those that name its folder.
    fn clean_or_verify(self) -> Result<MakeOutcome> {
        let [target] = &self.targets[..] else { return Err(RequestError::TargetNotAlone.into()) };
        if self.flags.only_looks() {
            return Ok(MakeOutcome::Done);
        }
        if *target == Target::Clean {
            clean(&self.run)?;
            return Ok(MakeOutcome::Done);
        }
        let manifests = manifests_in(&self.run);
        let verified = manifests.iter().map(|path| verify_file(path, None));
        Ok(MakeOutcome::Verified(verified.collect::<Result<_>>()?))
    }
}

/// The manifests of a run and its studies. If there is none, the missing ones serve for a message.
fn manifests_in(run: &RunFolder) -> Vec<PathBuf> {
    let mut manifests = vec![run.join(MANIFEST_FILE)];
    for name in names_in(&run.path) {
        if name.starts_with(STUDY_PREFIX) {
            manifests.push(run.join(name).join(MANIFEST_FILE));
        }
    }
    if manifests.iter().any(|path| path.exists()) {
        manifests.retain(|path| path.exists());
    }
    manifests
}
