//! What each row of the matrix is to one label.

use lexcat_svm::Problem;

use super::variant::Variant;
use crate::settings::ClassWeight;
use crate::task::Task;

/// However rare a label is, its examples weigh at most this many times more.
const MOST_RARITY: f64 = 8.0;

/// The rows that are not plain counter-examples.
#[derive(Clone, Default)]
pub struct LabelRows {
    pub positives: Vec<u32>,
    ignored: Vec<u32>,
}

impl LabelRows {
    /// For each of `labels`, in a matrix with a row for each of `documents`.
    pub fn of_labels(task: &Task, documents: &[u32], labels: &[u32]) -> Vec<Self> {
        let mut all = vec![Self::default(); task.labels.len()];
        for (row, &document) in (0..).zip(documents) {
            for &label in task.labels_of(document) {
                all[label as usize].positives.push(row);
            }
            for label in task.undecided(document) {
                all[label as usize].ignored.push(row);
            }
        }
        labels.iter().map(|&label| std::mem::take(&mut all[label as usize])).collect()
    }

    /// `left_out` is sorted.
    pub fn without(&self, left_out: &[u32]) -> Self {
        let is_in = |row: &u32| left_out.binary_search(row).is_err();
        let mut ignored = left_out.to_vec();
        ignored.extend(self.ignored.iter().copied().filter(is_in));
        Self { positives: self.positives.iter().copied().filter(is_in).collect(), ignored }
    }

    pub fn problem(&self, variant: &Variant, all_rows: usize) -> Problem<'_> {
        let Self { positives, ignored } = self;
        let rows = all_rows.saturating_sub(ignored.len());
        let balancing = |class_size: usize| rows as f64 / (2 * class_size.max(1)) as f64;
        let [positive_weight, negative_weight] = match variant.class_weight {
            ClassWeight::Positive(weight) => {
                [weight * rarity(variant.rare_below, positives.len()), 1.0]
            }
            ClassWeight::Balanced => {
                [positives.len(), rows.saturating_sub(positives.len())].map(balancing)
            }
        };
        Problem {
            positives,
            ignored,
            positive_cost: (variant.c * positive_weight) as f32,
            negative_cost: (variant.c * negative_weight) as f32,
        }
    }
}

/// A few examples would otherwise be given up for the sake of the many counter-examples.
fn rarity(rare_below: usize, examples: usize) -> f64 {
    (rare_below as f64 / examples.max(1) as f64).clamp(1.0, MOST_RARITY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_examples_of_rare_labels_cost_more() {
        assert_eq!([1, 5, 15, 30, 900].map(|size| rarity(30, size)), [8.0, 6.0, 2.0, 1.0, 1.0]);
        assert_eq!(rarity(0, 1), 1.0);
    }
}
