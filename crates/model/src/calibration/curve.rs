//! Which probability it takes to reach a precision.

/// Points that gain less precision than this on the one below are not kept.
const LEAST_GAIN: f32 = 0.0005;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CurvePoint {
    pub probability: f32,
    /// What held-out data vouch for, of all labels at or above that probability.
    pub precision: f32,
}

/// By falling probability.
#[derive(Clone, Debug, Default)]
pub struct PrecisionCurve(pub(crate) Vec<CurvePoint>);

impl PrecisionCurve {
    /// From each held-out candidate's probability, and whether it was true. Each precision is
    /// lowered by `margin` standard errors.
    pub(crate) fn new(mut outcomes: Vec<(f32, bool)>, margin: f64) -> Self {
        outcomes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut right = 0.0;
        let mut expected_right = 0.0;
        let mut all = 0.0;
        let mut points = Vec::new();
        for equal in outcomes.chunk_by(|a, b| a.0 == b.0) {
            let (probability, _) = equal[0];
            right += equal.iter().filter(|(_, is_true)| *is_true).count() as f64;
            expected_right += f64::from(probability) * equal.len() as f64;
            all += equal.len() as f64;
            // A lucky run of a few labels must not pass for precision, so the model has to agree.
            let precision = least_share(f64::min(right, expected_right), all, margin) as f32;
            points.push(CurvePoint { probability, precision });
        }
        Self(lowest_for_each_precision(points))
    }

    /// The highest precision that any cut-off reaches.
    pub fn best(&self) -> f64 {
        self.0.first().map_or(0.0, |point| point.precision.into())
    }

    /// The lowest cut-off that reaches a precision; infinite if none does.
    pub fn cutoff(&self, precision: f64) -> f32 {
        let lowest = self.0.iter().rfind(|point| f64::from(point.precision) >= precision);
        lowest.map_or(f32::INFINITY, |point| point.probability)
    }
}

/// The lower end of Wilson's interval for a share, `margin` standard errors wide.
pub fn least_share(right: f64, all: f64, margin: f64) -> f64 {
    let square = margin * margin;
    let spread = margin * (right * (all - right) / all + square / 4.0).sqrt();
    (right + square / 2.0 - spread) / (all + square)
}

fn lowest_for_each_precision(falling: Vec<CurvePoint>) -> Vec<CurvePoint> {
    let mut kept = Vec::new();
    let mut best = 0.0;
    for point in falling.into_iter().rev() {
        if point.precision >= best + LEAST_GAIN {
            best = point.precision;
            kept.push(point);
        }
    }
    kept.reverse();
    kept
}
