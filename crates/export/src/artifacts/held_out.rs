//! Held-out decisions as JSON Lines: a line for each test document of each split.

use std::io::Write;

use lexcat_model::{HeldOut, Side};
use serde::Serialize;

use super::parts::write_parts;
use crate::error::{Error, Result};
use crate::json::{self, Object};

#[derive(Serialize)]
struct Line<'a, Scores> {
    split: usize,
    id: &'a str,
    true_labels: Vec<&'a str>,
    /// The predicted labels.
    labels: Vec<&'a str>,
    scores: Scores,
}

pub(crate) fn write(held_out: &HeldOut, out: &mut dyn Write) -> Result<()> {
    write_parts(0..held_out.summary.splits, |split| lines_of(held_out, split), out)
}

fn lines_of(held_out: &HeldOut, split: usize) -> Result<Vec<u8>> {
    let truth = &held_out.truth;
    let name = |label: u32| truth.labels[label as usize].as_str();
    let decisions = held_out.split(split)?;
    let mut lines = Vec::new();
    for (&document, scores) in decisions.documents.iter().zip(&decisions.scores) {
        let predicted = scores.iter().filter(|score| score.predicted);
        let line = Line {
            split,
            id: &truth.ids[document as usize],
            true_labels: truth.true_labels[document as usize].iter().copied().map(name).collect(),
            labels: predicted.map(|score| name(score.label)).collect(),
            scores: Object(scores.iter().map(|score| (name(score.label), score.score))),
        };
        json::push_line(&mut lines, &line);
    }
    Ok(lines)
}

#[derive(Serialize)]
struct SideLine<'a> {
    split: usize,
    id: &'a str,
    part: &'static str,
}

/// A line for each document that a split uses.
pub(crate) fn write_splits(held_out: &HeldOut, out: &mut dyn Write) -> Result<()> {
    write_parts(0..held_out.summary.splits, |split| side_lines(held_out, split), out)
}

fn side_lines(held_out: &HeldOut, split: usize) -> Result<Vec<u8>> {
    let no_sides = || Error::NoSides { file: held_out.artifact.name.clone() };
    let mut lines = Vec::new();
    for (id, side) in held_out.truth.ids.iter().zip(held_out.sides(split)?.ok_or_else(no_sides)?) {
        let part = match side {
            Some(Side::Train) => "train",
            Some(Side::Dev) => "dev",
            Some(Side::Test) => "test",
            None => continue,
        };
        json::push_line(&mut lines, &SideLine { split, id, part });
    }
    Ok(lines)
}
