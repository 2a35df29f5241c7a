//! The sections that tell what each factor's levels do.

use lexcat_evaluation::report::{
    Bar, BarChart, Cell, Chart, Plot, ReportSection, Series, SeriesStyle, Table,
};
use lexcat_evaluation::statistics::mean;
use lexcat_evaluation::{AmongBest, Result, among_best};
use lexcat_model::group_by;

use super::condition_run::{ConditionRun, runs_of, with_features};
use super::sections::{MEASURES, header};
use crate::definition::conditions::Condition;
use crate::definition::factors::Level;

/// Effects are small, so they get one more than scores.
const EFFECT_DECIMALS: usize = 4;

/// Every level of the factors that vary, factor by factor.
fn varying_levels<'a>(conditions: &[ConditionRun<'a>]) -> Vec<&'a Level> {
    let mut levels = Vec::new();
    for level in conditions.iter().flat_map(|one| &one.condition.levels) {
        if !levels.contains(&level) {
            levels.push(level);
        }
    }
    let by_factor = group_by(levels.into_iter(), |&level| &level.factor);
    by_factor.into_iter().filter(|levels| levels.len() > 1).flatten().collect()
}

pub fn best_by_factor(conditions: &[ConditionRun]) -> Result<ReportSection> {
    let scored = with_features(conditions);
    let runs = runs_of(&scored);
    let mut verdicts_by_measure = Vec::new();
    for measure in MEASURES {
        verdicts_by_measure.push(among_best(&runs, measure)?);
    }
    let row = |name: &str, is_counted: &dyn Fn(&Condition) -> bool| {
        let mut row = vec![Cell::from(name)];
        for verdicts in &verdicts_by_measure {
            row.push(count_among_best(&scored, verdicts, is_counted));
        }
        row
    };
    let mut rows = vec![row("all", &|_| true)];
    for level in varying_levels(conditions) {
        rows.push(row(&level.name, &|condition| condition.levels.contains(level)));
    }
    let note = format!(
        "How many conditions are not significantly worse than the best (one-sided corrected t-test at {}); in brackets, with Holm's correction.",
        runs[0].settings.alpha
    );
    let table = Table::new(header(&["level"], &MEASURES), rows);
    Ok(ReportSection::new("Best by factor").table(table).note(note))
}

fn count_among_best(
    conditions: &[ConditionRun],
    verdicts: &[AmongBest],
    is_counted: impl Fn(&Condition) -> bool,
) -> Cell {
    let mut uncorrected = 0;
    let mut after_holm = 0;
    for (one, verdict) in conditions.iter().zip(verdicts) {
        if is_counted(one.condition) {
            uncorrected += usize::from(verdict.uncorrected);
            after_holm += usize::from(verdict.after_holm);
        }
    }
    Cell::Text(format!("{uncorrected} ({after_holm})"))
}

/// A level's effect is the mean score of its conditions, less that of all.
pub fn factor_effects(conditions: &[ConditionRun]) -> ReportSection {
    let scored = with_features(conditions);
    let measure = scored[0].run.settings.measure;
    let all_scores: Vec<f64> = scored.iter().map(|one| one.run.measure(measure)).collect();
    let mut rows = Vec::new();
    let mut bars = Vec::new();
    for level in varying_levels(conditions) {
        let with_level = scored.iter().filter(|one| one.condition.levels.contains(level));
        let scores: Vec<f64> = with_level.map(|one| one.run.measure(measure)).collect();
        if scores.is_empty() {
            continue;
        }
        let effect = mean(&scores) - mean(&all_scores);
        rows.push(vec![
            Cell::from(&level.factor),
            Cell::from(&level.name),
            Cell::from(scores.len()),
            Cell::Number(mean(&scores), EFFECT_DECIMALS),
            Cell::Number(effect, EFFECT_DECIMALS),
        ]);
        bars.push(Bar { name: level.name.clone(), value: effect });
    }
    let mean_score = format!("mean {}", measure.name());
    let axis = format!("{mean_score} less that of all conditions");
    ReportSection::new("Factor effects")
        .table(Table::new(["factor", "level", "conditions", &mean_score, "effect"], rows))
        .plot(Plot::Bars(BarChart { axis, bars }))
}

/// One colour for each level of the first factor.
pub fn against_features(conditions: &[ConditionRun]) -> ReportSection {
    let scored = with_features(conditions);
    let measure = scored[0].run.settings.measure;
    let mut series = Vec::new();
    for alike in group_by(scored.into_iter(), |one| &one.condition.levels[0]) {
        series.push(Series {
            name: alike[0].condition.levels[0].name.clone(),
            style: SeriesStyle::Dots,
            points: alike
                .iter()
                .map(|one| (one.run.features(), one.run.measure(measure)))
                .collect(),
        });
    }
    let chart = Chart {
        x_axis: "features".into(),
        y_axis: measure.name().into(),
        is_logarithmic: true,
        series,
    };
    ReportSection::new("Score against feature count").plot(Plot::Chart(chart))
}

/// Each factor with its levels.
pub fn design(conditions: &[ConditionRun]) -> ReportSection {
    let mut table = Table::new(["factor", "levels", "how many"], []);
    for levels in group_by(varying_levels(conditions).into_iter(), |&level| &level.factor) {
        let names: Vec<&str> = levels.iter().map(|level| level.name.as_str()).collect();
        table.push(vec![
            Cell::from(&levels[0].factor),
            Cell::Text(names.join(", ")),
            names.len().into(),
        ]);
    }
    ReportSection::new("Design")
        .table(table)
        .note(format!("They make {} conditions.", conditions.len()))
}
