//! Conditions with their results.

use lexcat_evaluation::Run;

use crate::definition::conditions::Condition;

#[derive(Clone, Copy)]
pub struct ConditionRun<'a> {
    pub condition: &'a Condition,
    pub run: &'a Run,
}

/// Those that kept a feature. The others' scores say nothing, and are left out of summaries.
pub fn with_features<'a>(conditions: &[ConditionRun<'a>]) -> Vec<ConditionRun<'a>> {
    conditions.iter().copied().filter(|one| one.run.has_features()).collect()
}

pub fn runs_of<'a>(conditions: &[ConditionRun<'a>]) -> Vec<&'a Run> {
    conditions.iter().map(|one| one.run).collect()
}
