//! Which sections a study's report has, and in what order.

use lexcat_corpus::Corpus;
use lexcat_evaluation::report::sections::{UNCONVERGED_NOTE, UNLABELLED_NOTE, copies_note};
use lexcat_evaluation::report::{Report, ReportSection};
use lexcat_evaluation::{Comparison, to_json};
use serde_json::Value;

use super::condition_run::{ConditionRun, runs_of};
use super::selection::ChosenConditions;
use crate::definition::file::TableRequest;
use crate::definition::study::Study;
use crate::error::{Error, Result};
use crate::workspace::folder::StudyResults;

/// An introduction, the tables that the study's file asks for, and then each experiment.
pub struct StudyReport<'a> {
    pub report: Report,
    /// Of each experiment's conditions with its baseline.
    pub comparisons: Vec<Comparison>,
    conditions: Vec<ConditionRun<'a>>,
}

impl<'a> StudyReport<'a> {
    pub fn new(study: &'a Study, corpus: &Corpus, results: &'a StudyResults) -> Result<Self> {
        let mut conditions = Vec::new();
        let mut provenance = Vec::new();
        for (condition, run) in study.conditions.iter().zip(&results.runs) {
            conditions.push(ConditionRun { condition, run });
            provenance
                .push((format!("{}: {}", condition.experiment, run.name), run.provenance.clone()));
        }
        let mut sections = vec![introduction(study, corpus, results)];
        for request in &study.tables {
            sections.extend(requested_table(study, corpus, &conditions, request)?);
        }
        let report =
            Report { title: study.title.clone(), overview: Vec::new(), sections, provenance };
        let mut whole = Self { report, comparisons: Vec::new(), conditions };
        for experiment in &study.experiments {
            whole.add_experiment(study, &experiment.name)?;
        }
        Ok(whole)
    }

    fn add_experiment(&mut self, study: &Study, name: &str) -> Result<()> {
        let Some(selection) = ChosenConditions::new(study, &self.conditions, Some(name), &[])
        else {
            return Ok(());
        };
        let comparisons = selection.comparisons()?;
        for mut section in selection.usual_sections(&comparisons)? {
            if study.experiments.len() > 1 {
                section.prefix_title(name);
            }
            // The terminal shows the study's own tables, if it has any.
            section.is_detail |= !study.tables.is_empty();
            self.report.sections.push(section);
        }
        self.comparisons.extend(comparisons);
        Ok(())
    }

    /// As for any runs, and with each one's experiment and levels.
    pub fn to_json(&self) -> Value {
        let mut json = to_json(runs_of(&self.conditions), &self.comparisons);
        for (at, ConditionRun { condition, .. }) in self.conditions.iter().enumerate() {
            let run = &mut json["runs"][at];
            let levels = condition.levels.iter().cloned();
            run["experiment"] = condition.experiment.clone().into();
            run["levels"] = levels.map(|level| (level.factor, level.name)).collect();
        }
        json
    }
}

fn introduction(study: &Study, corpus: &Corpus, results: &StudyResults) -> ReportSection {
    let runs = &results.runs;
    let size = format!(
        "{} conditions on {} splits, from a corpus of {} documents.",
        runs.len(),
        runs[0].splits.len(),
        corpus.summary.documents
    );
    let without_features = runs.iter().filter(|run| !run.has_features()).count();
    let unconverged = runs.iter().map(|run| run.pooled.unconverged as usize).sum();
    let notes = study.notes.iter().cloned().chain(copies_note(runs[0].copies)).collect();
    ReportSection { notes, ..ReportSection::new("About this study") }
        .note(size)
        .note(runs[0].settings.labels.explanation())
        .note_if_any(corpus.summary.unlabelled, UNLABELLED_NOTE)
        .note_if_any(
            results.empty_documents,
            "documents have no term in some condition, and are left out of all.",
        )
        .note_if_any(
            without_features,
            "conditions keep no feature, and are left out of summaries and tests. Lower thresholds, or --scale-thresholds, would keep some.",
        )
        .note_if_any(unconverged, UNCONVERGED_NOTE)
}

/// `None` if its experiment was refused, or if there is nothing to show.
fn requested_table(
    study: &Study,
    corpus: &Corpus,
    conditions: &[ConditionRun],
    request: &TableRequest,
) -> Result<Option<ReportSection>> {
    let TableRequest { title, show, experiment, only } = request;
    let experiment = experiment.as_deref();
    if experiment.is_some_and(|name| !study.has_experiment(name)) {
        return Ok(None);
    }
    let Some(selection) = ChosenConditions::new(study, conditions, experiment, only) else {
        return Ok(Some(
            ReportSection::new(title).note("None of these conditions keeps a feature."),
        ));
    };
    let section = selection
        .section(*show, corpus)
        .map_err(|source| Error::MixedTable { title: title.clone(), source: Box::new(source) })?;
    Ok(section.map(|section| ReportSection { title: title.clone(), ..section }))
}
