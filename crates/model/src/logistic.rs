//! Logistic regression with shared coefficients and an intercept for each label, by Newton's method.

use bincode::{Decode, Encode};
use rayon::prelude::*;

const STEPS: usize = 25;

pub struct Example<const N: usize> {
    /// The first is always 1.
    pub inputs: [f32; N],
    pub label: u32,
    pub is_true: bool,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Logistic {
    pub coefficients: Vec<f64>,
    pub intercepts: Vec<f64>,
}

/// Gaussian priors, as precisions: around `start` for the coefficients, and around 0 for intercepts.
pub struct Prior<const N: usize> {
    pub start: [f64; N],
    pub coefficients: f64,
    pub intercepts: f64,
}

/// One label's part of the loss, gradient and Hessian.
struct Sums {
    loss: f64,
    gradient: Vec<f64>,
    hessian: Vec<Vec<f64>>,
}

impl Logistic {
    fn logit(&self, inputs: &[f32], label: u32) -> f64 {
        self.intercepts[label as usize]
            + self
                .coefficients
                .iter()
                .zip(inputs)
                .map(|(coefficient, &input)| coefficient * f64::from(input))
                .sum::<f64>()
    }

    pub fn probability(&self, inputs: &[f32], label: u32) -> f32 {
        (1.0 / (1.0 + libm::exp(-self.logit(inputs, label)))) as f32
    }

    /// `by_label` has each label's examples. Also returns the loss that was reached.
    pub fn fit<const N: usize>(by_label: &[Vec<&Example<N>>], prior: &Prior<N>) -> (Self, f64) {
        let mut model =
            Self { coefficients: prior.start.to_vec(), intercepts: vec![0.0; by_label.len()] };
        let (mut best, mut best_loss) = (model.clone(), f64::INFINITY);
        for _ in 0..STEPS {
            let sums: Vec<Sums> =
                by_label.par_iter().map(|examples| model.sums(examples)).collect();
            let shifts: Vec<f64> = model
                .coefficients
                .iter()
                .zip(prior.start)
                .map(|(now, start)| now - start)
                .collect();
            let squares =
                |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>() / 2.0;
            let loss = sums.iter().map(|sums| sums.loss).sum::<f64>()
                + prior.coefficients * squares(&shifts)
                + prior.intercepts * squares(&model.intercepts);
            if loss > best_loss || loss.is_nan() {
                // The step went too far; try half of it.
                let pairs = model
                    .coefficients
                    .iter_mut()
                    .zip(&best.coefficients)
                    .chain(model.intercepts.iter_mut().zip(&best.intercepts));
                pairs.for_each(|(now, before)| *now = (*now + before) / 2.0);
                continue;
            }
            let is_done = best_loss - loss < 1e-5 * loss;
            (best, best_loss) = (model.clone(), loss);
            if is_done {
                break;
            }
            model.step(&sums, &shifts, prior);
        }
        (best, best_loss)
    }

    fn sums<const N: usize>(&self, examples: &[&Example<N>]) -> Sums {
        let (mut loss, mut gradient, mut hessian) = (0.0, [0.0; N], [[0.0; N]; N]);
        for example in examples {
            let (logit, inputs) =
                (self.logit(&example.inputs, example.label), example.inputs.map(f64::from));
            let small = libm::exp(-logit.abs());
            let probability = if logit > 0.0 { 1.0 } else { small } / (1.0 + small);
            loss += libm::log1p(small)
                + if (logit > 0.0) == example.is_true { 0.0 } else { logit.abs() };
            let (error, curvature) =
                (probability - f64::from(example.is_true), probability * (1.0 - probability));
            for i in 0..N {
                gradient[i] += error * inputs[i];
                hessian[i] =
                    std::array::from_fn(|j| hessian[i][j] + curvature * inputs[i] * inputs[j]);
            }
        }
        Sums {
            loss,
            gradient: gradient.to_vec(),
            hessian: hessian.iter().map(|row| row.to_vec()).collect(),
        }
    }

    /// The intercepts touch only their own labels, so they are eliminated first (a Schur complement).
    fn step<const N: usize>(&mut self, sums: &[Sums], shifts: &[f64], prior: &Prior<N>) {
        let mut gradient: [f64; N] = std::array::from_fn(|i| prior.coefficients * shifts[i]);
        let mut hessian: [[f64; N]; N] = std::array::from_fn(|i| {
            std::array::from_fn(|j| if i == j { prior.coefficients } else { 0.0 })
        });
        let own = |sums: &Sums, intercept: f64| {
            (sums.gradient[0] + prior.intercepts * intercept, sums.hessian[0][0] + prior.intercepts)
        };
        for (sums, &intercept) in sums.iter().zip(&self.intercepts) {
            let ((slope, curvature), cross) = (own(sums, intercept), &sums.hessian[0]);
            for i in 0..N {
                gradient[i] += sums.gradient[i] - cross[i] * slope / curvature;
                hessian[i] = std::array::from_fn(|j| {
                    hessian[i][j] + sums.hessian[i][j] - cross[i] * cross[j] / curvature
                });
            }
        }
        let step = solve(hessian, gradient);
        self.coefficients.iter_mut().zip(step).for_each(|(coefficient, step)| *coefficient -= step);
        for (sums, intercept) in sums.iter().zip(&mut self.intercepts) {
            let (slope, curvature) = own(sums, *intercept);
            *intercept -= (slope
                - sums.hessian[0].iter().zip(step).map(|(cross, step)| cross * step).sum::<f64>())
                / curvature;
        }
    }
}

/// Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix. A library
/// would choose its own order of sums by CPU.
fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut right: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = std::array::from_fn(|j| matrix[row][j] - factor * matrix[pivot][j]);
            right[row] -= factor * right[pivot];
        }
    }
    std::array::from_fn(|i| right[i] / matrix[i][i])
}

#[cfg(test)]
mod tests {
    use lexcat_svm::Random;

    use super::*;

    #[test]
    fn recovers_the_model_that_made_the_data() {
        let (mut random, truth) = (
            Random::new(1, 0),
            Logistic { coefficients: vec![0.0, 2.0], intercepts: vec![-1.0, 1.0] },
        );
        let mut example = |label| {
            let inputs = [1.0, random.share() as f32 * 4.0 - 2.0];
            Example {
                inputs,
                label,
                is_true: random.share() < truth.probability(&inputs, label).into(),
            }
        };
        let examples = [0, 1].map(|label| (0..20_000).map(|_| example(label)).collect::<Vec<_>>());
        let (fitted, _) = Logistic::fit(
            &examples.each_ref().map(|examples| examples.iter().collect()),
            &Prior { start: [0.0; 2], coefficients: 1.0, intercepts: 1.0 },
        );
        let pairs = fitted
            .coefficients
            .iter()
            .zip(&truth.coefficients)
            .chain(fitted.intercepts.iter().zip(&truth.intercepts));
        assert!(
            pairs.into_iter().all(|(fitted, truth)| (fitted - truth).abs() < 0.06),
            "{fitted:?}"
        );
    }
}
