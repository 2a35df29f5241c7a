//! A study's file, and the conditions that it spells out. docs/studies.md describes the keys.

use anyhow::{Context, Result, bail, ensure};
use lexcat_annotation::Annotations;
use lexcat_corpus::{Corpus, IngestSettings};
use lexcat_features::Suffix;
use lexcat_model::Documents;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Recipe;
use crate::recipe::Source;

/// The 2005 paper's study has 306.
const MOST_CONDITIONS: usize = 20_000;

type Tables = Map<String, Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    title: Option<String>,
    notes: Vec<String>,
    base: Option<String>,
    set: Tables,
    drop_empty_documents: bool,
    corpus_words: Option<u64>,
    /// Each factor's levels, and what each level sets.
    factors: Tables,
    experiments: Vec<Experiment>,
    tables: Vec<Table>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Experiment {
    pub name: String,
    pub factors: Vec<String>,
    only: Vec<String>,
    set: Tables,
    pub baseline: Option<String>,
    optional: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub title: String,
    pub show: Show,
    pub experiment: Option<String>,
    #[serde(default)]
    pub only: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Show {
    Labels,
    Features,
    Summary,
    Best,
    Scores,
    PerLabel,
    Comparisons,
    Distributions,
    Baseline,
}

pub struct Condition {
    /// Its levels, joined by stops.
    pub name: String,
    pub experiment: String,
    /// Each factor with its level.
    pub levels: Vec<(String, String)>,
    pub recipe: Recipe,
}

pub struct Study {
    pub source: Source,
    pub title: String,
    pub notes: Vec<String>,
    pub drops_empty_documents: bool,
    pub experiments: Vec<Experiment>,
    pub tables: Vec<Table>,
    pub conditions: Vec<Condition>,
    factors: Tables,
}

impl Study {
    /// `base` takes the place of the study's own, and `assignments` lie over its `set` table.
    pub fn load(
        name: &str,
        base: Option<&str>,
        assignments: &[String],
        scales_thresholds: bool,
    ) -> Result<Self> {
        let source = Source::find("study", "study-", name)?;
        let mut file: File = source.parse()?;
        let base = base
            .map(str::to_owned)
            .or(file.base.map(|base| source.beside(&base)))
            .unwrap_or("default".into());
        let mut shared =
            Recipe::load(&base)?.with_tables(&file.set, &source)?.with_assignments(assignments)?;
        if scales_thresholds {
            shared.train.threshold_per_words =
                file.corpus_words.unwrap_or(shared.train.threshold_per_words);
        }
        ensure!(
            !file.factors.is_empty(),
            "{name} has no [factors.NAME] table; see docs/studies.md"
        );
        if file.experiments.is_empty() {
            file.experiments.push(Experiment {
                name: "all".into(),
                factors: file.factors.keys().cloned().collect(),
                ..Experiment::default()
            });
        }
        let mut study = Self {
            title: file.title.unwrap_or_else(|| name.to_owned()),
            notes: file.notes,
            drops_empty_documents: file.drop_empty_documents,
            experiments: file.experiments,
            tables: file.tables,
            conditions: Vec::new(),
            factors: file.factors,
            source,
        };
        for experiment in study.experiments.clone() {
            let conditions = study.conditions_of(&experiment, &shared)?;
            study.conditions.extend(conditions);
        }
        study.check_names()?;
        Ok(study)
    }

    fn levels(&self, factor: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.factors.get(factor).and_then(Value::as_object).into_iter().flatten()
    }

    /// `only` limits a factor if it names any of its levels.
    pub fn allows(&self, only: &[String], factor: &str, level: &String) -> bool {
        only.contains(level) || self.levels(factor).all(|(other, _)| !only.contains(other))
    }

    fn conditions_of(&self, experiment: &Experiment, shared: &Recipe) -> Result<Vec<Condition>> {
        let mut partial =
            vec![(Vec::new(), shared.clone().with_tables(&experiment.set, &self.source)?)];
        ensure!(
            !experiment.factors.is_empty(),
            "{}: the experiment '{}' needs a list of factors",
            self.source.name,
            experiment.name
        );
        for factor in &experiment.factors {
            let levels: Vec<_> = self
                .levels(factor)
                .filter(|(level, _)| self.allows(&experiment.only, factor, level))
                .collect();
            ensure!(
                !levels.is_empty(),
                "{}: there is no [factors.{factor}] table with levels",
                self.source.name
            );
            ensure!(
                partial.len() * levels.len() <= MOST_CONDITIONS,
                "{}: over the limit of {MOST_CONDITIONS} conditions; split the experiment",
                self.source.name
            );
            let mut grown = Vec::new();
            for ((chosen, recipe), &(level, tables)) in
                partial.iter().flat_map(|start| levels.iter().map(move |level| (start, level)))
            {
                let tables = tables.as_object().with_context(|| {
                    format!(
                        "{}: write a level as {level} = {{ table.key = value }}",
                        self.source.place(level)
                    )
                })?;
                grown.push((
                    [&chosen[..], &[(factor.clone(), level.clone())]].concat(),
                    recipe.clone().with_tables(tables, &self.source)?,
                ));
            }
            partial = grown;
        }
        let condition = |(levels, recipe): (Vec<(String, String)>, Recipe)| {
            let name = levels.iter().map(|(_, level)| level.as_str()).collect::<Vec<_>>().join(".");
            let recipe = recipe
                .checked()
                .with_context(|| format!("{}, in the condition {name}", self.source.name))?;
            Ok(Condition { name, experiment: experiment.name.clone(), levels, recipe })
        };
        let conditions: Vec<Condition> =
            partial.into_iter().map(condition).collect::<Result<_>>()?;
        for Condition { name, recipe, .. } in &conditions {
            let (file, first) = (&self.source.name, &conditions[0].recipe);
            ensure!(
                (&recipe.ingest, &recipe.annotate) == (&shared.ingest, &shared.annotate),
                "{file}: {name} changes [ingest] or [annotate], but a study is given one corpus; run each variant by itself, and compare their held-out decisions with lexcat-evaluate"
            );
            ensure!(
                (&recipe.validate, recipe.train.scope()) == (&first.validate, first.train.scope()),
                "{file}: {name} has other splits, documents or labels than {}, so the two cannot be paired; make them separate experiments",
                conditions[0].name
            );
        }
        Ok(conditions)
    }

    /// A misspelt name, or a factor that no experiment uses, would silently change the study.
    fn check_names(&self) -> Result<()> {
        let file = &self.source.name;
        let limits = self
            .experiments
            .iter()
            .flat_map(|experiment| &experiment.only)
            .chain(self.tables.iter().flat_map(|table| &table.only));
        for level in limits {
            ensure!(
                self.factors
                    .keys()
                    .any(|factor| self.levels(factor).any(|(other, _)| other == level)),
                "{file}: `only` names '{level}', which is no factor's level"
            );
        }
        for name in self.tables.iter().filter_map(|table| table.experiment.as_ref()) {
            ensure!(
                self.experiments.iter().any(|experiment| experiment.name == *name),
                "{file}: a table names the experiment '{name}', and there is none"
            );
        }
        for factor in self.factors.keys() {
            ensure!(
                self.experiments.iter().any(|experiment| experiment.factors.contains(factor)),
                "{}: add '{factor}' to the factors of an experiment, or remove it",
                self.source.place(factor)
            );
        }
        for (at, experiment) in self.experiments.iter().enumerate() {
            ensure!(
                self.experiments[..at].iter().all(|other| other.name != experiment.name),
                "{file}: two experiments are named '{}'",
                experiment.name
            );
            let own = || {
                self.conditions.iter().filter(|condition| condition.experiment == experiment.name)
            };
            if let Some(baseline) = experiment
                .baseline
                .as_ref()
                .filter(|&baseline| own().all(|condition| condition.name != *baseline))
            {
                bail!(
                    "{file}: the baseline '{baseline}' is no condition; they have names such as {}",
                    own().next().map_or("", |first| &first.name)
                );
            }
        }
        Ok(())
    }

    /// Whether any condition needs annotations, leaving out optional experiments unless asked.
    pub fn needs_annotations(&self, with_optional: bool) -> bool {
        let counts = |name: &String| {
            self.experiments.iter().any(|experiment| {
                experiment.name == *name && (with_optional || !experiment.optional)
            })
        };
        self.conditions.iter().any(|condition| {
            condition.recipe.vectorize.needs_annotations() && counts(&condition.experiment)
        })
    }

    /// A study is given its corpus, so an `[ingest]` setting that the corpus lacks would do nothing.
    pub fn check_ingest_of(&self, corpus: &Corpus) -> Result<()> {
        let wanted = serde_json::to_value(&self.conditions[0].recipe.ingest)?;
        let usual = serde_json::to_value(IngestSettings::default())?;
        let used = serde_json::to_value(corpus.artifact.settings::<IngestSettings>("ingest")?)?;
        for (key, value) in wanted.as_object().into_iter().flatten() {
            ensure!(
                *value == usual[key] || *value == used[key],
                "{} asks for ingest.{key} = {value}, but {} was made without that; give the setting to lexcat-ingest too, or to make in SET",
                self.source.name,
                corpus.artifact.path.display()
            );
        }
        Ok(())
    }

    /// Refuses the experiments that the corpus cannot serve. Only an optional one may go.
    pub fn keep_possible(
        &mut self,
        corpus: &Corpus,
        annotations: Option<&Annotations>,
    ) -> Result<()> {
        let labelled =
            || corpus.catalogue.documents.iter().filter(|document| document.labels.is_some());
        let (all, marked) =
            (labelled().count(), labelled().filter(|document| document.has_sections).count());
        let needs_sections = |recipe: &Recipe| {
            recipe.vectorize.needs_sections() || recipe.train.documents == Documents::Sectioned
        };
        if self.conditions.iter().any(|condition| needs_sections(&condition.recipe)) {
            self.notes.push(format!(
                "{marked} of {all} labelled documents ({:.0}%) have marked sections.",
                100.0 * marked as f64 / all.max(1) as f64
            ));
        }
        let obstacle = |recipe: &Recipe| match annotations {
            _ if needs_sections(recipe) && marked < 2 => {
                Some("no documents have marked sections to compare on; ingest the rulings' XML")
            }
            None if recipe.vectorize.needs_annotations() => {
                Some("it needs annotations; give --annotations, or TAGGER=spacy to make")
            }
            Some(given)
                if recipe.vectorize.suffix == Suffix::Chunk && !given.summary.has_chunks =>
            {
                Some("the annotations have no chunks; tag with Frog and annotate.chunks=true")
            }
            _ => None,
        };
        for experiment in std::mem::take(&mut self.experiments) {
            let mut own =
                self.conditions.iter().filter(|condition| condition.experiment == experiment.name);
            let Some(obstacle) = own.find_map(|condition| obstacle(&condition.recipe)) else {
                self.experiments.push(experiment);
                continue;
            };
            let refusal = format!("The experiment '{}' is refused: {obstacle}.", experiment.name);
            self.conditions.retain(|condition| condition.experiment != experiment.name);
            ensure!(experiment.optional && !self.conditions.is_empty(), refusal);
            log::warn!("{refusal}");
            self.notes.push(refusal);
        }
        Ok(())
    }
}
