//! A model as JSON Lines: a line for the whole, and then a line for each column.

use std::io::Write;

use lexcat_features::Family;
use lexcat_model::Model;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::parts::write_parts;
use crate::error::{Error, Result};
use crate::json::{Object, push_line};

/// Worth a job of its own, and still little text if there are thousands of labels.
const COLUMNS_A_JOB: usize = 512;

struct Column<'a> {
    number: usize,
    family: Family,
    term: &'a str,
}

#[derive(Serialize)]
struct Line<'a, Weights> {
    family: Family,
    term: &'a str,
    idf: f32,
    weights: Weights,
}

pub(crate) fn write(model: &Model, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{}", first_line(model)).map_err(Error::Write)?;
    let numbered = model.terms().enumerate();
    let columns: Vec<Column> =
        numbered.map(|(number, (family, term))| Column { number, family, term }).collect();
    write_parts(columns.chunks(COLUMNS_A_JOB), |columns| Ok(lines_of(model, columns)), out)
}

fn first_line(model: &Model) -> Value {
    let mut intercepts = Map::new();
    for (label, &intercept) in model.labels.iter().zip(model.intercepts()) {
        intercepts.insert(label.clone(), intercept.into());
    }
    json!({
        "intercepts": intercepts,
        "settings": model.provenance.settings,
        "chosen": model.summary.chosen,
    })
}

fn lines_of(model: &Model, columns: &[Column]) -> Vec<u8> {
    let mut lines = Vec::new();
    for &Column { number, family, term } in columns {
        let weights = model.weights(number);
        let named = weights.iter().map(|&(label, weight)| (&model.labels[label as usize], weight));
        let line = Line { family, term, idf: model.weigher.idf[number], weights: Object(named) };
        push_line(&mut lines, &line);
    }
    lines
}
