//! A report's first screen: what the head of a documentation service asks, answered in plain words.

use super::advice::{ENOUGH_EXAMPLES, safe_labels, weak_labels};
use super::prospects::what_it_predicts;
use crate::measure::Measure;
use crate::report::contents::ReportSection;
use crate::report::table::{Cell, Table};
use crate::run::Run;
use crate::scores::ratio;
use crate::tally::insights::PRECISIONS;

const NAMED_LABELS: usize = 5;
const NAMED_CONFUSIONS: usize = 3;

pub fn overview(run: &Run) -> Vec<ReportSection> {
    vec![
        how_good(run),
        work_saved(run),
        what_it_predicts(run),
        to_accept_unseen(run),
        to_add_examples(run),
        confused(run),
    ]
}

/// Rounded down, so that 100% means all.
fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share + 1e-9).floor())
}

/// The first few of some labels, and how many more there are.
fn listed(names: Vec<String>) -> String {
    let shown = names[..names.len().min(NAMED_LABELS)].join("; ");
    match names.len().saturating_sub(NAMED_LABELS) {
        0 => format!("{shown}."),
        more => {
            format!("{shown}; and {more} more, under \"Advice by label\" on the report's page.")
        }
    }
}

fn how_good(run: &Run) -> ReportSection {
    let [precision, recall, exact] =
        [Measure::MicroPrecision, Measure::MicroRecall, Measure::ExactMatch]
            .map(|measure| percent(run.measure(measure)));
    ReportSection::new("How good is it?")
        .note(format!("Of the labels that it gives, {precision} are right. It finds {recall} of the labels that a document should get."))
        .note(format!("{exact} of the documents get exactly their labels."))
        .note(match run.tests_each() {
            tests if tests > 1.0 => format!("It was tested on documents that it had not learned from, {tests:.1} times each. Counts include every test."),
            _ => "It was tested on documents that it had not learned from.".into(),
        })
}

fn work_saved(run: &Run) -> ReportSection {
    let section = ReportSection::new("How much work does it save?");
    let Some(insights) = run.insights().filter(|_| run.has_review_queue()) else {
        return section.note("This run has no review queue. The default recipe has one, which accepts the surest labels unseen.");
    };
    let header =
        ["if you require", "labels done for you", "of those right", "documents you can skip"];
    let mut table = Table::new(header, []);
    for (required, saving) in PRECISIONS.into_iter().zip(insights.savings) {
        let scores = saving.accepted.scores();
        let right =
            if saving.accepted.predicted() > 0 { percent(scores.precision) } else { "".into() };
        let skipped = percent(ratio(saving.unreviewed as f64, run.pooled.decisions.documents));
        let row = [format!("{} right", percent(required)), percent(scores.recall), right, skipped];
        table.push(row.map(Cell::Text).into());
    }
    let held_back = insights.sources.iter().filter(|source| source.held_back > 0).count();
    let mut section = section
        .table(table)
        .note_if_any(
            held_back,
            "of the sources gave too little evidence, so documents from there went to review.",
        )
        .note_if_any(
            insights.too_long,
            "of the documents went to review for being longer than the training texts.",
        );
    if insights.savings.iter().any(|saving| saving.accepted.predicted() == 0) {
        section =
            section.note("It accepts nothing where training could not vouch for the precision.");
    }
    section
}

fn to_accept_unseen(run: &Run) -> ReportSection {
    let required = run.settings.precision;
    let names: Vec<String> = safe_labels(run).iter().map(|label| label.name.clone()).collect();
    let rule =
        format!("right at least {} of the time, even allowing for chance", percent(required));
    ReportSection::new("Which labels can be accepted unseen?").note(if names.is_empty() {
        format!("No label has yet been shown to be {rule}.")
    } else {
        format!("Whenever it gives one of these, it is {rule}: {}", listed(names))
    })
}

fn to_add_examples(run: &Run) -> ReportSection {
    let weak = weak_labels(run).into_iter();
    let names: Vec<String> =
        weak.map(|label| format!("{} ({})", label.name, label.examples)).collect();
    ReportSection::new("Which labels need more examples?").note(if names.is_empty() {
        format!("None with fewer than {ENOUGH_EXAMPLES} examples does badly.")
    } else {
        format!(
            "These go wrong most. In the test, each had only so many examples to learn from: {}",
            listed(names)
        )
    })
}

fn confused(run: &Run) -> ReportSection {
    let mut section = ReportSection::new("What is confused with what?");
    for (confusion, times) in run.pooled.mistakes.commonest_confusions(NAMED_CONFUSIONS) {
        let [wrong, missed] =
            [confusion.wrong, confusion.missed].map(|it| &run.labels[it as usize]);
        let times = if times == 1 { "once".into() } else { format!("{times} times") };
        section = section.note(format!("{wrong} was given in place of {missed} {times}."));
    }
    if section.notes.is_empty() {
        section.note("No label was given in place of another.")
    } else {
        section
    }
}
