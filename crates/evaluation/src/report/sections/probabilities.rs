//! What a calibrated run's probabilities are worth.

use crate::report::contents::ReportSection;
use crate::report::plot::{Chart, Plot, Series, SeriesStyle};
use crate::report::table::Table;
use crate::run::Run;

pub fn review_queue(run: &Run) -> ReportSection {
    let accepted = run.pooled.probabilities.accepted.scores();
    let header = [
        "required precision",
        "precision reached",
        "recall of accepted labels",
        "documents without review",
    ];
    let row = vec![
        run.settings.precision.into(),
        accepted.precision.into(),
        accepted.recall.into(),
        run.pooled.unreviewed_share().into(),
    ];
    ReportSection::new("Review queue").table(Table::new(header, [row]))
}

pub fn reliability(run: &Run) -> ReportSection {
    let probabilities = &run.pooled.probabilities;
    let mut rows = Vec::new();
    let mut points = Vec::new();
    for bin in probabilities.bins.iter().filter(|bin| bin.count > 0) {
        rows.push(vec![bin.mean_probability().into(), bin.share_right().into(), bin.count.into()]);
        points.push((bin.mean_probability(), bin.share_right()));
    }
    let diagonal = vec![(0.0, 0.0), (1.0, 1.0)];
    let chart = Chart {
        x_axis: "probability".into(),
        y_axis: "share right".into(),
        is_logarithmic: false,
        series: vec![
            Series { name: "found".into(), style: SeriesStyle::Dots, points },
            Series { name: "perfect".into(), style: SeriesStyle::Line, points: diagonal },
        ],
    };
    let error = probabilities.calibration_error();
    ReportSection::new("Reliability")
        .note(format!("Calibration error among probabilities above 0.1: {error:.3}."))
        .table(Table::new(["mean probability", "share right", "labels"], rows))
        .plot(Plot::Chart(chart))
}
