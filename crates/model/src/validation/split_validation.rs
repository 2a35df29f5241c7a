//! Training on one side of a split, and deciding the other.

use lexcat_artifact::Digest;
use lexcat_features::Space;
use lexcat_svm::Entry;

use super::decisions::{SplitDecisions, TOP};
use crate::calibration::evidence::{Circumstances, Evidence};
use crate::classifier::{Classifier, DecisionRule, LabelScore, WantedScores};
use crate::error::Result;
use crate::grouping::group_by;
use crate::learning::{Learned, TrainAndDev, learn};
use crate::settings::TrainSettings;
use crate::split::Split;
use crate::svms::fit::{PlanWeights, batch_of};
use crate::svms::linear::Linear;
use crate::svms::plan::{Choice, Plan};
use crate::task::Task;
use crate::tuning::search::choose;

/// Several recipes, each tuned on the training side of one split.
pub struct SplitValidation<'a> {
    task: &'a Task<'a>,
    split: Split,
    digest: Digest,
    recipes: Vec<TunedRecipe>,
}

struct TunedRecipe {
    settings: TrainSettings,
    /// Its share of the training side.
    train: Vec<u32>,
    choice: Choice,
}

impl<'a> SplitValidation<'a> {
    pub fn new(task: &'a Task<'a>, split: Split, recipes: &[&TrainSettings]) -> Result<Self> {
        let mut tuned = Vec::new();
        for &recipe in recipes {
            let settings = split.seeded(recipe);
            let train = split.trained_on(task, recipe);
            let choice = choose(task, TrainAndDev { train: &train, dev: &split.dev }, &settings)?;
            tuned.push(TunedRecipe { settings, train, choice });
        }
        Ok(Self { task, recipes: tuned, digest: split.digest(task), split })
    }

    fn plan(&self, recipe: usize) -> Plan<'_> {
        let TunedRecipe { settings, choice, .. } = &self.recipes[recipe];
        Plan { settings, choice }
    }

    /// The threshold that a recipe comes to, if it scales its own to the corpus.
    pub fn scaled_threshold(&self, recipe: usize) -> Option<u64> {
        let TunedRecipe { settings, train, .. } = &self.recipes[recipe];
        let threshold = || self.plan(recipe).threshold(self.task, train).max(1);
        (settings.threshold_per_words > 0).then(threshold)
    }

    /// The places of the recipes that share their vectors, and so are decided together.
    pub fn batches(&self) -> Vec<Vec<usize>> {
        group_by(0..self.recipes.len(), |&at| {
            batch_of(self.plan(at), self.task, &self.recipes[at].train)
        })
    }

    /// The decisions of each recipe in one of the [`batches`](Self::batches).
    pub fn decide(&self, batch: &[usize]) -> Result<Vec<SplitDecisions>> {
        let task = self.task;
        let sides = TrainAndDev { train: &self.recipes[batch[0]].train, dev: &self.split.dev };
        let batch: Vec<Plan> = batch.iter().map(|&at| self.plan(at)).collect();
        let Learned { space, plans } = learn(task, sides, &batch)?;

        let mut classifiers = Vec::new();
        let mut decisions = Vec::new();
        for (plan, (weights, rule)) in batch.into_iter().zip(plans) {
            decisions.push(self.without_scores(plan, sides.train, &weights, &rule, &space));
            let linear = Linear::new(space.columns(), &weights.labels);
            let word_columns = space.word_columns(task.counts)?;
            classifiers.push(Classifier::new(linear, rule, word_columns, plan.settings));
        }
        let decide = |evidence: &mut Evidence, document, row: &[Entry]| -> Vec<Vec<LabelScore>> {
            let wanted = WantedScores { top: TOP, labels: task.labels_of(document), offer: None };
            let circumstances = Circumstances::of(task, document);
            classifiers.iter().map(|it| it.decide(row, circumstances, wanted, evidence)).collect()
        };
        for document in
            space.map_vectors(task.counts, &self.split.test, Evidence::default, decide)?
        {
            for (decisions, scores) in decisions.iter_mut().zip(document) {
                decisions.scores.push(scores);
            }
        }
        Ok(decisions)
    }

    fn without_scores(
        &self,
        plan: Plan,
        train: &[u32],
        weights: &PlanWeights,
        rule: &DecisionRule,
        space: &Space,
    ) -> SplitDecisions {
        SplitDecisions {
            digest: self.digest,
            training_documents: train.len(),
            training_sizes: self.task.label_sizes(train),
            features: weights.features,
            terms_per_document: space.terms_per_document(),
            unconverged: weights.unconverged(),
            chosen: plan.choice.to_string(),
            review: rule.review().cloned(),
            documents: self.split.test.clone(),
            scores: Vec::with_capacity(self.split.test.len()),
            by_passages: Vec::new(),
        }
    }
}
