//! The sections that describe runs and their comparisons.

use foldhash::HashMap;
use lexcat_corpus::label_key;

use super::{Cell, Plot, Report, Section, Series, Style, Table};
use crate::{Comparison, Measure, Run, statistics};

const HISTOGRAM_BARS: usize = 40;

pub fn report(runs: &[Run], comparisons: &[Comparison]) -> Report {
    let mut sections = Vec::new();
    for run in runs {
        let mut own = vec![headline(run), per_label(&[run]), ranking(run).detail()];
        own.extend(review(run));
        let sizes: Vec<_> = run
            .labels
            .iter()
            .zip(&run.pooled.labels)
            .map(|(name, counts)| (name.clone(), counts.support()))
            .collect();
        own.push(
            Section::new("Label histogram")
                .plot(histogram(sizes, "test documents, over all splits"))
                .detail(),
        );
        own.extend([confusions(run), disagreements(run)].into_iter().flatten());
        if runs.len() > 1 {
            own.iter_mut()
                .for_each(|section| section.title = format!("{}: {}", run.name, section.title));
        }
        sections.extend(own);
    }
    if runs.len() > 1 {
        let all: Vec<&Run> = runs.iter().collect();
        sections.push(compared(comparisons, runs[0].settings.alpha));
        sections.extend(distributions(&all).map(Section::detail));
    }
    let provenance = runs.iter().map(|run| (run.name.clone(), run.provenance.clone())).collect();
    Report { title: "lexcat report".into(), sections, provenance }
}

fn headline(run: &Run) -> Section {
    let splits = run.splits.len();
    let average = |(name, measures): (&str, [Measure; 3])| {
        let spread = statistics::standard_deviation(&run.by_split(measures[2]));
        [name.into()]
            .into_iter()
            .chain(measures.map(|measure| run.measure(measure).into()))
            .chain([spread.into()])
            .collect()
    };
    let header = ["average", "precision", "recall", "F1", "sd of F1"]
        .into_iter()
        .take(if splits > 1 { 5 } else { 4 });
    let over = match (splits, run.settings.pool_splits) {
        (1, _) => format!("on {} test documents", run.pooled.documents),
        (_, true) => format!("pooled over {splits} splits"),
        (_, false) => format!("as the mean of {splits} splits"),
    };
    let [(_, [first, ..]), _, (last, [_, recall, _])] = run.pooled.ranking_scores();
    let (untrained, untested) = run.absent_labels();
    let mut section = Section::new(format!("Scores {over}"))
        .table(Table::new(header, Measure::AVERAGES.map(average)))
        .note(format!(
            "Exact match {:.3}, Hamming loss {:.4}, precision@1 {first:.3}, recall@{last} {recall:.3}.",
            run.measure(Measure::ExactMatch),
            run.measure(Measure::HammingLoss)
        ))
        .note(format!("{} Of {} labels, {untrained} are absent from training and {untested} from the test documents.", run.settings.labels.explanation(), run.labels.len()));
    if run.pooled.no_label.support() > 0 {
        let [micro, macro_f1] =
            [Measure::LexglueMicroF1, Measure::LexglueMacroF1].map(|measure| run.measure(measure));
        section = section.note(format!("With \"no label\" as a class, as in LexGLUE: micro F1 {micro:.3}, macro F1 {macro_f1:.3}."));
    }
    let remarks = [
        (run.skipped.unlabelled, "unlabelled documents were skipped."),
        (run.skipped.trained_on, "documents that the model was trained on were left out."),
        (
            run.skipped.training_text_under_another_id,
            "documents have a training text under another id, and were kept.",
        ),
        (run.pooled.unconverged as usize, "SVMs did not converge; raise train.max_passes."),
    ];
    remarks
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .fold(section, |section, (count, remark)| section.note(format!("{count} {remark}")))
}

/// Runs side by side, on the labels of the first. Scores are blank for a label never met or given.
pub fn per_label(runs: &[&Run]) -> Section {
    let names = |run: &&Run| {
        ["precision", "recall", "F1"]
            .map(|name| if runs.len() > 1 { format!("{} {name}", run.name) } else { name.into() })
    };
    let header = ["label".to_owned()]
        .into_iter()
        .chain(runs.iter().flat_map(names))
        .chain(["support".into()]);
    let by_key: Vec<HashMap<String, _>> = runs
        .iter()
        .map(|run| run.labels.iter().map(|name| label_key(name)).zip(&run.pooled.labels).collect())
        .collect();
    let row = |label: usize| {
        let name = &runs[0].labels[label];
        let key = label_key(name);
        let cells = |own: &HashMap<String, &crate::Counts>| match own
            .get(&key)
            .filter(|counts| counts.support() + counts.given() > 0)
            .map(|counts| counts.scores())
        {
            Some(scores) => [scores.precision, scores.recall, scores.f1].map(Cell::from),
            None => ["", "", ""].map(Cell::from),
        };
        [name.into()]
            .into_iter()
            .chain(by_key.iter().flat_map(cells))
            .chain([runs[0].pooled.labels[label].support().into()])
            .collect()
    };
    let title = if runs[0].splits.len() > 1 { "Per label, over all splits" } else { "Per label" };
    Section::new(title).table(Table::new(header, runs[0].label_order().into_iter().map(row)))
}

fn ranking(run: &Run) -> Section {
    let row = |(k, values): (usize, [f64; 3])| {
        [k.into()].into_iter().chain(values.map(Cell::from)).collect()
    };
    Section::new("Ranking")
        .note("How good the k best-scoring labels are, over the documents that have any.")
        .table(Table::new(
            ["k", "precision@k", "recall@k", "nDCG@k"],
            run.pooled.ranking_scores().map(row),
        ))
}

fn review(run: &Run) -> Vec<Section> {
    let (pooled, accepted) = (&run.pooled, run.pooled.accepted.scores());
    if !pooled.is_calibrated {
        return Vec::new();
    }
    let row = vec![
        run.settings.precision.into(),
        accepted.precision.into(),
        accepted.recall.into(),
        pooled.unreviewed_share().into(),
    ];
    let queue = Section::new("Review queue").table(Table::new(
        [
            "required precision",
            "precision reached",
            "recall of accepted labels",
            "documents without review",
        ],
        [row],
    ));
    let filled = pooled.bins.iter().filter(|bin| bin.count > 0);
    let points: Vec<_> = filled
        .clone()
        .map(|bin| (bin.sum / bin.count as f64, bin.right as f64 / bin.count as f64))
        .collect();
    let rows = filled
        .zip(&points)
        .map(|(bin, &(said, found))| vec![said.into(), found.into(), bin.count.into()]);
    let series = vec![
        Series { name: "found".into(), style: Style::Dots, points: points.clone() },
        Series { name: "perfect".into(), style: Style::Line, points: vec![(0.0, 0.0), (1.0, 1.0)] },
    ];
    let reliability = Section::new("Reliability")
        .note(format!(
            "Calibration error among probabilities above 0.1: {:.3}.",
            pooled.calibration_error()
        ))
        .table(Table::new(["mean probability", "share right", "labels"], rows))
        .plot(Plot::Chart {
            x: "probability".into(),
            y: "share right".into(),
            is_logarithmic: false,
            series,
        });
    vec![queue, reliability.detail()]
}

/// The commonest labels as bars.
pub fn histogram(mut sizes: Vec<(String, u64)>, unit: &str) -> Plot {
    sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    let part = if sizes.len() > HISTOGRAM_BARS {
        format!(" (the {HISTOGRAM_BARS} commonest of {} labels)", sizes.len())
    } else {
        String::new()
    };
    Plot::Bars {
        axis: format!("{unit}{part}"),
        bars: sizes
            .into_iter()
            .take(HISTOGRAM_BARS)
            .map(|(name, size)| (name, size as f64))
            .collect(),
    }
}

pub fn confusions(run: &Run) -> Option<Section> {
    let name = |label: u32| Cell::from(&run.labels[label as usize]);
    let rows = run
        .pooled
        .commonest_confusions()
        .into_iter()
        .take(25)
        .map(|((missed, wrong), count)| vec![name(missed), name(wrong), count.into()]);
    let table = Table::new(["missed", "given in its place", "times"], rows);
    (!table.rows.is_empty()).then(|| Section::new("Commonest confusions").table(table).detail())
}

fn disagreements(run: &Run) -> Option<Section> {
    let rows = run.pooled.disagreements.iter().map(|found| {
        let advice = if found.is_labelled { "remove" } else { "add" };
        vec![
            (&found.id).into(),
            advice.into(),
            (&run.labels[found.label as usize]).into(),
            f64::from(found.score).into(),
        ]
    });
    let table = Table::new(["document", "the model would", "label", "score"], rows);
    let note = "The held-out decisions that most surely contradict the given labels.";
    (!table.rows.is_empty())
        .then(|| Section::new("Likely labelling mistakes").note(note).table(table).detail())
}

pub fn compared(comparisons: &[Comparison], alpha: f64) -> Section {
    let Some(first) = comparisons.first() else {
        return Section::new("Comparisons").note("There is nothing to compare.");
    };
    let test = if first.corrected_t_p.is_some() { "corrected t" } else { "bootstrap" };
    let row = |comparison: &Comparison| {
        let [low, high] = comparison.interval;
        let is_worse = if comparison.measure.direction() > 0.0 { high < 0.0 } else { low > 0.0 };
        let verdict = match (comparison.holm_p < alpha, is_worse) {
            (true, _) => "better",
            (_, true) => "worse",
            _ => "no effect shown",
        };
        let differences =
            [comparison.mean_difference, low, high].map(|value| Cell::Number(value, 4));
        let tests = [comparison.wilcoxon_p, comparison.p(), comparison.holm_p].map(Cell::P);
        [(&comparison.run).into()]
            .into_iter()
            .chain(differences)
            .chain(tests)
            .chain([verdict.into()])
            .collect()
    };
    let header = [
        "run",
        "difference",
        "interval from",
        "interval to",
        "Wilcoxon p",
        &format!("{test} p"),
        "Holm p",
        "verdict",
    ]
    .map(str::to_owned);
    Section::new(format!("Against {}, on {}", first.against, first.measure.name())).table(Table::new(header, comparisons.iter().map(row))).note(format!(
        "Differences in {} from {}. The tests are one-sided, and the interval covers {:.0}%. Splits that overlap make Wilcoxon overconfident, so \"better\" follows the {test} test after Holm's correction; \"worse\" follows the interval.",
        first.measure.name(), first.against, 100.0 * (1.0 - alpha)
    ))
}

/// How each run's scores spread over the splits.
pub fn distributions(runs: &[&Run]) -> Option<Section> {
    let measure = runs.first().filter(|run| run.splits.len() > 1)?.settings.measure;
    let scores: Vec<Vec<f64>> = runs.iter().map(|run| run.by_split(measure)).collect();
    let (low, high) = scores
        .iter()
        .flatten()
        .fold((f64::MAX, f64::MIN), |(low, high), &score| (low.min(score), high.max(score)));
    let bins = scores[0].len().isqrt().clamp(4, 20);
    let width = (high - low).max(1e-6) / bins as f64;
    let outline = |(run, scores): (&&Run, &Vec<f64>)| {
        let mut counts = vec![0.0; bins];
        scores
            .iter()
            .for_each(|score| counts[(((score - low) / width) as usize).min(bins - 1)] += 1.0);
        let steps = counts
            .into_iter()
            .enumerate()
            .flat_map(|(bin, count)| [bin, bin + 1].map(|edge| (low + width * edge as f64, count)));
        Series {
            name: run.name.clone(),
            style: Style::Line,
            points: [(low, 0.0)]
                .into_iter()
                .chain(steps)
                .chain([(low + width * bins as f64, 0.0)])
                .collect(),
        }
    };
    let series = runs.iter().zip(&scores).map(outline).collect();
    Some(Section::new("Score distributions").plot(Plot::Chart {
        x: measure.name(),
        y: "splits".into(),
        is_logarithmic: false,
        series,
    }))
}
