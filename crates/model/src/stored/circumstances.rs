//! What a calibrated model knows of sources, years, lengths and names. Without this section it knows nothing.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};

use crate::calibration::lengths::Lengths;
use crate::calibration::logistic::Logistic;
use crate::calibration::name_records::NameRecord;
use crate::calibration::rates::{ClassCounts, GroupRates, YearRates};
use crate::calibration::statistics::LabelStatistics;
use crate::calibration::unseen::UnseenCalibration;
use crate::classifier::DecisionRule;
use crate::long_texts::{PassageRule, Pooling};

const CIRCUMSTANCES: &str = "circumstances";

#[derive(Encode, Decode)]
struct StoredCircumstances {
    group_keys: Vec<String>,
    groups: StoredClasses,
    years: Vec<u16>,
    by_year: StoredClasses,
    /// The shortest, a passage's and the longest.
    lengths: [u32; 3],
    passages: Option<StoredPassages>,
    /// By label: how often its name stood in a document, and how often rightly.
    name_records: Vec<(u32, u32)>,
    labels_out_of_reach: f32,
    labels_of_names: Vec<u32>,
    /// The coefficients and intercepts for concepts without examples.
    unseen: Option<(Vec<f64>, Vec<f64>)>,
}

#[derive(Encode, Decode)]
struct StoredClasses {
    shares: Vec<f32>,
    by_label: Vec<Vec<(u32, u32)>>,
}

impl StoredClasses {
    fn of(counts: &ClassCounts) -> Self {
        Self { shares: counts.shares.clone(), by_label: counts.by_label.clone() }
    }

    fn restore(self) -> ClassCounts {
        ClassCounts::new(self.shares, self.by_label)
    }
}

#[derive(Encode, Decode)]
struct StoredPassages {
    takes_best: bool,
    longest_whole: u32,
    passage: u32,
}

pub fn write_circumstances(rule: &DecisionRule, writer: &mut Writer) -> Result<()> {
    let Some(calibrator) = &rule.calibrator else { return Ok(()) };
    let LabelStatistics { groups, years, lengths, name_records, .. } = &calibrator.statistics;
    let passages = rule.passages.map(|PassageRule { pooling, longest_whole, passage }| {
        StoredPassages { takes_best: pooling == Pooling::Best, longest_whole, passage }
    });
    let stored = StoredCircumstances {
        group_keys: groups.keys.clone(),
        groups: StoredClasses::of(&groups.counts),
        years: years.years.clone(),
        by_year: StoredClasses::of(&years.counts),
        lengths: [lengths.shortest, lengths.passage, lengths.longest],
        passages,
        name_records: name_records.iter().map(|record| (record.named, record.right)).collect(),
        labels_out_of_reach: calibrator.calibration.labels_out_of_reach,
        labels_of_names: calibrator.names.labels.clone(),
        unseen: calibrator.unseen.clone().map(|it| (it.0.coefficients, it.0.intercepts)),
    };
    writer.push(CIRCUMSTANCES, &Block::encode(&stored))
}

pub fn read_circumstances(artifact: &Artifact, rule: &mut DecisionRule) -> Result<()> {
    let Some(calibrator) = &mut rule.calibrator else { return Ok(()) };
    if artifact.blocks(CIRCUMSTANCES) == 0 {
        return Ok(());
    }
    let stored: StoredCircumstances = artifact.get(CIRCUMSTANCES, 0)?;
    calibrator.calibration.labels_out_of_reach = stored.labels_out_of_reach;
    calibrator.names.labels = stored.labels_of_names;
    let logistic = |(coefficients, intercepts)| Logistic { coefficients, intercepts };
    calibrator.unseen = stored.unseen.map(logistic).map(UnseenCalibration);
    let statistics = &mut calibrator.statistics;
    statistics.groups = GroupRates { keys: stored.group_keys, counts: stored.groups.restore() };
    statistics.years = YearRates { years: stored.years, counts: stored.by_year.restore() };
    let records = stored.name_records.into_iter();
    statistics.name_records = records.map(|(named, right)| NameRecord { named, right }).collect();
    let [shortest, passage, longest] = stored.lengths;
    statistics.lengths = Lengths { shortest, passage, longest };
    rule.passages = stored.passages.map(|StoredPassages { takes_best, longest_whole, passage }| {
        let pooling = if takes_best { Pooling::Best } else { Pooling::Average };
        PassageRule { pooling, longest_whole, passage }
    });
    Ok(())
}
