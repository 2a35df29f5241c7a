//! The steps that make's targets need, and which of those are stale.

use std::path::PathBuf;

use crate::error::Result;
use crate::make::flags::Flags;
use crate::make::memory::recall::Recalled;
use crate::make::plan::idle_settings::ensure_none_is_idle;
use crate::make::plan::planner::Planner;
use crate::make::plan::request::Request;
use crate::make::plan::{corpus_steps, manifest_steps, model_steps, result_steps, study_steps};
use crate::make::settings::MakeSettings;
use crate::make::step::Step;
use crate::make::targets::Target;
use crate::run::folder::RunFolder;

pub struct RunPlan {
    /// Each after those that it needs.
    steps: Vec<Step>,
    /// The user's files that they read.
    inputs: Vec<PathBuf>,
}

impl RunPlan {
    /// `bin` stands before the names of lexcat's programs.
    pub fn new(
        run: &RunFolder,
        targets: &[Target],
        settings: &MakeSettings,
        recalled: &Recalled,
        bin: &str,
    ) -> Result<Self> {
        let request = Request::new(run, targets, settings, recalled)?;
        let mut planner = Planner::new(&request, bin);
        for target in targets {
            plan_target(&mut planner, target)?;
        }
        ensure_none_is_idle(&request, &planner.recipes_of_studies)?;
        Ok(Self { steps: planner.steps, inputs: planner.inputs })
    }

    /// The steps that are stale, or that follow one which is. Fails if any of them would have to
    /// replace something of the user's. The records of the others get this make's settings.
    pub fn into_stale_steps(self, run: &RunFolder, flags: Flags) -> Result<Vec<Step>> {
        let mut stale: Vec<Step> = Vec::new();
        let mut fresh = Vec::new();
        for step in self.steps {
            let follows_stale = stale.iter().any(|earlier| step.after.contains(&earlier.name));
            if flags.always || follows_stale || !step.is_fresh(run) {
                step.check_outputs(run, &self.inputs)?;
                stale.push(step);
            } else {
                fresh.push(step);
            }
        }
        if !flags.only_looks() {
            for step in fresh {
                step.update_remembered(run)?;
            }
        }
        Ok(stale)
    }
}

fn plan_target(planner: &mut Planner, target: &Target) -> Result<()> {
    match target {
        Target::All => manifest_steps::whole_run(planner),
        Target::Ingest => corpus_steps::ingest(planner),
        Target::Annotate => corpus_steps::annotate(planner),
        Target::Vectorize => model_steps::vectorize(planner),
        Target::Train => model_steps::train(planner),
        Target::Validate => model_steps::validate(planner),
        Target::Evaluate | Target::Report => result_steps::evaluate(planner),
        Target::Predict => result_steps::predict(planner),
        Target::Review => result_steps::review(planner),
        Target::Mistakes => result_steps::mistakes(planner),
        Target::Study(name) => study_steps::study(planner, name.as_deref()),
        Target::Verify | Target::Clean | Target::Help => Ok(()),
    }
}
