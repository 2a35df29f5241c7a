//! The sections that describe a study's many conditions.

use anyhow::Result;

use super::{Cell, Plot, Section, Series, Style, Table, runs};
use crate::Measure::{self, *};
use crate::statistics::{mean, standard_deviation};
use crate::{Run, compare};

/// The measures of Gonçalves and Quaresma (2005).
const SIX: [Measure; 6] =
    [MicroPrecision, MicroRecall, MicroF1, MacroPrecision, MacroRecall, MacroF1];

pub struct Condition<'a> {
    pub run: &'a Run,
    /// Each factor with its level.
    pub levels: &'a [(String, String)],
}

impl Condition<'_> {
    pub fn has_features(&self) -> bool {
        self.run.has_features()
    }
}

fn header(before: &[&str], measures: &[Measure]) -> Vec<String> {
    before
        .iter()
        .map(|&name| name.to_owned())
        .chain(measures.iter().map(|measure| measure.name()))
        .collect()
}

/// The first of the best. `runs` may not be empty.
pub fn best<'a>(runs: &[&'a Run], measure: Measure) -> &'a Run {
    let merit = |run: &Run| measure.direction() * run.measure(measure);
    runs.iter()
        .copied()
        .reduce(|best, run| if merit(run) > merit(best) { run } else { best })
        .expect("there are runs")
}

/// Whether each run is not significantly worse than the best: without, and with Holm's correction.
fn among_best(runs: &[&Run], measure: Measure) -> Result<Vec<[bool; 2]>> {
    let (best, alpha) = (best(runs, measure), runs[0].settings.alpha);
    let others = runs.iter().filter(|&&run| !std::ptr::eq(run, best));
    let mut tests = compare(others.map(|&run| (best, run)), measure)?.into_iter();
    let verdict = |&run: &&Run| {
        (!std::ptr::eq(run, best))
            .then(|| tests.next())
            .flatten()
            .map_or([true; 2], |test| [test.p() >= alpha, test.holm_p >= alpha])
    };
    Ok(runs.iter().map(verdict).collect())
}

fn with_features<'a, 'b>(
    conditions: &'b [Condition<'a>],
) -> (Vec<&'b Condition<'a>>, Vec<&'a Run>) {
    conditions
        .iter()
        .filter(|condition| condition.has_features())
        .map(|condition| (condition, condition.run))
        .unzip()
}

/// Every level of the factors that vary, factor by factor.
fn varying_levels<'a>(conditions: &[Condition<'a>]) -> Vec<&'a (String, String)> {
    let mut levels = Vec::<&(String, String)>::new();
    for level in conditions.iter().flat_map(|condition| condition.levels) {
        if !levels.contains(&level) {
            levels.insert(
                levels
                    .iter()
                    .rposition(|other| other.0 == level.0)
                    .map_or(levels.len(), |last| last + 1),
                level,
            );
        }
    }
    levels
        .iter()
        .copied()
        .filter(|level| levels.iter().any(|other| other.0 == level.0 && other.1 != level.1))
        .collect()
}

pub fn labels(run: &Run) -> Section {
    let first = &run.splits[0];
    let mut sizes: Vec<(String, u64)> = (0..run.labels.len())
        .map(|label| {
            (
                run.labels[label].clone(),
                first.labels[label].support() + u64::from(first.training_sizes[label]),
            )
        })
        .collect();
    sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    let table = Table::new(
        ["label", "documents"],
        sizes.iter().map(|(name, size)| vec![name.into(), (*size).into()]),
    );
    Section::new("Labels").table(table).plot(runs::histogram(sizes, "documents"))
}

pub fn features(conditions: &[Condition]) -> Section {
    let row = |Condition { run, .. }: &Condition| {
        let [all, distinct] =
            [0, 1].map(|at| Cell::Number(run.mean_of(|split| split.terms_per_document[at]), 1));
        vec![(&run.name).into(), Cell::Number(run.features(), 0), all, distinct]
    };
    let table = Table::new(
        ["condition", "features", "terms a document", "distinct terms a document"],
        conditions.iter().map(row),
    );
    Section::new("Features").table(table).note("Means over the training sets of the splits.")
}

pub fn summary(runs: &[&Run]) -> Section {
    type Statistic = fn(&[f64]) -> f64;
    let statistics: [(&str, Statistic); 4] = [
        ("minimum", |values| values.iter().copied().fold(f64::MAX, f64::min)),
        ("maximum", |values| values.iter().copied().fold(f64::MIN, f64::max)),
        ("mean", mean),
        ("standard deviation", standard_deviation),
    ];
    let values = SIX.map(|measure| runs.iter().map(|run| run.measure(measure)).collect::<Vec<_>>());
    let row = |(name, statistic): (&str, Statistic)| {
        [name.into()]
            .into_iter()
            .chain(values.iter().map(|values| statistic(values).into()))
            .collect()
    };
    Section::new("Summary").table(Table::new(
        header(&[&format!("of {} conditions", runs.len())], &SIX),
        statistics.map(row),
    ))
}

pub fn best_by_factor(conditions: &[Condition]) -> Result<Section> {
    let (counted, runs) = with_features(conditions);
    let verdicts =
        SIX.iter().map(|&measure| among_best(&runs, measure)).collect::<Result<Vec<_>>>()?;
    let row = |level: Option<&(String, String)>| {
        let count = |verdicts: &Vec<[bool; 2]>, holm: usize| {
            counted
                .iter()
                .zip(verdicts)
                .filter(|(condition, verdict)| {
                    verdict[holm] && level.is_none_or(|level| condition.levels.contains(level))
                })
                .count()
        };
        let cells = verdicts
            .iter()
            .map(|verdicts| Cell::Text(format!("{} ({})", count(verdicts, 0), count(verdicts, 1))));
        [level.map_or("all", |level| &level.1).into()].into_iter().chain(cells).collect()
    };
    let rows = [None].into_iter().chain(varying_levels(conditions).into_iter().map(Some)).map(row);
    let note = format!(
        "How many conditions are not significantly worse than the best (one-sided corrected t-test at {}); in brackets, with Holm's correction.",
        runs[0].settings.alpha
    );
    Ok(Section::new("Best by factor").table(Table::new(header(&["level"], &SIX), rows)).note(note))
}

pub fn scores(conditions: &[Condition]) -> Result<Section> {
    let (measures, (_, runs)) =
        ([&SIX[..], &[WeightedF1, ExactMatch]].concat(), with_features(conditions));
    let verdicts =
        measures.iter().map(|&measure| among_best(&runs, measure)).collect::<Result<Vec<_>>>()?;
    let mut counted = 0..;
    let row = |Condition { run, .. }: &Condition| {
        let Some(at) = run.has_features().then(|| counted.next()).flatten() else {
            return vec![(&run.name).into(), "no feature".into()];
        };
        let cell = |(&measure, verdicts): (&Measure, &Vec<[bool; 2]>)| {
            if verdicts[at][0] {
                Cell::Marked(run.measure(measure))
            } else {
                run.measure(measure).into()
            }
        };
        [(&run.name).into(), Cell::Number(run.features(), 0)]
            .into_iter()
            .chain(measures.iter().zip(&verdicts).map(cell))
            .collect()
    };
    let table =
        Table::new(header(&["condition", "features"], &measures), conditions.iter().map(row));
    Ok(Section::new("Scores by condition")
        .table(table)
        .note("Marked scores are not significantly worse than the best in their column."))
}

pub fn baseline_and_best(baseline: &Run, runs: &[&Run]) -> Result<Section> {
    let measure = baseline.settings.measure;
    let best = best(runs, measure);
    let row = |(role, run): (&str, &Run)| {
        [role.into(), (&run.name).into(), Cell::Number(run.features(), 0)]
            .into_iter()
            .chain(SIX.map(|measure| run.measure(measure).into()))
            .collect()
    };
    let test = compare([(best, baseline)].into_iter(), measure)?.remove(0);
    let note = format!(
        "The best on {} gains {:.4} on a split's average (interval {:.4} to {:.4}). It was picked from {} conditions on these same splits, which flatters it.",
        measure.name(),
        test.mean_difference,
        test.interval[0],
        test.interval[1],
        runs.len()
    );
    Ok(Section::new("Baseline and best")
        .table(Table::new(
            header(&["", "condition", "features"], &SIX),
            [("baseline", baseline), ("best", best)].map(row),
        ))
        .note(note))
}

pub fn factor_effects(conditions: &[Condition]) -> Section {
    let (counted, runs) = with_features(conditions);
    let measure = runs[0].settings.measure;
    let overall = mean(&runs.iter().map(|run| run.measure(measure)).collect::<Vec<_>>());
    let (mut rows, mut bars) = (Vec::new(), Vec::new());
    for level in varying_levels(conditions) {
        let scores: Vec<f64> = counted
            .iter()
            .filter(|condition| condition.levels.contains(level))
            .map(|condition| condition.run.measure(measure))
            .collect();
        if !scores.is_empty() {
            rows.push(vec![
                (&level.0).into(),
                (&level.1).into(),
                scores.len().into(),
                Cell::Number(mean(&scores), 4),
                Cell::Number(mean(&scores) - overall, 4),
            ]);
            bars.push((level.1.clone(), mean(&scores) - overall));
        }
    }
    let table = Table::new(
        ["factor", "level", "conditions", &format!("mean {}", measure.name()), "effect"],
        rows,
    );
    Section::new("Factor effects")
        .table(table)
        .plot(Plot::Bars {
            axis: format!("mean {} less that of all conditions", measure.name()),
            bars,
        })
        .detail()
}

/// One colour for each level of the first factor.
pub fn against_features(conditions: &[Condition]) -> Section {
    let (counted, runs) = with_features(conditions);
    let measure = runs[0].settings.measure;
    let series = |alike: Vec<&Condition>| Series {
        name: alike[0].levels[0].1.clone(),
        style: Style::Dots,
        points: alike
            .iter()
            .map(|condition| (condition.run.features(), condition.run.measure(measure)))
            .collect(),
    };
    let series = lexcat_model::group_by(counted.into_iter(), |condition| &condition.levels[0])
        .into_iter()
        .map(series)
        .collect();
    Section::new("Score against feature count")
        .plot(Plot::Chart { x: "features".into(), y: measure.name(), is_logarithmic: true, series })
        .detail()
}
