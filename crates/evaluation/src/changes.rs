//! The report on what has changed since a model was trained.

use std::cmp::Reverse;
use std::fmt;

use lexcat_model::{ChangesSince, LabelChange, MemoryBudget};
use lexcat_output::{Purpose, TextKind};

use crate::compare::{Comparison, ComparisonVerdict, compare};
use crate::error::Result;
use crate::measure::Measure;
use crate::run::Run;
use crate::settings::EvaluateSettings;

pub static CHANGES_TEXT: TextKind = TextKind::new("a report on changes", Purpose::Results);

/// Over many documents, even a loss of micro F1 that nobody would notice is sure.
const LEAST_CLEAR_LOSS: f64 = 0.01;
const SHOWN_LABELS: usize = 10;

pub struct ChangeReport<'a> {
    changes: ChangesSince<'a>,
    effect: Option<Effect>,
}

/// Micro F1 on the same held-out documents.
struct Effect {
    documents: u64,
    without: f64,
    with: f64,
    comparison: Comparison,
}

impl<'a> ChangeReport<'a> {
    /// This trains twice or more, unless nothing was added or relabelled.
    pub fn new(
        mut changes: ChangesSince<'a>,
        settings: &EvaluateSettings,
        memory: MemoryBudget,
    ) -> Result<Self> {
        let Some([without, with]) = changes.decisions(memory)? else {
            return Ok(Self { changes, effect: None });
        };
        let without = Run::of_test("without".into(), without, settings)?;
        let with = Run::of_test("with".into(), with, settings)?;
        let effect = Effect {
            documents: with.pooled.decisions.documents,
            without: without.measure(Measure::MicroF1),
            with: with.measure(Measure::MicroF1),
            comparison: compare([(&with, &without)], Measure::MicroF1)?.remove(0),
        };
        Ok(Self { changes, effect: Some(effect) })
    }

    pub fn is_clearly_worse(&self) -> bool {
        self.effect.as_ref().is_some_and(|effect| {
            effect.comparison.verdict == ComparisonVerdict::Worse
                && effect.without - effect.with >= LEAST_CLEAR_LOSS
        })
    }

    fn write_labels(
        &self,
        f: &mut fmt::Formatter,
        title: &str,
        is_meant: impl Fn(&LabelChange) -> bool,
    ) -> fmt::Result {
        let mut labels: Vec<_> = self.changes.labels.iter().filter(|it| is_meant(it)).collect();
        if labels.is_empty() {
            return Ok(());
        }
        labels.sort_by_key(|it| Reverse(it.documents_now.abs_diff(it.documents_before)));
        writeln!(f, "{title}: {}", labels.len())?;
        for LabelChange { label, documents_before, documents_now } in
            labels.iter().take(SHOWN_LABELS)
        {
            writeln!(f, "  {label}: from {documents_before} to {documents_now} documents")?;
        }
        if labels.len() > SHOWN_LABELS { writeln!(f, "  …") } else { Ok(()) }
    }

    fn write_effect(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(Effect { documents, without, with, comparison }) = &self.effect else {
            let has_changes = self.changes.added + self.changes.relabelled > 0;
            let too_few = "Too few documents are as they were to show whether this helps.";
            return if has_changes { writeln!(f, "{too_few}") } else { Ok(()) };
        };
        let verdict = match comparison.verdict {
            _ if self.is_clearly_worse() => "clearly worse",
            ComparisonVerdict::Worse => "slightly worse",
            ComparisonVerdict::Better => "better",
            ComparisonVerdict::NoEffectShown => "no clear difference",
        };
        let interval = &comparison.interval;
        writeln!(
            f,
            "On the same {documents} held-out documents, micro F1 is {without:.3} without these changes and {with:.3} with them:\n{verdict} (the change lies between {:+.3} and {:+.3}).",
            interval.low, interval.high
        )
    }
}

impl fmt::Display for ChangeReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ChangesSince { added, relabelled, removed, .. } = self.changes;
        writeln!(f, "What changed since the previous model?")?;
        writeln!(f, "Documents: {added} added, {relabelled} relabelled, {removed} removed.")?;
        self.write_labels(f, "Labels with their first examples", |it| it.documents_before == 0)?;
        self.write_labels(f, "Labels with more examples", |it| {
            (1..it.documents_now).contains(&it.documents_before)
        })?;
        self.write_labels(f, "Labels with fewer examples", |it| {
            it.documents_now < it.documents_before
        })?;
        self.write_effect(f)
    }
}
