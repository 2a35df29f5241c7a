//! How the scores grow with the number of training documents.

use lexcat_evaluation::Measure::{MacroF1, MicroF1};
use lexcat_evaluation::report::{Cell, Chart, Plot, ReportSection, Series, SeriesStyle, Table};
use lexcat_evaluation::statistics::standard_deviation;
use lexcat_evaluation::{ComparisonVerdict, Result, Run, compare};

/// A gain in F1 that is not worth labelling for.
const SMALL_GAIN: f64 = 0.01;

fn documents(run: &Run) -> f64 {
    run.mean_of(|split| split.training_documents as f64)
}

/// `runs` differ in `train.share`.
pub fn learning_curve(runs: &[&Run]) -> Result<ReportSection> {
    let mut runs = runs.to_vec();
    runs.sort_by(|a, b| documents(a).total_cmp(&documents(b)));
    let header =
        ["condition", "training documents", "micro F1", "micro sd", "macro F1", "macro sd"];
    let mut table = Table::new(header, []);
    for run in &runs {
        let mut row = vec![Cell::from(&run.name), Cell::Number(documents(run), 0)];
        for measure in [MicroF1, MacroF1] {
            let by_split = run.by_split(measure);
            row.push(run.measure(measure).into());
            row.push(if by_split.len() > 1 {
                standard_deviation(&by_split).into()
            } else {
                "".into()
            });
        }
        table.push(row);
    }
    let series = [MicroF1, MacroF1].map(|measure| Series {
        name: measure.name().into(),
        style: SeriesStyle::Line,
        points: runs.iter().map(|run| (documents(run), run.measure(measure))).collect(),
    });
    let chart = Chart {
        x_axis: "training documents".into(),
        y_axis: "F1".into(),
        is_logarithmic: true,
        series: series.into(),
    };
    let mut section = ReportSection::new("Learning curve").table(table).plot(Plot::Chart(chart));
    if let [.., fewer, most] = runs[..] {
        section.notes = last_step(fewer, most)?;
    }
    Ok(section)
}

/// What the last documents gained is the best guess at what more would.
fn last_step(fewer: &Run, most: &Run) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    let mut helps = false;
    let mut may_help = false;
    for measure in [MicroF1, MacroF1] {
        let test = compare([(most, fewer)], measure)?.remove(0);
        helps |= test.verdict == ComparisonVerdict::Better;
        may_help |= test.interval.high > SMALL_GAIN;
        notes.push(format!(
            "From {:.0} to {:.0} documents, {} gained {:.3} (interval {:.3} to {:.3}).",
            documents(fewer),
            documents(most),
            measure.name(),
            test.mean_difference,
            test.interval.low,
            test.interval.high
        ));
    }
    notes.push(String::from(if helps {
        "So more labelling would probably help, though by less than that for each such step."
    } else if may_help {
        "So more labelling may help, but these documents are too few to tell."
    } else {
        "So there is no sign that more labelling would help."
    }));
    Ok(notes)
}
