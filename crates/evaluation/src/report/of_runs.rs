//! Which sections the report on some runs has, and in what order.

use super::contents::{Report, ReportSection};
use super::sections::advice::advice;
use super::sections::comparisons::{compared, distributions};
use super::sections::labels::{per_label, support_histogram};
use super::sections::mistakes::{confusions, disagreements};
use super::sections::overview::overview;
use super::sections::probabilities::{reliability, review_queue};
use super::sections::scores::{headline, ranking, seeds};
use super::sections::side_by_side::side_by_side;
use super::sections::sources::by_source;
use crate::compare::Comparison;
use crate::error::Result;
use crate::run::{Decider, Run};

impl Report {
    /// `comparisons` are of the later runs with the first.
    pub fn of_runs(runs: &[Run], comparisons: &[Comparison]) -> Result<Self> {
        let all: Vec<&Run> = runs.iter().collect();
        let mut sections = of_each(runs, sections_of);
        if runs.len() > 1 {
            sections.push(compared(comparisons, runs[0].settings.alpha));
            sections.extend(distributions(&all).map(ReportSection::detail));
            sections.push(side_by_side(&all)?);
        }
        // A table's file is named by its place, so those that not every report has come last.
        sections
            .extend(of_each(runs, |run| by_source(run).into_iter().chain(seeds(&[run])).collect()));
        let mut answers = Vec::new();
        if let [run] = runs
            && run.decider == Decider::Lexcat
        {
            answers = overview(run);
            sections.extend(advice(run).map(ReportSection::detail));
        }
        let provenance =
            runs.iter().map(|run| (run.name.clone(), run.provenance.clone())).collect();
        Ok(Self { title: "lexcat report".into(), overview: answers, sections, provenance })
    }
}

fn of_each(runs: &[Run], sections_of: impl Fn(&Run) -> Vec<ReportSection>) -> Vec<ReportSection> {
    let mut sections = Vec::new();
    for run in runs {
        for mut section in sections_of(run) {
            if runs.len() > 1 {
                section.prefix_title(&run.name);
            }
            sections.push(section);
        }
    }
    sections
}

fn sections_of(run: &Run) -> Vec<ReportSection> {
    let mut sections = vec![headline(run), per_label(&[run])];
    if run.has_scores() {
        sections.push(ranking(run).detail());
    }
    if run.has_review_queue() {
        sections.push(review_queue(run));
    }
    if run.pooled.is_calibrated {
        sections.push(reliability(run).detail());
    }
    sections.push(support_histogram(run).detail());
    sections.extend(confusions(run).map(ReportSection::detail));
    if run.has_scores() {
        sections.extend(disagreements(run).map(ReportSection::detail));
    }
    sections
}
