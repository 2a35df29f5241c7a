//! A model's calibrator, cut-offs and parents.

use std::borrow::Cow;

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};

use crate::calibration::curve::{CurvePoint, PrecisionCurve};
use crate::calibration::cutoffs::{Calibration, Cutoffs};
use crate::calibration::logistic::Logistic;
use crate::calibration::names::{NameIndex, NamePart};
use crate::calibration::statistics::LabelStatistics;
use crate::classifier::{Calibrator, DecisionRule};

const RULE: &str = "rule";

#[derive(Encode, Decode)]
struct StoredRule<'a> {
    calibrator: Option<StoredCalibrator<'a>>,
    parents: Cow<'a, [Vec<u32>]>,
}

#[derive(Encode, Decode)]
struct StoredCalibrator<'a> {
    name_stems: Cow<'a, [u32]>,
    name_parts: Vec<Vec<StoredNamePart>>,
    name_rarities: Cow<'a, [f32]>,
    sizes: Cow<'a, [u32]>,
    companions: Cow<'a, [Vec<(u32, f32)>]>,
    coefficients: Cow<'a, [f64]>,
    intercepts: Cow<'a, [f64]>,
    cutoffs: Cow<'a, [f32]>,
    at_least_one: bool,
    at_most_one: bool,
    curve: StoredCurve,
}

#[derive(Encode, Decode)]
struct StoredNamePart {
    label: u32,
    column: Option<u32>,
    share: f32,
}

/// Probabilities with their precisions.
#[derive(Encode, Decode)]
pub(super) struct StoredCurve(Vec<(f32, f32)>);

impl StoredCurve {
    pub fn of(curve: &PrecisionCurve) -> Self {
        Self(curve.0.iter().map(|point| (point.probability, point.precision)).collect())
    }

    pub fn restore(self) -> PrecisionCurve {
        let point = |(probability, precision)| CurvePoint { probability, precision };
        PrecisionCurve(self.0.into_iter().map(point).collect())
    }
}

impl<'a> StoredCalibrator<'a> {
    fn of(Calibrator { statistics, calibration }: &'a Calibrator) -> Self {
        let names = &statistics.names;
        let part = |&NamePart { label, column, share }| StoredNamePart { label, column, share };
        Self {
            name_stems: Cow::Borrowed(&names.stems),
            name_parts: names.parts.iter().map(|parts| parts.iter().map(part).collect()).collect(),
            name_rarities: Cow::Borrowed(&names.rarities),
            sizes: Cow::Borrowed(&statistics.sizes),
            companions: Cow::Borrowed(&statistics.companions),
            coefficients: Cow::Borrowed(&calibration.logistic.coefficients),
            intercepts: Cow::Borrowed(&calibration.logistic.intercepts),
            cutoffs: Cow::Borrowed(&calibration.cutoffs.by_label),
            at_least_one: calibration.cutoffs.at_least_one,
            at_most_one: calibration.cutoffs.at_most_one,
            curve: StoredCurve::of(&calibration.curve),
        }
    }

    fn restore(self) -> Calibrator {
        let part = |StoredNamePart { label, column, share }| NamePart { label, column, share };
        let parts = self.name_parts.into_iter().map(|parts| parts.into_iter().map(part).collect());
        let names = NameIndex {
            stems: self.name_stems.into_owned(),
            parts: parts.collect(),
            rarities: self.name_rarities.into_owned(),
        };
        let statistics = LabelStatistics {
            names,
            sizes: self.sizes.into_owned(),
            companions: self.companions.into_owned(),
        };
        let logistic = Logistic {
            coefficients: self.coefficients.into_owned(),
            intercepts: self.intercepts.into_owned(),
        };
        let cutoffs = Cutoffs {
            by_label: self.cutoffs.into_owned(),
            at_least_one: self.at_least_one,
            at_most_one: self.at_most_one,
        };
        let calibration = Calibration { logistic, cutoffs, curve: self.curve.restore() };
        Calibrator { statistics, calibration }
    }
}

pub fn write_rule(rule: &DecisionRule, writer: &mut Writer) -> Result<()> {
    let calibrator = rule.calibrator.as_ref().map(StoredCalibrator::of);
    writer.push(
        RULE,
        &Block::encode(&StoredRule { calibrator, parents: Cow::Borrowed(&rule.parents) }),
    )
}

pub fn read_rule(artifact: &Artifact) -> Result<DecisionRule> {
    let stored: StoredRule = artifact.get(RULE, 0)?;
    let calibrator = stored.calibrator.map(StoredCalibrator::restore);
    Ok(DecisionRule { calibrator, parents: stored.parents.into_owned() })
}
