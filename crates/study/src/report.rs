//! Choosing the conditions and sections of a study's report.

use anyhow::{Context, Result};
use lexcat_corpus::Corpus;
use lexcat_evaluation::report::conditions::{self, Condition};
use lexcat_evaluation::report::{Report, Section, runs};
use lexcat_evaluation::{Comparison, Run, check_comparable, compare, to_json};
use serde_json::Value;

use super::Study;
use super::definition::Show;
use super::run::Results;

/// Some conditions of a study, with the one that the others are set against.
struct Selection<'a> {
    conditions: Vec<Condition<'a>>,
    baseline: &'a Run,
}

impl<'a> Selection<'a> {
    /// Of one experiment or all; `None` if that leaves no condition that kept a feature.
    fn new(
        study: &'a Study,
        results: &'a Results,
        experiment: Option<&String>,
        only: &[String],
    ) -> Option<Self> {
        let all =
            study.conditions.iter().zip(&results.runs).filter(|(condition, _)| {
                experiment.is_none_or(|name| condition.experiment == *name)
            });
        let named = study
            .experiments
            .iter()
            .filter(|other| experiment.is_none_or(|name| other.name == *name))
            .find_map(|experiment| experiment.baseline.as_ref());
        let baseline = all
            .clone()
            .find(|(condition, _)| Some(&condition.name) == named)
            .or(all.clone().next())?
            .1;
        let allowed = all.filter(|(condition, _)| {
            condition.levels.iter().all(|(factor, level)| study.allows(only, factor, level))
        });
        let conditions: Vec<_> =
            allowed.map(|(condition, run)| Condition { run, levels: &condition.levels }).collect();
        conditions.iter().any(Condition::has_features).then_some(Self { conditions, baseline })
    }

    fn runs(&self) -> Vec<&'a Run> {
        self.conditions
            .iter()
            .filter(|condition| condition.has_features())
            .map(|condition| condition.run)
            .collect()
    }

    fn comparisons(&self) -> Result<Vec<Comparison>> {
        let others = self.runs().into_iter().filter(|run| !std::ptr::eq(*run, self.baseline));
        compare(others.map(|run| (run, self.baseline)), self.baseline.settings.measure)
    }

    fn section(&self, show: Show) -> Result<Option<Section>> {
        let runs = self.runs();
        let shows_scores = !matches!(show, Show::Labels | Show::Features);
        if shows_scores {
            for run in &runs {
                check_comparable(runs[0], run, self.baseline.settings.measure)?;
            }
        }
        Ok(Some(match show {
            Show::Labels => conditions::labels(self.baseline),
            Show::Features => conditions::features(&self.conditions),
            Show::Summary => conditions::summary(&runs),
            Show::Best => conditions::best_by_factor(&self.conditions)?,
            Show::Scores => conditions::scores(&self.conditions)?,
            Show::PerLabel => runs::per_label(&runs),
            Show::Comparisons => runs::compared(&self.comparisons()?, self.baseline.settings.alpha),
            Show::Distributions => return Ok(runs::distributions(&runs)),
            Show::Baseline => conditions::baseline_and_best(self.baseline, &runs)?,
        }))
    }
}

/// The report, and the same results as JSON.
pub fn of(study: &Study, corpus: &Corpus, results: &Results) -> Result<(Report, Value)> {
    let mut sections = vec![introduction(study, corpus, results)];
    for table in &study.tables {
        let was_refused = table.experiment.as_ref().is_some_and(|name| {
            study.experiments.iter().all(|experiment| experiment.name != *name)
        });
        let section = match Selection::new(study, results, table.experiment.as_ref(), &table.only) {
            Some(selection) => selection.section(table.show).with_context(|| {
                format!(
                    "give the table '{}' one experiment, as in experiment = \"NAME\"",
                    table.title
                )
            })?,
            None => (!was_refused)
                .then(|| Section::new("").note("None of these conditions keeps a feature.")),
        };
        sections.extend(section.map(|section| Section { title: table.title.clone(), ..section }));
    }
    let mut comparisons = Vec::new();
    for experiment in &study.experiments {
        let Some(selection) = Selection::new(study, results, Some(&experiment.name), &[]) else {
            continue;
        };
        let compared = selection.comparisons()?;
        let mut own = vec![
            conditions::scores(&selection.conditions)?,
            runs::compared(&compared, selection.baseline.settings.alpha),
        ];
        own.extend([
            conditions::factor_effects(&selection.conditions),
            conditions::against_features(&selection.conditions),
        ]);
        let best = conditions::best(&selection.runs(), selection.baseline.settings.measure);
        own.extend(
            runs::confusions(best)
                .map(|section| section.note(format!("Of the best condition, {}.", best.name))),
        );
        // The terminal shows the study's own tables, if it has any.
        let named = |section: Section| Section {
            title: if study.experiments.len() > 1 {
                format!("{}: {}", experiment.name, section.title)
            } else {
                section.title
            },
            is_detail: section.is_detail || !study.tables.is_empty(),
            ..section
        };
        sections.extend(own.into_iter().map(named));
        comparisons.extend(compared);
    }
    let mut json = to_json(&results.runs, &comparisons);
    for (condition, run) in
        study.conditions.iter().zip(json["runs"].as_array_mut().into_iter().flatten())
    {
        run["experiment"] = condition.experiment.clone().into();
        run["levels"] = condition.levels.iter().cloned().collect();
    }
    let provenance = study.conditions.iter().zip(&results.runs).map(|(condition, run)| {
        (format!("{}: {}", condition.experiment, run.name), run.provenance.clone())
    });
    Ok((Report { title: study.title.clone(), sections, provenance: provenance.collect() }, json))
}

fn introduction(study: &Study, corpus: &Corpus, results: &Results) -> Section {
    let (first, runs) = (&results.runs[0], &results.runs);
    let mut section = Section { notes: study.notes.clone(), ..Section::new("About this study") }
        .note(format!(
            "{} conditions on {} splits, from a corpus of {} documents.",
            runs.len(),
            first.splits.len(),
            corpus.summary.documents
        ))
        .note(first.settings.labels.explanation());
    let remarks = [
        (corpus.summary.unlabelled, "unlabelled documents were skipped."),
        (
            results.empty_documents,
            "documents have no term in some condition, and are left out of all.",
        ),
        (
            runs.iter().filter(|run| !run.has_features()).count(),
            "conditions keep no feature, and are left out of summaries and tests. Lower thresholds, or --scale-thresholds, would keep some.",
        ),
        (
            runs.iter().map(|run| run.pooled.unconverged as usize).sum(),
            "SVMs did not converge; raise train.max_passes.",
        ),
    ];
    section.notes.extend(
        remarks
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, remark)| format!("{count} {remark}")),
    );
    section
}
