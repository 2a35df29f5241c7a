//! Runs set against each other.

use crate::compare::Comparison;
use crate::report::contents::ReportSection;
use crate::report::plot::{Chart, Plot, Series, SeriesStyle};
use crate::report::table::{Cell, Table};
use crate::run::Run;
use crate::statistics::{maximum, minimum};

/// Differences are small, so they get one more than scores.
const DIFFERENCE_DECIMALS: usize = 4;
/// Within these limits, a distribution has as many bins as the root of its number of splits.
const FEWEST_BINS: usize = 4;
const MOST_BINS: usize = 20;
/// Gives the bins a width when all scores are equal.
const LEAST_SPAN: f64 = 1e-6;

/// All `comparisons` are against the same run, on the same measure.
pub fn compared(comparisons: &[Comparison], alpha: f64) -> ReportSection {
    let Some(first) = comparisons.first() else {
        return ReportSection::new("Comparisons").note("There is nothing to compare.");
    };
    let against = &first.against;
    let measure = first.measure.name();
    // With one test set, Wilcoxon has nothing to rank.
    let has_wilcoxon = first.corrected_t_p.is_some();
    let test = if has_wilcoxon { "corrected t" } else { "bootstrap" };
    let test_p = format!("{test} p");
    let mut header = vec!["run", "difference", "interval from", "interval to"];
    header.extend(has_wilcoxon.then_some("Wilcoxon p"));
    header.push(&test_p);
    // Of one comparison, Holm's p is that same number.
    let has_holm = comparisons.len() > 1;
    header.extend(has_holm.then_some("Holm p"));
    header.push("verdict");
    let rows = comparisons.iter().map(|comparison| row(comparison, has_wilcoxon, has_holm));
    let coverage = 100.0 * (1.0 - alpha);
    let caution =
        if has_wilcoxon { " Splits that overlap make Wilcoxon overconfident." } else { "" };
    let correction = if has_holm { " after Holm's correction" } else { "" };
    let note = format!(
        "Differences in {measure} from {against}. The tests ask whether a run is better, and the interval covers {coverage:.0}%. A run is better if the {test} test says so{correction}. It is worse if its whole interval says so.{caution}"
    );
    ReportSection::new(format!("Against {against}, on {measure}"))
        .table(Table::new(header, rows))
        .note(note)
}

fn row(comparison: &Comparison, has_wilcoxon: bool, has_holm: bool) -> Vec<Cell> {
    let mut cells = vec![
        Cell::from(&comparison.run),
        Cell::Number(comparison.mean_difference, DIFFERENCE_DECIMALS),
        Cell::Number(comparison.interval.low, DIFFERENCE_DECIMALS),
        Cell::Number(comparison.interval.high, DIFFERENCE_DECIMALS),
    ];
    cells.extend(has_wilcoxon.then_some(Cell::PValue(comparison.wilcoxon_p)));
    cells.push(Cell::PValue(comparison.p()));
    cells.extend(has_holm.then_some(Cell::PValue(comparison.holm_p)));
    cells.push(Cell::Text(<&str>::from(comparison.verdict).into()));
    cells
}

/// How each run's scores spread over the splits. `None` without several splits.
pub fn distributions(runs: &[&Run]) -> Option<ReportSection> {
    let first = runs.first().filter(|run| run.splits.len() > 1)?;
    let measure = first.settings.measure;
    let scores: Vec<Vec<f64>> = runs.iter().map(|run| run.by_split(measure)).collect();
    let count = first.splits.len().isqrt().clamp(FEWEST_BINS, MOST_BINS);
    let bins = Bins::over(&scores.concat(), count);

    let mut series = Vec::new();
    for (run, scores) in runs.iter().zip(&scores) {
        let points = bins.outline(scores);
        series.push(Series { name: run.name.clone(), style: SeriesStyle::Line, points });
    }
    let chart = Chart {
        x_axis: measure.name().into(),
        y_axis: "splits".into(),
        is_logarithmic: false,
        series,
    };
    Some(ReportSection::new("Score distributions").plot(Plot::Chart(chart)))
}

/// Equal parts of a range of scores.
struct Bins {
    low: f64,
    width: f64,
    count: usize,
}

impl Bins {
    fn over(scores: &[f64], count: usize) -> Self {
        let low = minimum(scores);
        let span = (maximum(scores) - low).max(LEAST_SPAN);
        Self { low, width: span / count as f64, count }
    }

    fn left_edge(&self, bin: usize) -> f64 {
        self.low + self.width * bin as f64
    }

    /// The corners of a histogram, from the axis and back to it.
    fn outline(&self, scores: &[f64]) -> Vec<(f64, f64)> {
        let mut heights = vec![0.0; self.count];
        for score in scores {
            let bin = ((score - self.low) / self.width) as usize;
            heights[bin.min(self.count - 1)] += 1.0;
        }
        let mut corners = vec![(self.low, 0.0)];
        for (bin, height) in heights.into_iter().enumerate() {
            corners.push((self.left_edge(bin), height));
            corners.push((self.left_edge(bin + 1), height));
        }
        corners.push((self.left_edge(self.count), 0.0));
        corners
    }
}
