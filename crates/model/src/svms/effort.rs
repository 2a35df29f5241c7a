//! How closely SVMs are solved and how far they are pruned, where the recipe leaves that open.
//! Both change by degrees with the number of labels.

use lexcat_svm::{Accuracy, Options};

use super::pruning::Pruning;
use crate::settings::TrainSettings;

/// From this many labels, a calibrated model is pruned in full. A plain one begins to be, and is in
/// full at twice as many.
pub const MANY_LABELS: usize = 256;
const SMALL_WEIGHT: f64 = 0.03;
/// The duality gaps at which a plain SVM stops. Pruning swamps what a closer solution would add.
const TOLERANCE: f64 = 0.001;
const PRUNED_TOLERANCE: f64 = 0.5;

/// From 0 for no pruning to 1 for all that a large taxonomy needs.
fn crowding(settings: &TrainSettings, labels: usize) -> f64 {
    let spared = if settings.calibrate { 0 } else { MANY_LABELS };
    (labels.saturating_sub(spared) as f64 / MANY_LABELS as f64).min(1.0)
}

pub fn pruning(settings: &TrainSettings, labels: usize) -> Pruning {
    Pruning::new(settings.prune.or(SMALL_WEIGHT * crowding(settings, labels)))
}

pub fn solver_options(settings: &TrainSettings, labels: usize) -> Options {
    let accuracy = match settings.tolerance.set() {
        Some(&tolerance) => Accuracy::Gap(tolerance as f32),
        // Calibration makes up for what a rough solution lacks.
        None if settings.calibrate => Accuracy::Rough,
        None => {
            let growth = libm::pow(PRUNED_TOLERANCE / TOLERANCE, crowding(settings, labels));
            Accuracy::Gap((TOLERANCE * growth) as f32)
        }
    };
    Options {
        loss: settings.loss,
        bias: settings.bias as f32,
        accuracy,
        max_passes: settings.max_passes,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effort_changes_by_degrees_and_plain_svms_stay_exact_up_to_many_labels() {
        let calibrated = TrainSettings::default();
        let plain = TrainSettings { calibrate: false, ..TrainSettings::default() };
        let size = |settings, labels| pruning(settings, labels).limit(1.0);
        for labels in 1..1000 {
            for settings in [&calibrated, &plain] {
                assert!(size(settings, labels + 1) - size(settings, labels) < 0.0002);
            }
        }
        assert!(size(&plain, MANY_LABELS) < 1e-6);
        assert_eq!([size(&calibrated, MANY_LABELS), size(&plain, 2 * MANY_LABELS)], [0.03; 2]);
        assert_eq!(solver_options(&plain, MANY_LABELS).accuracy, Accuracy::Gap(0.001));
        assert_eq!(solver_options(&plain, 2 * MANY_LABELS).accuracy, Accuracy::Gap(0.5));
    }
}
