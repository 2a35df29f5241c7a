//! Each term's scale for one label, as a power of its relevance frequency.

use lexcat_features::relevance;

/// Nearly all terms are in fewer of a label's documents than this, and in fewer of all documents
/// than that. Powers are slow, so theirs are worked out once.
const FEW_HITS: u32 = 16;
const FEW_DOCUMENTS: u32 = 256;

pub struct RelevanceSquares {
    power: f32,
    /// By hits, and then by the other documents that have the term.
    of_rare: Vec<f32>,
}

impl RelevanceSquares {
    pub fn new(power: f32) -> Self {
        let mut of_rare = Vec::new();
        for hits in 0..FEW_HITS {
            of_rare.extend((0..FEW_DOCUMENTS).map(|others| square(power, hits, hits + others)));
        }
        Self { power, of_rare }
    }

    pub fn power(&self) -> f32 {
        self.power
    }

    /// The squared scale of a term that `frequency` documents have, `hits` of them with the label.
    #[inline]
    pub fn of(&self, hits: u32, frequency: u32) -> f32 {
        let others = frequency - hits;
        if hits < FEW_HITS && others < FEW_DOCUMENTS {
            return self.of_rare[(hits * FEW_DOCUMENTS + others) as usize];
        }
        square(self.power, hits, frequency)
    }
}

fn square(power: f32, hits: u32, frequency: u32) -> f32 {
    let scale = relevance(hits, frequency);
    match power {
        0.5 => scale,
        1.0 => scale * scale,
        _ => libm::powf(scale, 2.0 * power),
    }
}
