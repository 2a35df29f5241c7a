//! A recipe with nothing left to choose.

use std::fmt;

use lexcat_features::{Family, Selection, SpaceSettings, Weighting};
use serde::{Deserialize, Serialize};

use crate::settings::{ClassWeight, TrainSettings};
use crate::task::Task;

/// A value for each setting that tuning may choose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub terms: Vec<Family>,
    pub relevance: f64,
    pub c: f64,
    pub class_weight: ClassWeight,
    #[serde(default, skip_serializing_if = "is_off")]
    pub rare_below: usize,
}

fn is_off(rare_below: &usize) -> bool {
    *rare_below == 0
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let terms: Vec<_> = self.terms.iter().map(|family| family.name()).collect();
        write!(
            f,
            "terms = {}, relevance = {}, c = {}, class_weight = {}, rare_below = {}",
            terms.join(" + "),
            self.relevance,
            self.c,
            serde_json::json!(self.class_weight),
            self.rare_below
        )
    }
}

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub settings: &'a TrainSettings,
    pub choice: &'a Choice,
}

impl Plan<'_> {
    /// `train.threshold`, scaled to these training documents if the recipe asks for that.
    pub fn threshold(&self, task: &Task, documents: &[u32]) -> u64 {
        let TrainSettings { threshold, threshold_per_words, .. } = *self.settings;
        if threshold_per_words == 0 {
            return threshold;
        }
        let words = task.counts.words_in(documents);
        (threshold as f64 * words as f64 / threshold_per_words as f64).round() as u64
    }

    pub fn space_settings(&self, task: &Task, documents: &[u32]) -> SpaceSettings {
        let settings = self.settings;
        // The other selections choose for each label among all terms.
        let min_occurrences = match settings.selection {
            Selection::Frequency => self.threshold(task, documents).max(1),
            Selection::MutualInformation | Selection::GainRatio => 1,
        };
        SpaceSettings {
            families: self.choice.terms.clone(),
            weighting: Weighting {
                tf: settings.tf,
                idf: settings.idf,
                normalise: settings.normalise,
            },
            min_word_documents: settings.min_word_documents,
            min_ngram_documents: settings.min_ngram_documents,
            count_copies: settings.count_copies,
            min_occurrences,
            // Only a calibrator looks for names, and these two would rank or scale such columns.
            keeps_name_words: settings.calibrate
                && settings.selection == Selection::Frequency
                && !settings.min_max,
        }
    }
}
