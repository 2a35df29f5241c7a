//! Each label's own version of the matrix. Selection comes first, then unit length, then the
//! scales of the families, of relevance and of min-max.

use lexcat_features::{Counts, Normalise, Space, Spread};
use lexcat_svm::{LANES, Lanes, Matrix, Scaling};

use super::linear::unit_scale;
use super::relevance::RelevanceSquares;
use super::variant::Variant;
use crate::error::Result;

pub struct ScaledLane<'a> {
    pub variant: &'a Variant,
    /// Equal for the lanes of one label.
    pub label: usize,
    pub positives: &'a [u32],
}

pub struct ScaledGroup {
    pub scaling: Scaling,
    /// By lane: the columns over which its rows have unit length, if it has its own.
    pub unit_columns: Vec<Option<Vec<u32>>>,
}

pub struct LaneScaler<'a> {
    space: &'a Space,
    matrix: &'a Matrix<'a>,
    tie_breakers: Vec<u32>,
    relevances: Vec<RelevanceSquares>,
}

impl<'a> LaneScaler<'a> {
    pub fn new(
        counts: &Counts,
        space: &'a Space,
        matrix: &'a Matrix<'a>,
        variants: &[Variant],
    ) -> Result<Self> {
        let selects = variants.iter().any(|variant| variant.own_columns.is_some());
        let tie_breakers = if selects { space.tie_breakers(counts)? } else { Vec::new() };
        let powers = variants.iter().map(|variant| variant.relevance).filter(|&power| power > 0.0);
        let relevances = powers.map(RelevanceSquares::new).collect();
        Ok(Self { space, matrix, tie_breakers, relevances })
    }

    /// `all` is over the rows that are trained on.
    pub fn scale(&self, lanes: &[ScaledLane], all: Spread) -> ScaledGroup {
        let mut scaling = Scaling {
            column_squares: self.by_family(lanes),
            rows: vec![Lanes([1.0; LANES]); self.matrix.rows.len()],
        };
        let mut hits = Hits::new(self.matrix.columns);
        let unit_columns = self.select(lanes, all, &mut hits, &mut scaling);
        self.normalise(&unit_columns, &mut scaling);
        self.weigh_own_columns(lanes, &mut scaling);
        self.scale_by_relevance(lanes, all, &mut hits, &mut scaling);
        self.scale_by_range(lanes, &mut scaling);
        ScaledGroup { scaling, unit_columns }
    }

    /// The families' weights, and zeros in the lanes that have yet to select their columns.
    fn by_family(&self, lanes: &[ScaledLane]) -> Vec<Lanes> {
        let mut squares = Vec::with_capacity(self.matrix.columns);
        for (family, (_, width)) in self.space.family_widths().into_iter().enumerate() {
            let mut weights = Lanes::default();
            for (weight, lane) in weights.0.iter_mut().zip(lanes) {
                if lane.variant.own_columns.is_none() {
                    *weight = lane.variant.family_weights[family];
                }
            }
            squares.resize(squares.len() + width, weights);
        }
        squares
    }

    /// Selected columns get their family's weight only after they have given rows unit length.
    fn weigh_own_columns(&self, lanes: &[ScaledLane], scaling: &mut Scaling) {
        for (at, lane) in lanes.iter().enumerate() {
            if lane.variant.own_columns.is_none() || !lane.variant.weighs_families() {
                continue;
            }
            let mut columns = scaling.column_squares.iter_mut();
            let widths = self.space.family_widths();
            for ((_, width), &weight) in widths.into_iter().zip(&lane.variant.family_weights) {
                columns.by_ref().take(width).for_each(|squares| squares.0[at] *= weight);
            }
        }
    }

    fn select(
        &self,
        lanes: &[ScaledLane],
        all: Spread,
        hits: &mut Hits,
        scaling: &mut Scaling,
    ) -> Vec<Option<Vec<u32>>> {
        let normalises = self.space.weigher.weighting.normalise != Normalise::None;
        let mut unit_columns = vec![None; lanes.len()];
        for (at, lane) in lanes.iter().enumerate() {
            let Some(own) = lane.variant.own_columns else { continue };
            hits.count(lane, self.matrix);
            let with_label = Spread { frequencies: &hits.counts, documents: lane.positives.len() };
            let mut selected =
                self.space.select(own.selection, with_label, all, own.keep, &self.tie_breakers);
            selected.sort_unstable();
            for &column in &selected {
                scaling.column_squares[column as usize].0[at] = 1.0;
            }
            unit_columns[at] = normalises.then_some(selected);
        }
        unit_columns
    }

    fn normalise(&self, unit_columns: &[Option<Vec<u32>>], scaling: &mut Scaling) {
        let normalised: Vec<usize> =
            (0..unit_columns.len()).filter(|&at| unit_columns[at].is_some()).collect();
        if normalised.is_empty() {
            return;
        }
        let norms = self.matrix.scaled_squared_norms(&scaling.column_squares);
        for (row, norms) in scaling.rows.iter_mut().zip(norms) {
            for &at in &normalised {
                row.0[at] = unit_scale(norms.0[at]);
            }
        }
    }

    /// A column without hits has the relevance 1, so only those with hits are visited.
    fn scale_by_relevance(
        &self,
        lanes: &[ScaledLane],
        all: Spread,
        hits: &mut Hits,
        scaling: &mut Scaling,
    ) {
        for (at, lane) in lanes.iter().enumerate().filter(|(_, lane)| lane.variant.relevance > 0.0)
        {
            hits.count(lane, self.matrix);
            let is_own = |squares: &&RelevanceSquares| squares.power() == lane.variant.relevance;
            let squares = self.relevances.iter().find(is_own).expect("each variant has its own");
            for column in hits.columns.iter().map(|&column| column as usize) {
                let square = squares.of(hits.counts[column], all.frequencies[column]);
                scaling.column_squares[column].0[at] *= square;
            }
        }
    }

    /// WEKA also subtracts the minimum, which only moves the intercept.
    fn scale_by_range(&self, lanes: &[ScaledLane], scaling: &mut Scaling) {
        let ranged: Vec<usize> = (0..lanes.len()).filter(|&at| lanes[at].variant.min_max).collect();
        if ranged.is_empty() {
            return;
        }
        let ranges = self.matrix.column_ranges(&scaling.rows);
        for (squares, ranges) in scaling.column_squares.iter_mut().zip(ranges) {
            for &at in &ranged {
                squares.0[at] *= unit_scale(ranges.0[at] * ranges.0[at]).powi(2);
            }
        }
    }
}

/// In how many of one label's documents each column occurs.
struct Hits {
    label: Option<usize>,
    counts: Vec<u32>,
    /// Those with a count.
    columns: Vec<u32>,
}

impl Hits {
    fn new(columns: usize) -> Self {
        Self { label: None, counts: vec![0; columns], columns: Vec::new() }
    }

    /// Neighbouring lanes often have one label, whose hits are then counted once.
    fn count(&mut self, lane: &ScaledLane, matrix: &Matrix) {
        if self.label == Some(lane.label) {
            return;
        }
        self.label = Some(lane.label);
        for column in self.columns.drain(..) {
            self.counts[column as usize] = 0;
        }
        for entry in lane.positives.iter().flat_map(|&row| matrix.rows[row as usize]) {
            if self.counts[entry.column as usize] == 0 {
                self.columns.push(entry.column);
            }
            self.counts[entry.column as usize] += 1;
        }
    }
}
