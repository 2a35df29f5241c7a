//! A run's scores over all its labels.

use lexcat_model::TOP;

use crate::measure::{AVERAGES, Measure};
use crate::report::contents::ReportSection;
use crate::report::table::Table;
use crate::run::Run;
use crate::statistics::standard_deviation;
use crate::tally::ranking::RANKS;

/// Each follows a count; see [`ReportSection::note_if_any`].
pub const UNLABELLED_NOTE: &str = "unlabelled documents were skipped.";
pub const UNCONVERGED_NOTE: &str = "SVMs did not converge; raise train.max_passes.";

pub fn headline(run: &Run) -> ReportSection {
    let mut section = ReportSection::new(title(run))
        .table(averages(run))
        .note(other_measures(run))
        .note(label_counting(run));
    if run.pooled.decisions.no_label.support() > 0 {
        section = section.note(lexglue_measures(run));
    }
    let skipped = run.skipped;
    section
        .note_if_any(skipped.unlabelled, UNLABELLED_NOTE)
        .note_if_any(skipped.trained_on, "documents that the model was trained on were left out.")
        .note_if_any(
            skipped.training_text_under_another_id,
            "documents have a training text under another id, and were kept.",
        )
        .note_if_any(run.pooled.unconverged as usize, UNCONVERGED_NOTE)
}

fn title(run: &Run) -> String {
    match run.splits.len() {
        1 => format!("Scores on {} test documents", run.pooled.decisions.documents),
        splits if run.settings.pool_splits => format!("Scores pooled over {splits} splits"),
        splits => format!("Scores as the mean of {splits} splits"),
    }
}

fn averages(run: &Run) -> Table {
    let has_spread = run.splits.len() > 1;
    let mut header = vec!["average", "precision", "recall", "F1"];
    if has_spread {
        header.push("sd of F1");
    }
    let mut rows = Vec::new();
    for average in AVERAGES {
        let mut row = vec![
            average.name.into(),
            run.measure(average.precision).into(),
            run.measure(average.recall).into(),
            run.measure(average.f1).into(),
        ];
        if has_spread {
            row.push(standard_deviation(&run.by_split(average.f1)).into());
        }
        rows.push(row);
    }
    Table::new(header, rows)
}

fn other_measures(run: &Run) -> String {
    let [at_one, .., at_top] = run.pooled.ranking_scores();
    format!(
        "Exact match {:.3}, Hamming loss {:.4}, precision@1 {:.3}, recall@{TOP} {:.3}.",
        run.measure(Measure::ExactMatch),
        run.measure(Measure::HammingLoss),
        at_one.precision,
        at_top.recall
    )
}

fn label_counting(run: &Run) -> String {
    format!(
        "{} Of {} labels, {} are absent from training and {} from the test documents.",
        run.settings.labels.explanation(),
        run.labels.len(),
        run.labels_absent_from_training(),
        run.labels_absent_from_test()
    )
}

fn lexglue_measures(run: &Run) -> String {
    format!(
        "With \"no label\" as a class, as in LexGLUE: micro F1 {:.3}, macro F1 {:.3}.",
        run.measure(Measure::LexglueMicroF1),
        run.measure(Measure::LexglueMacroF1)
    )
}

pub fn ranking(run: &Run) -> ReportSection {
    let mut rows = Vec::new();
    for (k, scores) in RANKS.into_iter().zip(run.pooled.ranking_scores()) {
        rows.push(vec![
            k.into(),
            scores.precision.into(),
            scores.recall.into(),
            scores.ndcg.into(),
        ]);
    }
    ReportSection::new("Ranking")
        .note("How good the k best-scoring labels are, over the documents that have any.")
        .table(Table::new(["k", "precision@k", "recall@k", "nDCG@k"], rows))
}
