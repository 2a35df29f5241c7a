//! Which sections the report on some runs has, and in what order.

use super::contents::{Report, ReportSection};
use super::sections::comparisons::{compared, distributions};
use super::sections::labels::{per_label, support_histogram};
use super::sections::mistakes::{confusions, disagreements};
use super::sections::probabilities::{reliability, review_queue};
use super::sections::scores::{headline, ranking};
use crate::compare::Comparison;
use crate::run::Run;

impl Report {
    /// `comparisons` are of the later runs with the first.
    pub fn of_runs(runs: &[Run], comparisons: &[Comparison]) -> Self {
        let has_several = runs.len() > 1;
        let mut sections = Vec::new();
        for run in runs {
            for mut section in sections_of(run) {
                if has_several {
                    section.prefix_title(&run.name);
                }
                sections.push(section);
            }
        }
        if has_several {
            let all: Vec<&Run> = runs.iter().collect();
            sections.push(compared(comparisons, runs[0].settings.alpha));
            sections.extend(distributions(&all).map(ReportSection::detail));
        }
        let provenance =
            runs.iter().map(|run| (run.name.clone(), run.provenance.clone())).collect();
        Self { title: "lexcat report".into(), sections, provenance }
    }
}

fn sections_of(run: &Run) -> Vec<ReportSection> {
    let mut sections = vec![headline(run), per_label(&[run]), ranking(run).detail()];
    if run.pooled.is_calibrated {
        sections.push(review_queue(run));
        sections.push(reliability(run).detail());
    }
    sections.push(support_histogram(run).detail());
    sections.extend(confusions(run).map(ReportSection::detail));
    sections.extend(disagreements(run).map(ReportSection::detail));
    sections
}
