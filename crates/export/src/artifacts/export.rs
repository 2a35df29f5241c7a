//! Which text each kind of artifact becomes.

use std::io::Write;
use std::path::Path;

use lexcat_annotation::{Annotations, TEXTS_FOR_TAGGER, Tagger, export_texts};
use lexcat_artifact::{Artifact, Kind};
use lexcat_corpus::Corpus;
use lexcat_features::Counts;
use lexcat_model::{HeldOut, Model, Task};
use lexcat_output::{Guard, OutputFolder, Purpose, TextKind};
use lexcat_recipe::Recipe;

use super::{corpus, counts, held_out, model, tags};
use crate::error::{Error, Result};

static EXPORTED_CORPUS: TextKind = TextKind::new("an exported corpus", Purpose::Documents);
pub(super) static EXPORT: TextKind = TextKind::new("an export", Purpose::Results);

/// What to write of an artifact.
pub enum ExportForm {
    /// All that it holds, in the usual format for its kind.
    Whole,
    /// Of a corpus: only the texts.
    TextsForTagger,
    /// Of counts: each column's number, family and term.
    Terms,
    /// Of counts: each label's number and name.
    Labels,
    /// Of counts: the labelled documents, as a recipe weighs them on all or in one split.
    Vectors { recipe: Box<Recipe>, split: Option<usize> },
    /// Of held-out decisions: each split's ids.
    Splits,
}

impl ExportForm {
    fn suits(&self, kind: Kind) -> bool {
        match self {
            Self::Whole => true,
            Self::TextsForTagger => kind == Kind::Corpus,
            Self::Terms | Self::Labels | Self::Vectors { .. } => kind == Kind::Counts,
            Self::Splits => kind == Kind::HeldOut,
        }
    }
}

/// A saved artifact of any kind, and a form that suits it.
pub struct ArtifactExport<'a> {
    path: &'a Path,
    artifact: Artifact,
    form: ExportForm,
}

impl<'a> ArtifactExport<'a> {
    pub fn open(path: &'a Path, form: ExportForm) -> Result<Self> {
        let artifact = Artifact::open_any(path)?;
        if !form.suits(artifact.kind) {
            return Err(Error::WrongForm { file: artifact.name, kind: artifact.kind });
        }
        Ok(Self { path, artifact, form })
    }

    /// What to claim an output as.
    pub fn output_kind(&self) -> &'static TextKind {
        match (self.artifact.kind, &self.form) {
            (Kind::Corpus, ExportForm::Whole) => &EXPORTED_CORPUS,
            _ => &EXPORT,
        }
    }

    /// Of a damaged artifact, nothing is written.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        self.artifact.verify()?;
        let path = self.path;
        match &self.form {
            ExportForm::Whole => self.write_whole(out),
            ExportForm::TextsForTagger => corpus::write_texts(&Corpus::open(path)?, out),
            ExportForm::Terms => counts::write_terms(&Counts::open(path)?, out),
            ExportForm::Labels => counts::write_labels(&Counts::open(path)?, out),
            ExportForm::Vectors { recipe, split } => {
                let counts = Counts::open(path)?;
                counts::write_vectors(&Task::new(&counts, &recipe.train)?, recipe, *split, out)
            }
            ExportForm::Splits => held_out::write_splits(&HeldOut::open(path)?, out),
        }
    }

    fn write_whole(&self, out: &mut dyn Write) -> Result<()> {
        let path = self.path;
        match self.artifact.kind {
            Kind::Corpus => corpus::write(&Corpus::open(path)?, out),
            Kind::Annotations => tags::write_annotations(&Annotations::open(path)?, out),
            Kind::Tagger => tags::write_lexicon(&Tagger::open(path)?, out),
            Kind::Counts => counts::write(&Counts::open(path)?, out),
            Kind::Model => model::write(&Model::open(path)?, out),
            Kind::HeldOut => held_out::write(&HeldOut::open(path)?, out),
            Kind::StudyResult => write_study_result(&self.artifact, out),
            Kind::Shard => Err(Error::UnmergedShard { file: self.artifact.name.clone() }),
        }
    }

    /// Of a corpus: writes a text file for each document.
    pub fn write_text_files(&self, folder: &Path, guard: Guard) -> Result<()> {
        let folder = OutputFolder::claim(folder, &TEXTS_FOR_TAGGER, guard)?;
        Ok(export_texts(&Corpus::open(self.path)?, &folder)?)
    }
}

/// The scores of one split, as `lexcat-evaluate --json` gives them.
fn write_study_result(artifact: &Artifact, out: &mut dyn Write) -> Result<()> {
    let run = lexcat_study::SavedResult::run(artifact)?;
    let scores = lexcat_evaluation::to_json([&run], &[]);
    writeln!(out, "{scores:#}").map_err(Error::Write)
}
