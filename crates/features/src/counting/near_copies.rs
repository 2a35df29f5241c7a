//! Finding the texts that repeat another with a few words changed. Labels play no part.
//!
//! The sketches are sorted several times, each time from another bin. Near copies share long runs of
//! bins, so in some order they are neighbours.

use rayon::prelude::*;

use crate::text::sketch::{BINS, Sketch};

/// Near copies share at least this much of their different words.
const LEAST_LIKENESS: f32 = 0.7;
const ORDERS: usize = 16;
/// In each order, a text is compared with so many that follow it.
const NEIGHBOURS: usize = 2;

/// For each document, the first one that it is joined to by a chain of near copies.
pub(super) fn originals(sketches: &[Sketch]) -> Vec<u32> {
    let orders = (0..ORDERS).into_par_iter();
    let pairs: Vec<Vec<(u32, u32)>> =
        orders.map(|order| alike_neighbours(sketches, order * BINS / ORDERS)).collect();
    let mut earlier: Vec<u32> = (0..sketches.len() as u32).collect();
    for (a, b) in pairs.into_iter().flatten() {
        let a = first_of(a, &mut earlier);
        let b = first_of(b, &mut earlier);
        earlier[a.max(b) as usize] = a.min(b);
    }
    (0..sketches.len() as u32).map(|document| first_of(document, &mut earlier)).collect()
}

/// Follows a chain to its start, and halves it on the way.
fn first_of(mut document: u32, earlier: &mut [u32]) -> u32 {
    while earlier[document as usize] != document {
        let skipped = earlier[earlier[document as usize] as usize];
        earlier[document as usize] = skipped;
        document = skipped;
    }
    document
}

fn alike_neighbours(sketches: &[Sketch], first_bin: usize) -> Vec<(u32, u32)> {
    let sketch = |document: u32| &sketches[document as usize];
    let mut order: Vec<(u64, u32)> =
        sketches.iter().map(|sketch| key(sketch, first_bin)).zip(0..).collect();
    order.sort_unstable_by(|a, b| {
        a.0.cmp(&b.0).then_with(|| (sketch(a.1), a.1).cmp(&(sketch(b.1), b.1)))
    });
    let mut pairs = Vec::new();
    for (at, &(_, document)) in order.iter().enumerate() {
        for &(_, other) in order[at + 1..].iter().take(NEIGHBOURS) {
            if sketch(document).likeness(sketch(other)) >= LEAST_LIKENESS {
                pairs.push((document, other));
            }
        }
    }
    pairs
}

/// The first filled bins from `first_bin` on, and round again.
fn key(sketch: &Sketch, first_bin: usize) -> u64 {
    let (before, after) = sketch.0.split_at(first_bin);
    let mut filled = after.iter().chain(before).copied().filter(|&byte| byte != 0);
    u64::from_be_bytes(std::array::from_fn(|_| filled.next().unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use lexcat_svm::Random;

    use super::*;
    use crate::text::sketch::Sketcher;

    #[test]
    fn texts_with_a_twentieth_changed_are_joined_and_others_are_not() {
        let mut random = Random::new(1, 0);
        let mut sketcher = Sketcher::new();
        let mut sketches = Vec::new();
        for length in (20..2000).step_by(3) {
            let mut words: Vec<String> = (0..length)
                .map(|_| format!("w{}", random.below(200) * random.below(200)))
                .collect();
            sketches.push(sketcher.sketch(&words.join(" ")));
            for word in words.iter_mut().skip(19).step_by(20) {
                *word = format!("x{}", random.below(1 << 30));
            }
            sketches.push(sketcher.sketch(&words.join("\n").to_uppercase()));
        }
        let originals = originals(&sketches);
        let is_own = |(at, &original): (u32, &u32)| original / 2 == at / 2;
        assert!((0..).zip(&originals).all(is_own));
        let missed = originals.chunks(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(missed <= 3, "{missed} of {}", originals.len() / 2);
    }
}
