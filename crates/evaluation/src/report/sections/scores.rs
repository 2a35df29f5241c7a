//! A run's scores over all its labels.

use lexcat_model::TOP;

use crate::measure::{AVERAGES, Measure};
use crate::report::contents::ReportSection;
use crate::report::table::{Cell, Table};
use crate::run::Run;
use crate::statistics::{maximum, mean, minimum, standard_deviation};
use crate::tally::ranking::RANKS;

/// Each follows a count; see [`ReportSection::note_if_any`].
pub const UNLABELLED_NOTE: &str = "unlabelled documents were skipped.";
pub const UNCONVERGED_NOTE: &str = "SVMs did not converge; raise train.max_passes.";

/// Seeds make small differences.
const SEED_DECIMALS: usize = 4;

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
    let exact = run.measure(Measure::ExactMatch);
    let hamming = run.measure(Measure::HammingLoss);
    let mut note = format!("Exact match {exact:.3}, Hamming loss {hamming:.4}");
    if run.has_scores() {
        let [at_one, .., at_top] = run.pooled.ranking_scores();
        note +=
            &format!(", precision@1 {:.3}, recall@{TOP} {:.3}", at_one.precision, at_top.recall);
    }
    note + "."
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

/// How far each run's scores move with the seed. `None` without several repeats.
pub fn seeds(runs: &[&Run]) -> Option<ReportSection> {
    let mut table = Table::new(["run", "measure", "mean", "sd", "lowest", "highest"], []);
    for run in runs {
        for measure in AVERAGES.map(|average| average.f1) {
            let scores = run.by_repeat(measure);
            let statistics = [mean, standard_deviation, minimum, maximum];
            let mut row = vec![Cell::from(&run.name), measure.name().into()];
            row.extend(statistics.map(|statistic| Cell::Number(statistic(&scores), SEED_DECIMALS)));
            table.push(row);
        }
    }
    let repeats = runs[0].by_repeat(Measure::MicroF1).len();
    (repeats > 1).then(|| ReportSection::new(format!("Spread over {repeats} seeds")).table(table))
}
