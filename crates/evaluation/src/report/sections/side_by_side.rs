//! Several runs' scores in one table, with the best marked.

use crate::best::{among_best, best};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::report::contents::ReportSection;
use crate::report::table::{Cell, Table};
use crate::run::Run;

pub const MARKS_NOTE: &str = "In each column the best is bold and underlined, and a score that is not significantly below it is bold.";
const MEASURES: [Measure; 4] =
    [Measure::MicroF1, Measure::MacroF1, Measure::WeightedF1, Measure::ExactMatch];

/// A row for each run, with a cell for each measure.
pub fn marked_scores(runs: &[&Run], measures: &[Measure]) -> Result<Vec<Vec<Cell>>> {
    let mut rows = vec![Vec::new(); runs.len()];
    for &measure in measures {
        for (row, cell) in rows.iter_mut().zip(marked_column(runs, measure)?) {
            row.push(cell);
        }
    }
    Ok(rows)
}

fn marked_column(runs: &[&Run], measure: Measure) -> Result<Vec<Cell>> {
    let scores = runs.iter().map(|run| run.measure(measure));
    let verdicts = match among_best(runs, measure) {
        // The runs average over different labels, so none is the best.
        Err(Error::IncomparableOn { .. }) => return Ok(scores.map(Cell::from).collect()),
        verdicts => verdicts?,
    };
    let best = best(runs, measure).measure(measure);
    let cell = |(score, is_among_best)| match is_among_best {
        _ if score == best => Cell::Best(score),
        true => Cell::Marked(score),
        false => Cell::from(score),
    };
    Ok(scores.zip(verdicts.iter().map(|verdict| verdict.uncorrected)).map(cell).collect())
}

pub fn side_by_side(runs: &[&Run]) -> Result<ReportSection> {
    let measures = measures_beside(runs.first().map(|run| run.settings.measure));
    let header = ["run"].into_iter().chain(measures.iter().map(|measure| measure.name()));
    let scores = marked_scores(runs, &measures)?;
    let rows =
        runs.iter().zip(scores).map(|(run, scores)| [vec![(&run.name).into()], scores].concat());
    Ok(ReportSection::new("Runs side by side").table(Table::new(header, rows)).note(MARKS_NOTE))
}

/// The measure that the runs are compared on is always among them.
fn measures_beside(compared_on: Option<Measure>) -> Vec<Measure> {
    let lexglue = [Measure::LexglueMicroF1, Measure::LexglueMacroF1];
    match compared_on {
        Some(measure) if lexglue.contains(&measure) => lexglue.into(),
        Some(measure) if !MEASURES.contains(&measure) => [&[measure], &MEASURES[..]].concat(),
        _ => MEASURES.into(),
    }
}
