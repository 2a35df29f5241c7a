//! The conditions that a section is about.

use lexcat_corpus::Corpus;
use lexcat_evaluation::report::ReportSection;
use lexcat_evaluation::report::sections::{
    compared, confusions, distributions, per_label_with_mean, seeds,
};
use lexcat_evaluation::{Comparison, Result, Run, best, check_comparable, compare};

use super::condition_run::{ConditionRun, runs_of, with_features};
use super::corpus_sections;
use super::factor_sections::{against_features, best_by_factor, design, factor_effects};
use super::learning_curve::learning_curve;
use super::sections::{baseline_and_best, features, labels, scores, summary};
use crate::definition::file::Show;
use crate::definition::study::Study;

/// Some conditions of a study, with the one that the others are set against.
pub struct ChosenConditions<'a> {
    conditions: Vec<ConditionRun<'a>>,
    /// Of the conditions that kept a feature. There is at least one.
    scored_runs: Vec<&'a Run>,
    baseline: &'a Run,
}

impl<'a> ChosenConditions<'a> {
    /// Of one experiment or all; `None` if that leaves no condition that kept a feature.
    pub fn new(
        study: &Study,
        all: &[ConditionRun<'a>],
        experiment: Option<&str>,
        only: &[String],
    ) -> Option<Self> {
        let is_chosen = |name: &str| experiment.is_none_or(|chosen| chosen == name);
        let mut conditions = all.to_vec();
        conditions.retain(|one| is_chosen(&one.condition.experiment));

        // The baseline need not be among those that `only` allows.
        let mut experiments = study.experiments.iter().filter(|other| is_chosen(&other.name));
        let baseline_name = experiments.find_map(|experiment| experiment.baseline.as_ref());
        let named = conditions.iter().find(|one| Some(&one.condition.name) == baseline_name);
        let baseline = named.or(conditions.first())?.run;

        let is_allowed = |level| study.factors.allows(only, level);
        conditions.retain(|one| one.condition.levels.iter().all(is_allowed));
        let scored_runs = runs_of(&with_features(&conditions));
        (!scored_runs.is_empty()).then_some(Self { conditions, scored_runs, baseline })
    }

    /// Of every other run with the baseline.
    pub fn comparisons(&self) -> Result<Vec<Comparison>> {
        let others = self.scored_runs.iter().filter(|&&run| !std::ptr::eq(run, self.baseline));
        compare(others.map(|&run| (run, self.baseline)), self.baseline.settings.measure)
    }

    /// A table that the study's file asks for. `None` if there is nothing to show.
    pub fn section(&self, show: Show, corpus: &Corpus) -> Result<Option<ReportSection>> {
        let runs = &self.scored_runs;
        let shows_scores = !matches!(
            show,
            Show::Labels | Show::Features | Show::Corpus | Show::Companions | Show::Design
        );
        if shows_scores {
            for run in runs {
                check_comparable(runs[0], run, self.baseline.settings.measure)?;
            }
        }
        Ok(match show {
            Show::Labels => Some(labels(self.baseline)),
            Show::Features => Some(features(&self.conditions)),
            Show::Summary => Some(summary(runs)),
            Show::Best => Some(best_by_factor(&self.conditions)?),
            Show::Scores => Some(scores(&self.conditions)?),
            Show::PerLabel => Some(per_label_with_mean(runs)),
            Show::Comparisons => Some(compared(&self.comparisons()?, self.baseline.settings.alpha)),
            Show::Distributions => distributions(runs),
            Show::Baseline => Some(baseline_and_best(self.baseline, &self.conditions)?),
            Show::Corpus => Some(corpus_sections::corpus(corpus, self.baseline)),
            Show::Companions => corpus_sections::companions(&corpus.catalogue),
            Show::Design => Some(design(&self.conditions)),
            Show::LearningCurve => Some(learning_curve(runs)?),
        })
    }

    /// The sections that every experiment gets, with its [`comparisons`](Self::comparisons).
    pub fn usual_sections(&self, comparisons: &[Comparison]) -> Result<Vec<ReportSection>> {
        let settings = &self.baseline.settings;
        let mut sections = vec![
            scores(&self.conditions)?,
            compared(comparisons, settings.alpha),
            factor_effects(&self.conditions).detail(),
            against_features(&self.conditions).detail(),
        ];
        let best = best(&self.scored_runs, settings.measure);
        if let Some(section) = confusions(best) {
            sections.push(section.note(format!("Of the best condition, {}.", best.name)).detail());
        }
        sections.extend(seeds(&self.scored_runs));
        Ok(sections)
    }
}
