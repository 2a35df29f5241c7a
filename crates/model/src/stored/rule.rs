//! A model's calibrator, cut-offs and parents.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};

use super::circumstances::{read_circumstances, write_circumstances};
use super::review::{REVIEW, StoredCurve, review_block};
use crate::calibration::calibrator::Calibrator;
use crate::calibration::cutoffs::{Calibration, Cutoffs};
use crate::calibration::lengths::Lengths;
use crate::calibration::logistic::Logistic;
use crate::calibration::names::{NameIndex, NamePart};
use crate::calibration::statistics::LabelStatistics;
use crate::classifier::DecisionRule;

const RULE: &str = "rule";

#[derive(Encode, Decode)]
struct StoredRule {
    calibrator: Option<StoredCalibrator>,
    parents: Vec<Vec<u32>>,
}

#[derive(Encode, Decode)]
struct StoredCalibrator {
    name_stems: Vec<u32>,
    name_parts: Vec<Vec<StoredNamePart>>,
    name_rarities: Vec<f32>,
    sizes: Vec<u32>,
    companions: Vec<Vec<(u32, f32)>>,
    coefficients: Vec<f64>,
    intercepts: Vec<f64>,
    cutoffs: Vec<f32>,
    at_least_one: bool,
    at_most_one: bool,
    curve: StoredCurve,
}

#[derive(Encode, Decode)]
struct StoredNamePart {
    name: u32,
    column: Option<u32>,
    share: f32,
}

impl StoredCalibrator {
    fn of(Calibrator { names, statistics, calibration, .. }: &Calibrator) -> Self {
        let part = |&NamePart { name, column, share }| StoredNamePart { name, column, share };
        Self {
            name_stems: names.stem_of_column.clone(),
            name_parts: names.parts.iter().map(|parts| parts.iter().map(part).collect()).collect(),
            name_rarities: names.rarities.clone(),
            sizes: statistics.sizes.clone(),
            companions: statistics.companions.clone(),
            coefficients: calibration.logistic.coefficients.clone(),
            intercepts: calibration.logistic.intercepts.clone(),
            cutoffs: calibration.cutoffs.by_label.clone(),
            at_least_one: calibration.cutoffs.at_least_one,
            at_most_one: calibration.cutoffs.at_most_one,
            curve: StoredCurve::of(&calibration.review.curve),
        }
    }

    fn restore(self, artifact: &Artifact) -> Result<Calibrator> {
        let part = |StoredNamePart { name, column, share }| NamePart { name, column, share };
        let parts = self.name_parts.into_iter().map(|parts| parts.into_iter().map(part).collect());
        let names = NameIndex {
            stem_of_column: self.name_stems,
            parts: parts.collect(),
            labels: (0..self.name_rarities.len() as u32).collect(),
            rarities: self.name_rarities,
        };
        let statistics = LabelStatistics {
            sizes: self.sizes,
            companions: self.companions,
            name_records: Vec::new(),
            groups: Default::default(),
            years: Default::default(),
            lengths: Lengths::ANY,
        };
        let logistic = Logistic { coefficients: self.coefficients, intercepts: self.intercepts };
        let cutoffs = Cutoffs {
            by_label: self.cutoffs,
            at_least_one: self.at_least_one,
            at_most_one: self.at_most_one,
        };
        let review = self.curve.into_rule(artifact, 0)?;
        let calibration = Calibration { logistic, cutoffs, review, labels_out_of_reach: 0.0 };
        Ok(Calibrator { names, statistics, calibration, unseen: None })
    }
}

pub fn write_rule(rule: &DecisionRule, writer: &mut Writer) -> Result<()> {
    let calibrator = rule.calibrator.as_ref().map(StoredCalibrator::of);
    let stored = StoredRule { calibrator, parents: rule.parents_to_add.clone() };
    writer.push(RULE, &Block::encode(&stored))?;
    if let Some(review) = rule.review() {
        writer.push(REVIEW, &review_block(review))?;
    }
    write_circumstances(rule, writer)
}

pub fn read_rule(artifact: &Artifact) -> Result<DecisionRule> {
    let stored: StoredRule = artifact.get(RULE, 0)?;
    let calibrator = stored.calibrator.map(|stored| stored.restore(artifact)).transpose()?;
    let mut rule = DecisionRule { calibrator, parents_to_add: stored.parents, passages: None };
    read_circumstances(artifact, &mut rule)?;
    Ok(rule)
}
