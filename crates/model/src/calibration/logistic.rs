//! Logistic regression with shared coefficients and an intercept for each label, by Newton's method.
//!
//! It minimises the log loss plus Gaussian priors, which keep a label with few examples near the others.

use std::array::from_fn;

use fearless_simd::dispatch;
use lexcat_svm::simd;
use rayon::prelude::*;

use super::inputs::Inputs;

const N: usize = Inputs::COUNT;
/// The inputs, filled up to whole SIMD registers.
const PADDED: usize = N.next_multiple_of(16);
/// Labels are summed in batches with about this many examples.
const BATCH_EXAMPLES: usize = 4096;
/// The Hessian only steers the steps, so it is added up as `f32`, for so many examples at a time.
const EXAMPLES_IN_F32: usize = 256;
const MOST_STEPS: usize = 25;
/// A step that gains less than this share of the loss is the last.
const LEAST_GAIN: f64 = 1e-5;
/// Without evidence, a score on the hyperplane is an even chance and one on the margin 95%.
const PRIOR_SLOPE: f32 = 3.0;
/// The priors' precisions.
const COEFFICIENT_PRIOR: f64 = 1.0;
const INTERCEPT_PRIOR: f64 = 8.0;

/// A candidate label of a held-out document.
pub struct Example {
    pub inputs: Inputs,
    pub label: u32,
    pub is_true: bool,
}

#[derive(Clone, Debug)]
pub struct Logistic {
    /// In the order of [`Inputs::to_array`]. An older model has fewer.
    pub coefficients: Vec<f64>,
    /// By label.
    pub intercepts: Vec<f64>,
}

/// The loss and its derivatives over the examples of some labels.
struct Sums {
    loss: f64,
    gradient: [f64; N],
    hessian: [[f64; N]; N],
    by_label: Vec<InterceptSums>,
}

/// The derivatives that involve one label's intercept.
struct InterceptSums {
    slope: f64,
    /// Its row of the Hessian. As the first input is 1, the first is the intercept's own curvature.
    cross: [f64; N],
}

fn prior_coefficients() -> [f64; N] {
    Inputs { svm_score: PRIOR_SLOPE, ..Inputs::default() }.to_array().map(f64::from)
}

fn half_squared_norm(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum::<f64>() / 2.0
}

/// Cut by the examples alone, so that sums are the same with any number of threads.
fn batches_of<'a, 'e>(by_label: &'a [Vec<&'e Example>]) -> Vec<&'a [Vec<&'e Example>]> {
    let mut batches = Vec::new();
    let mut start = 0;
    let mut examples = 0;
    for (label, own) in by_label.iter().enumerate() {
        examples += own.len();
        if examples >= BATCH_EXAMPLES || label + 1 == by_label.len() {
            batches.push(&by_label[start..=label]);
            start = label + 1;
            examples = 0;
        }
    }
    batches
}

impl Logistic {
    /// Also returns the loss that was reached.
    pub fn fit<'a>(examples: impl Iterator<Item = &'a Example>, labels: usize) -> (Self, f64) {
        let mut by_label: Vec<Vec<&Example>> = vec![Vec::new(); labels];
        for example in examples {
            by_label[example.label as usize].push(example);
        }
        let batches = batches_of(&by_label);
        let mut model =
            Self { coefficients: prior_coefficients().to_vec(), intercepts: vec![0.0; labels] };
        let mut best = model.clone();
        let mut best_loss = f64::INFINITY;
        for _ in 0..MOST_STEPS {
            let sums: Vec<Sums> = batches.par_iter().map(|labels| model.sums(labels)).collect();
            let loss = model.loss(&sums);
            if loss > best_loss || loss.is_nan() {
                model.go_halfway_back_to(&best);
                continue;
            }
            let is_done = best_loss - loss < LEAST_GAIN * loss;
            best = model.clone();
            best_loss = loss;
            if is_done {
                break;
            }
            model.step(&sums);
        }
        (best, best_loss)
    }

    pub fn probability(&self, inputs: Inputs, label: u32) -> f32 {
        (1.0 / (1.0 + libm::exp(-self.logit(inputs, label)))) as f32
    }

    fn logit(&self, inputs: Inputs, label: u32) -> f64 {
        let pairs = self.coefficients.iter().zip(inputs.to_array());
        let sum: f64 = pairs.map(|(coefficient, input)| coefficient * f64::from(input)).sum();
        self.intercepts[label as usize] + sum
    }

    /// How far each coefficient is from its prior.
    fn shifts(&self) -> [f64; N] {
        let prior = prior_coefficients();
        from_fn(|i| self.coefficients[i] - prior[i])
    }

    fn loss(&self, sums: &[Sums]) -> f64 {
        sums.iter().map(|sums| sums.loss).sum::<f64>()
            + COEFFICIENT_PRIOR * half_squared_norm(&self.shifts())
            + INTERCEPT_PRIOR * half_squared_norm(&self.intercepts)
    }

    fn go_halfway_back_to(&mut self, earlier: &Self) {
        let coefficients = self.coefficients.iter_mut().zip(&earlier.coefficients);
        let intercepts = self.intercepts.iter_mut().zip(&earlier.intercepts);
        for (now, before) in coefficients.chain(intercepts) {
            *now = (*now + before) / 2.0;
        }
    }

    /// Each sum is added up in the order of the examples, so wider instructions change no bit.
    fn sums(&self, labels: &[Vec<&Example>]) -> Sums {
        let mut sums =
            Sums { loss: 0.0, gradient: [0.0; N], hessian: [[0.0; N]; N], by_label: Vec::new() };
        dispatch!(simd::level(), _simd => {
            for examples in labels {
                let mut own = InterceptSums { slope: 0.0, cross: [0.0; N] };
                for some in examples.chunks(EXAMPLES_IN_F32) {
                    self.add_up(some, &mut sums, &mut own);
                }
                sums.by_label.push(own);
            }
        });
        sums
    }

    #[inline(always)]
    fn add_up(&self, examples: &[&Example], sums: &mut Sums, own: &mut InterceptSums) {
        let mut hessian = [[0.0f32; PADDED]; N];
        for example in examples {
            let logit = self.logit(example.inputs, example.label);
            // The odds of the less likely outcome, which cannot overflow.
            let odds = libm::expf(-logit.abs() as f32);
            let probability = if logit > 0.0 { 1.0 } else { odds } / (1.0 + odds);
            let is_right = (logit > 0.0) == example.is_true;
            sums.loss +=
                f64::from(libm::logf(1.0 + odds)) + if is_right { 0.0 } else { logit.abs() };

            let mut inputs = [0.0; PADDED];
            inputs[..N].copy_from_slice(&example.inputs.to_array());
            let error = f64::from(probability) - f64::from(example.is_true);
            own.slope += error;
            sums.gradient = from_fn(|i| sums.gradient[i] + error * f64::from(inputs[i]));
            let curvature = probability * (1.0 - probability);
            for (row, input) in hessian.iter_mut().zip(inputs) {
                let factor = curvature * input;
                *row = from_fn(|j| row[j] + factor * inputs[j]);
            }
        }
        own.cross = from_fn(|j| own.cross[j] + f64::from(hessian[0][j]));
        for (sum, row) in sums.hessian.iter_mut().zip(&hessian) {
            *sum = from_fn(|j| sum[j] + f64::from(row[j]));
        }
    }

    /// The intercepts touch only their own labels, so they are eliminated first (a Schur complement).
    fn step(&mut self, batches: &[Sums]) {
        let mut gradient = self.shifts().map(|shift| COEFFICIENT_PRIOR * shift);
        let mut hessian: [[f64; N]; N] =
            from_fn(|i| from_fn(|j| if i == j { COEFFICIENT_PRIOR } else { 0.0 }));
        for sums in batches {
            gradient = from_fn(|i| gradient[i] + sums.gradient[i]);
            hessian = from_fn(|i| from_fn(|j| hessian[i][j] + sums.hessian[i][j]));
        }
        let by_label = || batches.iter().flat_map(|sums| &sums.by_label);
        for (own, &intercept) in by_label().zip(&self.intercepts) {
            for i in 0..N {
                let share = own.cross[i] / own.curvature();
                gradient[i] -= share * own.slope_at(intercept);
                hessian[i] = from_fn(|j| hessian[i][j] - share * own.cross[j]);
            }
        }
        let steps = solve(hessian, gradient);
        for (coefficient, step) in self.coefficients.iter_mut().zip(steps) {
            *coefficient -= step;
        }
        for (own, intercept) in by_label().zip(&mut self.intercepts) {
            let taken: f64 = own.cross.iter().zip(steps).map(|(cross, step)| cross * step).sum();
            *intercept -= (own.slope_at(*intercept) - taken) / own.curvature();
        }
    }
}

impl InterceptSums {
    fn slope_at(&self, intercept: f64) -> f64 {
        self.slope + INTERCEPT_PRIOR * intercept
    }

    fn curvature(&self) -> f64 {
        self.cross[0] + INTERCEPT_PRIOR
    }
}

/// Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix. A library
/// would choose its own order of sums by CPU.
fn solve(mut matrix: [[f64; N]; N], mut right: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = from_fn(|j| matrix[row][j] - factor * matrix[pivot][j]);
            right[row] -= factor * right[pivot];
        }
    }
    from_fn(|i| right[i] / matrix[i][i])
}

#[cfg(test)]
mod tests {
    use lexcat_svm::Random;

    use super::*;

    #[test]
    fn recovers_the_model_that_made_the_data() {
        // It has fewer coefficients than there are inputs, as a model of an older release does.
        let truth = Logistic { coefficients: vec![0.0, 2.0], intercepts: vec![-1.0, 1.0] };
        let mut random = Random::new(1, 0);
        let mut examples = Vec::new();
        for label in (0..40_000).map(|number| number % 2) {
            let svm_score = random.share() as f32 * 4.0 - 2.0;
            let inputs = Inputs { constant: 1.0, svm_score, ..Inputs::default() };
            let is_true = random.share() < truth.probability(inputs, label).into();
            examples.push(Example { inputs, label, is_true });
        }
        let (fitted, _) = Logistic::fit(examples.iter(), 2);
        let coefficients = fitted.coefficients.iter().zip(&truth.coefficients);
        for (found, true_value) in
            coefficients.chain(fitted.intercepts.iter().zip(&truth.intercepts))
        {
            assert!((found - true_value).abs() < 0.06, "{fitted:?}");
        }
    }
}
