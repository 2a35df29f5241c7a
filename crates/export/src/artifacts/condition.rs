//! One condition of a study, as files for other programs.

use std::io::{BufWriter, Write};
use std::path::Path;

use lexcat_artifact::{Kind, Save, Storage};
use lexcat_model::{MemoryBudget, validate_task};
use lexcat_output::{Guard, Output};
use lexcat_study::ConditionData;

use super::export::EXPORT;
use super::{counts, held_out};
use crate::error::{Error, Result};

const HELD_OUT: &str = "heldout.bin";
const TEXTS: [&str; 5] =
    ["decisions.jsonl", "splits.jsonl", "vectors.svm", "terms.tsv", "labels.tsv"];

/// The files of one condition, claimed together before any is written.
pub struct ConditionExport {
    held_out: Output<'static>,
    /// In the order of [`TEXTS`].
    texts: Vec<Output<'static>>,
}

impl ConditionExport {
    pub fn claim(folder: &Path, guard: Guard) -> Result<Self> {
        let text = |name: &&str| Output::claim(&folder.join(name), &EXPORT, guard);
        Ok(Self {
            held_out: Output::claim(&folder.join(HELD_OUT), &Kind::HeldOut, guard)?,
            texts: TEXTS.iter().map(text).collect::<lexcat_output::Result<_>>()?,
        })
    }

    /// A study keeps only scores, so the condition is trained again. Its vectors are those of `split`.
    pub fn write(
        &self,
        condition: &ConditionData,
        split: usize,
        memory: MemoryBudget,
    ) -> Result<()> {
        let recipe = condition.recipe;
        let [decisions, splits, vectors, terms, labels] = &self.texts[..] else {
            unreachable!("each text was claimed")
        };
        write_to(vectors, |out| {
            counts::write_vectors(&condition.task()?, recipe, Some(split), out)
        })?;
        write_to(terms, |out| counts::write_terms(&condition.counts, out))?;
        write_to(labels, |out| counts::write_labels(&condition.counts, out))?;

        let storage = Storage::for_output(&self.held_out);
        let decided =
            validate_task(condition.task()?, &recipe.train, &recipe.validate, memory, &storage)?;
        write_to(decisions, |out| held_out::write(&decided, out))?;
        write_to(splits, |out| held_out::write_splits(&decided, out))?;
        Ok(decided.save_to(&self.held_out)?)
    }
}

fn write_to(output: &Output, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(output.create()?);
    write(&mut out)?;
    Ok(out.into_inner().map_err(|error| Error::Write(error.into_error()))?.commit()?)
}
