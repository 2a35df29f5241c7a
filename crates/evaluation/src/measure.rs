//! Every measure. A new one is a variant here, with a place in `ALL` and an arm in each `match` below.

use serde::{Deserialize, Serialize};

use crate::label_set::LabelSet;
use crate::scores::{macro_average, micro_average, ratio, weighted_average};
use crate::tally::decisions::DecisionTally;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    MicroPrecision,
    MicroRecall,
    MicroF1,
    MacroPrecision,
    MacroRecall,
    MacroF1,
    WeightedPrecision,
    WeightedRecall,
    WeightedF1,
    ExactMatch,
    HammingLoss,
    /// As LexGLUE scores: all labels, and "no label" as one more.
    LexglueMicroF1,
    LexglueMacroF1,
}

use Measure::*;

/// The measures of one way to average over labels.
pub(crate) struct Average {
    pub name: &'static str,
    pub precision: Measure,
    pub recall: Measure,
    pub f1: Measure,
}

pub(crate) const AVERAGES: [Average; 3] = [
    Average { name: "micro", precision: MicroPrecision, recall: MicroRecall, f1: MicroF1 },
    Average { name: "macro", precision: MacroPrecision, recall: MacroRecall, f1: MacroF1 },
    Average {
        name: "weighted",
        precision: WeightedPrecision,
        recall: WeightedRecall,
        f1: WeightedF1,
    },
];

impl Measure {
    /// In the order of the variants.
    pub(crate) const ALL: [Self; 13] = [
        MicroPrecision,
        MicroRecall,
        MicroF1,
        MacroPrecision,
        MacroRecall,
        MacroF1,
        WeightedPrecision,
        WeightedRecall,
        WeightedF1,
        ExactMatch,
        HammingLoss,
        LexglueMicroF1,
        LexglueMacroF1,
    ];

    pub fn name(self) -> &'static str {
        match self {
            MicroPrecision => "micro precision",
            MicroRecall => "micro recall",
            MicroF1 => "micro F1",
            MacroPrecision => "macro precision",
            MacroRecall => "macro recall",
            MacroF1 => "macro F1",
            WeightedPrecision => "weighted precision",
            WeightedRecall => "weighted recall",
            WeightedF1 => "weighted F1",
            ExactMatch => "exact match",
            HammingLoss => "hamming loss",
            LexglueMicroF1 => "lexglue micro F1",
            LexglueMacroF1 => "lexglue macro F1",
        }
    }

    /// 1 if more is better, else -1.
    pub fn direction(self) -> f64 {
        match self {
            HammingLoss => -1.0,
            MicroPrecision | MicroRecall | MicroF1 => 1.0,
            MacroPrecision | MacroRecall | MacroF1 => 1.0,
            WeightedPrecision | WeightedRecall | WeightedF1 => 1.0,
            ExactMatch | LexglueMicroF1 | LexglueMacroF1 => 1.0,
        }
    }

    /// `training_sizes` has how many training documents carry each label.
    pub(crate) fn of(self, tally: &DecisionTally, training_sizes: &[u32], set: LabelSet) -> f64 {
        let all = tally.labels.iter().copied();
        let with_no_label = all.clone().chain([tally.no_label]);
        let with_sizes = all.clone().zip(training_sizes);
        let in_set = with_sizes
            .filter(|&(counts, &size)| set.includes(counts, size))
            .map(|(counts, _)| counts);
        match self {
            MicroPrecision => micro_average(in_set).precision,
            MicroRecall => micro_average(in_set).recall,
            MicroF1 => micro_average(in_set).f1,
            MacroPrecision => macro_average(in_set).precision,
            MacroRecall => macro_average(in_set).recall,
            MacroF1 => macro_average(in_set).f1,
            WeightedPrecision => weighted_average(in_set).precision,
            WeightedRecall => weighted_average(in_set).recall,
            WeightedF1 => weighted_average(in_set).f1,
            ExactMatch => ratio(tally.exact as f64, tally.documents),
            HammingLoss => {
                let mistakes: u64 = all.map(|counts| counts.mistakes()).sum();
                ratio(mistakes as f64, tally.documents * tally.labels.len() as u64)
            }
            LexglueMicroF1 => micro_average(with_no_label).f1,
            LexglueMacroF1 => macro_average(with_no_label).f1,
        }
    }

    /// The labels that two runs must have in common to be compared on this measure. `None` if
    /// it makes no difference which labels each has learned.
    pub(crate) fn depends_on(self, set: LabelSet) -> Option<LabelSet> {
        match self {
            ExactMatch | LexglueMicroF1 => None,
            HammingLoss | LexglueMacroF1 => Some(LabelSet::All),
            MacroPrecision | MacroRecall | MacroF1 => (set != LabelSet::Present).then_some(set),
            MicroPrecision | MicroRecall | MicroF1 | WeightedPrecision | WeightedRecall
            | WeightedF1 => (set == LabelSet::Shared).then_some(set),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_label_set_decides_what_a_macro_average_is_over() {
        // Label 0 is right twice, 1 is missed and was never learned, and 2 does not occur.
        let mut tally = DecisionTally::new(3);
        tally.count(&[0], &[0]);
        tally.count(&[0, 1], &[0]);
        let macro_f1 = |set| MacroF1.of(&tally, &[5, 0, 5], set);
        assert_eq!(macro_f1(LabelSet::Shared), 1.0);
        assert_eq!(macro_f1(LabelSet::Present), 1.0 / 2.0);
        assert_eq!(macro_f1(LabelSet::All), 1.0 / 3.0);
    }
}
