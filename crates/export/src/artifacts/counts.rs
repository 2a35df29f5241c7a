//! Counts and vectors in the svmlight format, and the tables that name its numbers.

use std::io::Write;

use lexcat_corpus::DocumentInfo;
use lexcat_features::{Counts, Family, Space};
use lexcat_model::{Splitter, Task, space_settings};
use lexcat_recipe::Recipe;
use lexcat_svm::Entry;
use serde::Serialize;

use super::parts::write_parts;
use crate::error::{Error, Result};
use crate::json;

/// Enough to keep all threads busy, while their lines fit in memory.
const VECTORS_AT_ONCE: usize = 20_000;

/// Columns count from 1, and families follow each other, so a term has the same column whatever is
/// written.
fn first_column(counts: &Counts, family: Family) -> u32 {
    let earlier = counts.summary.families.range(..family);
    1 + earlier.map(|(_, size)| size.terms as u32).sum::<u32>()
}

pub(crate) fn write_labels(counts: &Counts, out: &mut dyn Write) -> Result<()> {
    for (number, name) in counts.catalogue.labels.iter().enumerate() {
        writeln!(out, "{number}\t{name}").map_err(Error::Write)?;
    }
    Ok(())
}

pub(crate) fn write_terms(counts: &Counts, out: &mut dyn Write) -> Result<()> {
    for &family in counts.summary.families.keys() {
        let terms = counts.terms(family)?;
        let first_column = first_column(counts, family);
        for term in 0..terms.len() {
            let column = first_column + term as u32;
            writeln!(out, "{column}\t{}\t{}", family.name(), terms.get(term))
                .map_err(Error::Write)?;
        }
    }
    Ok(())
}

/// Every document's counts.
pub(crate) fn write(counts: &Counts, out: &mut dyn Write) -> Result<()> {
    write_parts(0..counts.blocks(), |block| lines_of(counts, block), out)
}

fn lines_of(counts: &Counts, block: usize) -> Result<Vec<u8>> {
    let documents = counts.block_range(block);
    let mut rows = vec![Vec::new(); documents.len()];
    let mut buffer = Vec::new();
    for &family in counts.summary.families.keys() {
        let stored = counts.rows(family, block, &mut buffer)?;
        let first_column = first_column(counts, family);
        for (at, row) in rows.iter_mut().enumerate() {
            row.extend(stored.row(at).map(|(term, count)| (first_column + term, count)));
        }
    }
    let mut lines = Vec::new();
    for (document, row) in documents.zip(rows) {
        push_line(&mut lines, &counts.catalogue.documents[document as usize], row);
    }
    Ok(lines)
}

/// The vectors that training would start from. With a `split` of the recipe, its training documents
/// alone give the columns and their weights.
pub(crate) fn write_vectors(
    task: &Task,
    recipe: &Recipe,
    split: Option<usize>,
    out: &mut dyn Write,
) -> Result<()> {
    let counts = task.counts;
    let train = match split {
        Some(split) => training_side(task, recipe, split)?,
        None => task.documents.clone(),
    };
    let space = Space::fit(counts, &train, &space_settings(task, &train, &recipe.train))?;
    let columns: Vec<u32> =
        space.term_numbers().map(|(family, term)| first_column(counts, family) + term).collect();
    let line_of = |_: &mut (), document: u32, vector: &[Entry]| {
        let row = vector.iter().map(|entry| (columns[entry.column as usize], entry.value));
        let mut line = Vec::new();
        push_line(&mut line, &counts.catalogue.documents[document as usize], row.collect());
        line
    };
    for documents in task.documents.chunks(VECTORS_AT_ONCE) {
        let lines = space.map_vectors(counts, documents, || (), line_of)?;
        out.write_all(&lines.concat()).map_err(Error::Write)?;
    }
    Ok(())
}

fn training_side(task: &Task, recipe: &Recipe, split: usize) -> Result<Vec<u32>> {
    let splitter = Splitter::new(task, &recipe.validate)?;
    if split >= splitter.count() {
        return Err(Error::NoSuchSplit { split, splits: splitter.count() });
    }
    Ok(splitter.split(split)?.trained_on(task, &recipe.train))
}

/// `label,label column:value column:value # id`
fn push_line(out: &mut Vec<u8>, document: &DocumentInfo, mut row: Vec<(u32, impl Serialize)>) {
    let labels: Vec<String> = document.label_list().iter().map(u32::to_string).collect();
    out.extend_from_slice(labels.join(",").as_bytes());
    row.sort_unstable_by_key(|&(column, _)| column);
    // JSON spells numbers as svmlight does, and several times faster than `write!`.
    for (column, value) in &row {
        out.push(b' ');
        json::push_value(out, column);
        out.push(b':');
        json::push_value(out, value);
    }
    // Readers skip a blank line, which would shift every later document.
    if labels.is_empty() && row.is_empty() {
        out.extend_from_slice(b" 1:0");
    }
    let id = document.id.replace(char::is_control, " ");
    out.extend_from_slice(format!(" # {id}\n").as_bytes());
}
