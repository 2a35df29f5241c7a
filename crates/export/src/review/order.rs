//! Which documents a reviewer sees first, and which are drawn to test the promised precision.

use std::collections::HashSet;

use crate::predictions::answer::{Answer, Suggestion};

const MOST_SPOT_CHECKS: usize = 100;
/// One row in so many is a spot check until all are placed, so that a short review has some.
const SPOT_CHECK_EVERY: usize = 5;

/// What the order goes by.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub worth: f32,
    pub needs_review: bool,
    pub has_accepted: bool,
    /// A digest, which also serves as a lot.
    pub text: u128,
}

pub(crate) struct Turn {
    /// The document's place in the input.
    pub document: usize,
    pub is_spot_check: bool,
}

/// How much the model learns from a document's true labels: much where a label is a toss-up, and
/// more if that label has few examples.
pub(crate) fn lesson_of(answer: &Answer) -> f32 {
    let lesson = |suggestion: &Suggestion| {
        let probability = suggestion.score.unwrap_or(0.0);
        let examples = suggestion.training_documents.unwrap_or(0) as f32;
        probability * (1.0 - probability) / (1.0 + examples).sqrt().sqrt()
    };
    answer.suggestions.iter().map(lesson).sum()
}

pub(crate) fn turns(documents: &[Standing]) -> Vec<Turn> {
    let mut texts = HashSet::new();
    let is_copy: Vec<bool> =
        documents.iter().map(|document| !texts.insert(document.text)).collect();
    let mut drawn = drawn_from(documents, &is_copy).into_iter();
    let is_drawn: HashSet<usize> = drawn.clone().collect();

    let mut others: Vec<usize> = (0..documents.len()).filter(|at| !is_drawn.contains(at)).collect();
    let class = |at: usize| (!documents[at].needs_review, is_copy[at]);
    others.sort_by(|&a, &b| {
        class(a).cmp(&class(b)).then(documents[b].worth.total_cmp(&documents[a].worth))
    });

    let mut turns = Vec::new();
    let spot_check = |document| Turn { document, is_spot_check: true };
    for document in others {
        if !documents[document].needs_review {
            turns.extend(drawn.by_ref().map(spot_check));
        }
        turns.push(Turn { document, is_spot_check: false });
        if turns.len() % SPOT_CHECK_EVERY == SPOT_CHECK_EVERY - 1 {
            turns.extend(drawn.next().map(spot_check));
        }
    }
    turns.extend(drawn.map(spot_check));
    turns
}

/// Of those with an accepted label, the square root of their number. Any first few are a fair sample.
fn drawn_from(documents: &[Standing], is_copy: &[bool]) -> Vec<usize> {
    let mut drawn: Vec<usize> =
        (0..documents.len()).filter(|&at| documents[at].has_accepted && !is_copy[at]).collect();
    drawn.sort_by_key(|&at| documents[at].text);
    drawn.truncate(drawn.len().isqrt().min(MOST_SPOT_CHECKS));
    drawn
}

#[cfg(test)]
mod tests {
    use lexcat_svm::Random;

    use super::*;

    #[test]
    fn every_document_has_one_turn_and_those_that_need_review_come_first() {
        let mut random = Random::new(1, 0);
        for count in 0..120 {
            let standing = |_| {
                let needs_review = random.below(3) > 0;
                let has_accepted = !needs_review || random.below(2) == 0;
                let text = random.below(1 << 30) as u128;
                Standing { worth: random.share() as f32, needs_review, has_accepted, text }
            };
            let documents: Vec<Standing> = (0..count).map(standing).collect();
            let turns = turns(&documents);

            let mut places: Vec<usize> = turns.iter().map(|turn| turn.document).collect();
            places.sort_unstable();
            assert!(places.into_iter().eq(0..count));
            let is_skipped =
                |turn: &Turn| !turn.is_spot_check && !documents[turn.document].needs_review;
            assert!(turns.iter().map(is_skipped).is_sorted());
            let (drawn, others): (Vec<_>, Vec<_>) =
                turns.iter().partition(|turn| turn.is_spot_check);
            assert!(drawn.iter().all(|turn| documents[turn.document].has_accepted));
            assert_eq!(drawn.len(), documents.iter().filter(|it| it.has_accepted).count().isqrt());
            let reviewed =
                others.iter().map(|turn| documents[turn.document]).filter(|it| it.needs_review);
            assert!(reviewed.map(|it| -it.worth).is_sorted());
        }
    }
}
