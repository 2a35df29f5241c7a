//! What held-out documents allow to be accepted without review.

use std::collections::BTreeMap;

use lexcat_corpus::label_key;
use serde::Serialize;

use super::curve::PrecisionCurve;

/// In standard errors, how far a precision must be above the required one: one-sided 90%.
const MARGIN: f64 = 1.28;
/// A source has fewer documents to go by, and may fall this far short while all together do not.
const SOURCE_LEEWAY: f64 = 0.01;
/// A label with fewer training documents is never accepted.
const FEWEST_EXAMPLES: u32 = 5;
/// Many sure labels can carry a precision by themselves; one that is likelier wrong than right
/// must not be accepted on their credit.
const EVEN_CHANCE: f32 = 0.5;

/// What became of a held-out document's candidate.
pub struct HeldOutLabel<'a> {
    pub label: u32,
    pub probability: f32,
    pub is_true: bool,
    pub group: Option<&'a str>,
}

/// The default accepts nothing.
#[derive(Clone, Debug, Default)]
pub struct ReviewRule {
    /// Of all held-out labels.
    pub(crate) curve: PrecisionCurve,
    /// By the key of each source that the model knows. Empty if sources play no part.
    pub(crate) by_source: BTreeMap<String, PrecisionCurve>,
    /// Of the sources that are too small to be known, which stand for new ones.
    pub(crate) other_sources: PrecisionCurve,
    /// Sorted.
    pub(crate) rare_labels: Vec<u32>,
}

/// Why none of a document's labels can be accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HeldBack {
    /// Held-out documents of its source do not show that the precision holds there.
    Source,
    /// It was labelled by its passages, as no held-out document was.
    Length,
}

/// What it takes for one document's label to be accepted.
#[derive(Clone, Copy)]
pub struct AcceptanceBar<'a> {
    cutoff: f32,
    rare_labels: &'a [u32],
    pub held_back: Option<HeldBack>,
}

impl AcceptanceBar<'_> {
    pub fn is_cleared_by(&self, label: u32, probability: f32) -> bool {
        self.held_back.is_none()
            && probability >= self.cutoff
            && self.rare_labels.binary_search(&label).is_err()
    }
}

impl ReviewRule {
    /// `sizes` says how many training documents carry each label, and `sources` has the keys of the
    /// sources that the model knows.
    pub(crate) fn new(outcomes: &[HeldOutLabel], sizes: &[u32], sources: &[String]) -> Self {
        let mut by_source: BTreeMap<&str, Vec<_>> =
            sources.iter().map(|key| (key.as_str(), Vec::new())).collect();
        let mut other_sources = Vec::new();
        let is_rare = |label: u32| sizes[label as usize] < FEWEST_EXAMPLES;
        for outcome in
            outcomes.iter().filter(|it| it.probability >= EVEN_CHANCE && !is_rare(it.label))
        {
            if let Some(group) = outcome.group {
                let own = by_source.get_mut(&*label_key(group)).unwrap_or(&mut other_sources);
                own.push((outcome.probability, outcome.is_true));
            }
        }
        let of_source = |outcomes| PrecisionCurve::new(outcomes, MARGIN);
        let all = outcomes.iter().map(|outcome| (outcome.probability, outcome.is_true));
        Self {
            curve: PrecisionCurve::new(all.collect(), MARGIN),
            by_source: by_source
                .into_iter()
                .map(|(key, own)| (key.into(), of_source(own)))
                .collect(),
            other_sources: of_source(other_sources),
            rare_labels: (0..sizes.len() as u32).filter(|&label| is_rare(label)).collect(),
        }
    }

    /// The highest precision that held-out data vouch for.
    pub fn best_precision(&self) -> f64 {
        self.curve.best()
    }

    /// How many labels have too few training documents ever to be accepted.
    pub fn rare_labels(&self) -> usize {
        self.rare_labels.len()
    }

    /// Whether sources differ in what they must reach.
    pub fn goes_by_source(&self) -> bool {
        self.by_source.len() > 1
    }

    /// For a document from `group`, which may have been labelled `by_passages`.
    pub fn bar(&self, precision: f64, group: Option<&str>, by_passages: bool) -> AcceptanceBar<'_> {
        let overall = self.curve.cutoff(precision).max(EVEN_CHANCE);
        let in_source = group.filter(|_| !self.by_source.is_empty()).map_or(0.0, |group| {
            let curve = self.by_source.get(&label_key(group)).unwrap_or(&self.other_sources);
            curve.cutoff(precision - SOURCE_LEEWAY)
        });
        let held_back = if by_passages {
            Some(HeldBack::Length)
        } else {
            (in_source.is_infinite() && overall.is_finite()).then_some(HeldBack::Source)
        };
        AcceptanceBar { cutoff: overall.max(in_source), rare_labels: &self.rare_labels, held_back }
    }
}
