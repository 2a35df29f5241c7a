//! Making a run of outside decisions.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use lexcat_artifact::Provenance;
use lexcat_corpus::LabelKeys;
use lexcat_model::{HeldOut, LabelScore, ReviewRule, SplitDecisions, Truth};

use super::lines::{self, DecisionLine, NamedScores};
use crate::error::{Error, Result};
use crate::run::{Decider, Run, SplitSource};
use crate::settings::EvaluateSettings;
use crate::truth_digests::test_set_digest;

/// With so many decisions and none wrong, a corpus's own labels may have been left in the file.
const FEWEST_SUSPECT: usize = 30;

impl Run {
    /// A run for each path and name. A file holds held-out decisions, or outside ones as JSON Lines.
    pub fn of_files(files: &[(PathBuf, String)], settings: &EvaluateSettings) -> Result<Vec<Self>> {
        let mut runs = Vec::new();
        for (path, name) in files {
            let held_out = (!lines::are_in(path)).then(|| HeldOut::open(path)).transpose()?;
            runs.push(
                held_out.map(|it| Self::of_held_out(name.clone(), &it, settings)).transpose()?,
            );
        }
        let mut like = runs.iter().position(Option::is_some);
        for (at, (path, name)) in files.iter().enumerate() {
            if runs[at].is_none() {
                let partner = like.and_then(|like| runs[like].as_ref());
                runs[at] = Some(Self::of_outside(name.clone(), path, partner, settings)?);
                like.get_or_insert(at);
            }
        }
        Ok(runs.into_iter().flatten().collect())
    }

    /// A file does not say what was trained on. So each split that tests the same ids as one of `like`
    /// is taken to be that split, and is paired with it.
    pub fn of_outside(
        name: String,
        path: &Path,
        like: Option<&Run>,
        settings: &EvaluateSettings,
    ) -> Result<Self> {
        let (lines, digest) = lines::read(path)?;
        let mut gathered = GatheredDecisions::new(like.map_or(&[], |run| &run.labels));
        let has_scores = lines.iter().all(|line| line.scores.is_some());
        for line in lines {
            let number = line.line;
            let file = || path.display().to_string();
            gathered.add(line).map_err(|fault| Error::BadDecision {
                file: file(),
                line: number,
                fault,
            })?;
        }
        let are_probabilities = has_scores && gathered.are_probabilities;
        if gathered.decided.len() >= FEWEST_SUSPECT && gathered.mistakes == 0 {
            log::warn!(
                "{} has no mistake at all; its \"labels\" must be the predicted ones",
                path.display()
            );
        }
        let (truth, mut splits) = gathered.finish();
        let has_one_test_set = splits.iter().all(|split| split.digest == splits[0].digest);
        for split in &mut splits {
            split.review = are_probabilities.then(ReviewRule::default);
        }
        let partners = like.and_then(|like| pair_with(like, &mut splits));

        let provenance = Provenance::default().with_input("outside decisions", digest);
        let source = SplitSource { truth: &truth, splits: splits.len(), has_one_test_set };
        let mut run = Self::of_splits(name, source, |at| Ok(&splits[at]), provenance, settings)?;
        run.decider = Decider::Outside { has_scores };
        for (split, digest) in run.splits.iter_mut().zip(partners.into_iter().flatten()) {
            split.split_digest = digest;
        }
        Ok(run)
    }
}

/// Puts `splits` in the order of their partners in `like`, and gives them those's training sides.
/// Returns the partners' digests, or `None` if the two runs' splits differ.
fn pair_with(like: &Run, splits: &mut Vec<SplitDecisions>) -> Option<Vec<String>> {
    let test_sets = &like.details.as_ref()?.test_sets;
    if !test_sets.len().is_multiple_of(splits.len()) {
        return None;
    }
    // Where `like` repeats its splits over seeds, each of these stands beside every repeat.
    let mut unpaired: Vec<usize> = (0..test_sets.len()).map(|at| at % splits.len()).collect();
    let mut paired = Vec::new();
    for test_set in test_sets {
        let found = unpaired.iter().position(|&at| splits[at].digest == *test_set)?;
        paired.push(splits[unpaired.remove(found)].clone());
    }
    *splits = paired;
    for (split, partner) in splits.iter_mut().zip(&like.splits) {
        let labels = split.training_sizes.len();
        split.training_documents = partner.training_documents as usize;
        split.training_sizes = partner.training_sizes.clone();
        split.training_sizes.resize(labels, 0);
    }
    Some(like.splits.iter().map(|split| split.split_digest.clone()).collect())
}

/// Labels are joined by their keys, as between a model and a test corpus.
#[derive(Default)]
struct GatheredDecisions {
    truth: Truth,
    keys: LabelKeys,
    label_by_key: HashMap<String, u32>,
    label_by_spelling: HashMap<String, u32>,
    document_by_id: HashMap<String, u32>,
    split_by_name: HashMap<Vec<String>, usize>,
    /// By split: each document with its scores.
    splits: Vec<Vec<(u32, Vec<LabelScore>)>>,
    decided: HashSet<(usize, u32)>,
    are_probabilities: bool,
    mistakes: usize,
}

impl GatheredDecisions {
    fn new(known_labels: &[String]) -> Self {
        let mut gathered = Self {
            keys: LabelKeys::among(known_labels),
            are_probabilities: true,
            ..Self::default()
        };
        for label in known_labels {
            gathered.label(label.clone());
        }
        gathered
    }

    fn label(&mut self, spelling: String) -> u32 {
        if let Some(&label) = self.label_by_spelling.get(&spelling) {
            return label;
        }
        let next = self.truth.labels.len() as u32;
        let label = *self.label_by_key.entry(self.keys.of(&spelling)).or_insert(next);
        if label == next {
            self.truth.labels.push(spelling.clone());
        }
        self.label_by_spelling.insert(spelling, label);
        label
    }

    /// Sorted, each once. An empty name is no label.
    fn labels(&mut self, spellings: Vec<String>) -> Vec<u32> {
        let named = spellings.into_iter().filter(|spelling| !spelling.trim().is_empty());
        let mut labels: Vec<u32> = named.map(|spelling| self.label(spelling)).collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    fn add(&mut self, mut line: DecisionLine) -> std::result::Result<(), String> {
        let id = line.id.0.remove(0);
        let true_labels = self.labels(line.true_labels.into_labels()?);
        let next = self.truth.ids.len() as u32;
        let document = *self.document_by_id.entry(id.clone()).or_insert(next);
        if document == next {
            self.truth.ids.push(id.clone());
            self.truth.true_labels.push(true_labels);
        } else if self.truth.true_labels[document as usize] != true_labels {
            return Err(format!("{id} has other true labels on an earlier line"));
        }

        let split = *self.split_by_name.entry(line.split.0).or_insert(self.splits.len());
        self.splits.resize_with(self.splits.len().max(split + 1), Vec::new);
        if !self.decided.insert((split, document)) {
            return Err(format!(
                "{id} stands twice in one split; remove one, or give each line its \"split\""
            ));
        }
        let predicted = self.labels(line.labels.into_labels()?);
        self.mistakes += usize::from(predicted != self.truth.true_labels[document as usize]);
        let scores = self.scores(line.scores, predicted);
        self.splits[split].push((document, scores));
        Ok(())
    }

    /// Best first. A predicted label without a score comes last.
    fn scores(&mut self, given: Option<NamedScores>, predicted: Vec<u32>) -> Vec<LabelScore> {
        let mut scores = Vec::new();
        let mut seen = HashSet::default();
        for (spelling, score) in given.into_iter().flat_map(|scores| scores.0) {
            let label = self.label(spelling);
            self.are_probabilities &= (0.0..=1.0).contains(&score);
            if seen.insert(label) {
                scores.push(LabelScore { label, score, predicted: predicted.contains(&label) });
            }
        }
        scores.sort_by(|a, b| b.score.total_cmp(&a.score));
        let score = scores.last().map_or(0.0, |last| last.score);
        let unscored = predicted.into_iter().filter(|label| !seen.contains(label));
        scores.extend(unscored.map(|label| LabelScore { label, score, predicted: true }));
        scores
    }

    /// Each split is taken to have trained on the documents that only other splits test.
    fn finish(self) -> (Truth, Vec<SplitDecisions>) {
        let truth = self.truth;
        let mut splits = Vec::new();
        for mut decided in self.splits {
            decided.sort_by_key(|&(document, _)| document);
            let (documents, scores): (Vec<u32>, _) = decided.into_iter().unzip();
            splits.push(SplitDecisions {
                digest: test_set_digest(&truth, &documents),
                training_documents: truth.ids.len() - documents.len(),
                training_sizes: vec![1; truth.labels.len()],
                features: 0,
                terms_per_document: [0.0; 2],
                unconverged: 0,
                chosen: String::new(),
                review: None,
                documents,
                scores,
                by_passages: Vec::new(),
            });
        }
        (truth, splits)
    }
}
