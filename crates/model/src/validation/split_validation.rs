//! Training on one side of a split, and deciding the other.

use lexcat_artifact::Digest;
use lexcat_features::Space;
use lexcat_svm::Entry;

use super::decisions::{SplitDecisions, TOP};
use crate::calibration::evidence::Evidence;
use crate::classifier::{Classifier, LabelScore, WantedScores};
use crate::error::Result;
use crate::settings::TrainSettings;
use crate::split::Split;
use crate::svms::fit::{Fit, PlanWeights, batches, fit};
use crate::svms::linear::Linear;
use crate::svms::plan::Plan;
use crate::task::Task;
use crate::tuning::tune::Tuned;

/// Several recipes, each tuned on the training side of one split.
pub struct SplitValidation<'a> {
    task: &'a Task<'a>,
    split: Split,
    digest: Digest,
    recipes: Vec<Tuned<'a>>,
}

impl<'a> SplitValidation<'a> {
    pub fn new(task: &'a Task<'a>, split: Split, recipes: &[&'a TrainSettings]) -> Result<Self> {
        let tuned = recipes.iter().map(|settings| Tuned::new(task, &split.train, settings));
        Ok(Self { task, recipes: tuned.collect::<Result<_>>()?, digest: split.digest(task), split })
    }

    /// The places of the recipes that share their vectors, and so are decided together.
    pub fn batches(&self) -> Vec<Vec<usize>> {
        let plans: Vec<Plan> = self.recipes.iter().map(Tuned::plan).collect();
        batches(self.task, &self.split.train, &plans)
    }

    /// The decisions of each recipe in one of the [`batches`](Self::batches).
    pub fn decide(&self, batch: &[usize]) -> Result<Vec<SplitDecisions>> {
        let task = self.task;
        let recipes: Vec<&Tuned> = batch.iter().map(|&at| &self.recipes[at]).collect();
        let plans: Vec<Plan> = recipes.iter().map(|recipe| recipe.plan()).collect();
        let Fit { space, plans } = fit(task, &self.split.train, &plans, &task.all_labels())?;

        let mut classifiers = Vec::new();
        let mut decisions = Vec::new();
        for (recipe, weights) in recipes.into_iter().zip(plans) {
            decisions.push(self.without_scores(recipe, &weights, &space));
            classifiers.push(self.classifier(recipe, &weights, &space)?);
        }
        let decide = |evidence: &mut Evidence, document, row: &[Entry]| -> Vec<Vec<LabelScore>> {
            let wanted = WantedScores { top: TOP, labels: task.labels_of(document) };
            classifiers.iter().map(|classifier| classifier.decide(row, wanted, evidence)).collect()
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

    fn classifier(
        &self,
        recipe: &Tuned,
        weights: &PlanWeights,
        space: &Space,
    ) -> Result<Classifier> {
        let linear = Linear::new(space.columns(), &weights.labels);
        let rule = recipe.rule(self.task, &self.split.train, space);
        let word_columns = space.word_columns(self.task.counts)?;
        Ok(Classifier::new(linear, rule, word_columns, recipe.plan().settings))
    }

    fn without_scores(
        &self,
        recipe: &Tuned,
        weights: &PlanWeights,
        space: &Space,
    ) -> SplitDecisions {
        SplitDecisions {
            digest: self.digest,
            training_documents: self.split.train.len(),
            training_sizes: self.task.label_sizes(&self.split.train),
            features: weights.features,
            terms_per_document: space.terms_per_document(),
            unconverged: weights.unconverged(),
            chosen: recipe.choice.to_string(),
            curve: recipe.curve().cloned(),
            documents: self.split.test.clone(),
            scores: Vec::with_capacity(self.split.test.len()),
        }
    }
}
