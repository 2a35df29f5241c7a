//! What a run's scores do and do not predict.

use lexcat_model::{CopyCounts, Scheme};

use crate::report::contents::ReportSection;
use crate::run::Run;

/// A source with fewer test documents has too uncertain a score to be named.
const FEWEST_TO_NAME: u64 = 20;

pub fn what_it_predicts(run: &Run) -> ReportSection {
    let sources = run.insights().map_or(0, |insights| insights.tested_sources().len());
    let claim = match run.validation().map(|settings| settings.scheme) {
        Some(Scheme::KFold | Scheme::Repeated) if sources > 1 => {
            "These scores hold for more documents from the same sources and years. They say nothing of a new source or of later years; test those with validate.scheme=by-group or by-date."
        }
        Some(Scheme::KFold | Scheme::Repeated) => {
            "These scores hold for more documents like those in the corpus. They say nothing of documents from elsewhere, or from later years."
        }
        Some(Scheme::ByDate) => {
            "These scores hold for the next documents from the same sources. They say nothing of a new source."
        }
        Some(Scheme::ByGroup) => {
            "These scores hold for a source that it has never seen, in the same years. It will do better on the sources that it learned from."
        }
        Some(Scheme::Given) => "These scores hold for documents like the test documents.",
        None => {
            "These scores hold for documents like the test documents. Near copies of training documents would flatter them; a study with the same TEST counts those."
        }
    };
    let mut section = ReportSection::new("What does this predict?").note(claim);
    section.notes.extend(range_of_sources(run));
    section.notes.extend(copies_note(run.copies));
    section
}

fn range_of_sources(run: &Run) -> Option<String> {
    let mut sources = run.insights()?.tested_sources();
    sources.retain(|source| source.documents >= FEWEST_TO_NAME);
    let mut scores: Vec<_> =
        sources.iter().map(|it| (it.decisions.scores().f1, &it.name)).collect();
    scores.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [(lowest, worst), .., (highest, best)] = scores[..] else { return None };
    Some(format!("Micro F1 runs from {lowest:.2} in {worst} to {highest:.2} in {best}."))
}

/// `None` if there are no copies.
pub fn copies_note(copies: Option<CopyCounts>) -> Option<String> {
    let CopyCounts { near_copies, near_copies_in_training } = copies?;
    let count = format!("Documents that are a copy or a near copy of another: {near_copies}");
    (near_copies > 0).then(|| {
        if near_copies_in_training == 0 {
            format!("{count}. None was tested against its own copy.")
        } else {
            format!("{count}. {near_copies_in_training} test documents have one among the training documents, which flatters the scores.")
        }
    })
}
