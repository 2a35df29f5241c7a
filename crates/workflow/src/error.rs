//! Why a run did not start, did not finish, or is not as its manifest records.

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::{fmt, io};

use lexcat_output::Obstacle;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("another make is using {}; wait for it, or choose another OUT", folder.display())]
    Locked { folder: PathBuf },
    /// Make has no `--force`, so the remedy differs from a single program's.
    #[error("{} {obstacle} and would be overwritten; {remedy}", path.display())]
    WouldOverwrite { path: PathBuf, obstacle: Obstacle, remedy: &'static str },
    #[error("only the Makefile runs a stage this way")]
    NoPlan,
    #[error("{program} is not installed; put it on PATH, or give BIN=FOLDER/")]
    NotInstalled { program: String },
    #[error("cannot start {program}")]
    CannotStart { program: String, source: io::Error },
    #[error("{program} failed ({status})")]
    ProgramFailed { program: String, status: ExitStatus },
    #[error(
        "{} is not a manifest ({fault}); give the manifest.json that make wrote",
        path.display()
    )]
    NotAManifest { path: PathBuf, fault: serde_json::Error },
    #[error("cannot read {}", path.display())]
    CannotRead { path: PathBuf, source: io::Error },
    #[error("cannot write in {}", folder.display())]
    CannotWriteIn { folder: PathBuf, source: io::Error },
    #[error("cannot remove {}", path.display())]
    CannotRemove { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Request(#[from] RequestError),
    #[error(transparent)]
    Corrections(#[from] CorrectionsError),
    #[error(transparent)]
    Mismatch(#[from] ManifestMismatch),
    #[error(transparent)]
    Slurm(#[from] SlurmError),
    #[error(transparent)]
    System(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
    #[error(transparent)]
    Corpus(#[from] lexcat_corpus::Error),
    #[error(transparent)]
    Annotation(#[from] lexcat_annotation::Error),
    #[error(transparent)]
    Features(#[from] lexcat_features::Error),
    #[error(transparent)]
    Model(#[from] lexcat_model::Error),
    #[error(transparent)]
    Recipe(#[from] lexcat_recipe::Error),
    #[error(transparent)]
    Study(#[from] lexcat_study::Error),
}

impl Error {
    /// Whether a command was given an output, a recipe or a study that it must refuse.
    pub fn is_wrong_call(&self) -> bool {
        match self {
            Self::Output(error) => error.is_wrong_call(),
            Self::Artifact(error) => error.is_wrong_call(),
            Self::Corpus(error) => error.is_wrong_call(),
            Self::Annotation(error) => error.is_wrong_call(),
            Self::Recipe(error) => error.is_wrong_call(),
            Self::Study(error) => error.is_wrong_call(),
            _ => false,
        }
    }

    pub(crate) fn starting(program: &str) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::CannotStart { program: program.to_owned(), source }
    }

    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::CannotRead { path: path.to_owned(), source }
    }

    pub(crate) fn removing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::CannotRemove { path: path.to_owned(), source }
    }
}

/// A fault in the targets, flags or settings that make was given.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("there is no target {goal}; make help lists them")]
    UnknownTarget { goal: String },
    #[error("run make clean and make verify by themselves")]
    TargetNotAlone,
    #[error("make -t cannot mark a stage as done, since file times play no part")]
    Touch,
    #[error("there is no setting {name}; did you mean {nearest}? make help lists them all")]
    UnknownSetting { name: String, nearest: &'static str },
    #[error("make {goals} does not use {name}, which is for {used_by}; leave it out")]
    UnusedSetting { goals: String, name: &'static str, used_by: &'static str },
    #[error("make with TEST does not use {assignment}; leave out one of the two")]
    UnusedAssignment { assignment: String },
    #[error(
        "evaluate.precision is for the report; give PRECISION for what review requires of accepted labels"
    )]
    PrecisionOfReport,
    #[error(
        "{name}={} lies in CORPUS={}, so {harm}; move it out of the corpus",
        path.display(),
        corpus.display()
    )]
    InsideCorpus { name: &'static str, path: PathBuf, corpus: PathBuf, harm: &'static str },
    #[error("{name} is not UTF-8; rename what it names, or link to it")]
    NotUtf8 { name: String },
    #[error("{name} is '{value}'; give {name}=1 or {name}=0")]
    NotASwitch { name: &'static str, value: String },
    #[error("PREDICT has a quote that is not closed")]
    OpenQuote,
    #[error("name your documents, as in: make CORPUS=PATH")]
    NoCorpus,
    #[error("name the documents to label: NEW=PATH")]
    NoNewDocuments,
    #[error("make study needs STUDY=FILE")]
    NoStudy,
    #[error(
        "with TEST, a study ingests the test documents too, and no model may learn those; make it by itself"
    )]
    TestOfStudyAndModel,
    #[error("two studies would write {folder}; rename one, or run them apart")]
    StudiesCollide { folder: String },
}

/// A run would forget corrections that its folder has learned, or learn some that it should not.
#[derive(Debug, thiserror::Error)]
pub enum CorrectionsError {
    #[error(
        "{folder} has learned the corrections in {learned}, and CORRECTIONS={given} leaves those out; put both in one folder and give that, or drop the old ones first with make ingest CORRECTIONS=none"
    )]
    LeftOut { folder: String, learned: String, given: String },
    #[error(
        "{folder} has learned the corrections in {learned}, but with another corpus; give CORRECTIONS={learned} to keep them, or CORRECTIONS=none"
    )]
    OtherCorpus { folder: String, learned: String },
    #[error(
        "{folder} has learned the corrections in {learned}, which is gone; say where they are now with CORRECTIONS=PATH, or give CORRECTIONS=none"
    )]
    Gone { folder: String, learned: String },
    #[error(
        "{folder} has learned the queue {queue}, which is gone from {corrections}; put it back, or if you removed it on purpose, run this make once with CORRECTIONS=none and then with CORRECTIONS={corrections}"
    )]
    QueueGone { folder: String, queue: String, corrections: String },
    #[error(
        "{queue} was made for another corpus; move it out of {corrections}, or give CORRECTIONS=none to do without that folder, or CORRECTIONS={corrections} to learn it all the same"
    )]
    QueueOfOtherCorpus { queue: String, corrections: String },
    #[error(
        "{} stays as it was; mend the latest corrections or take them away, or give REPLACE=1 to learn them all the same",
        model.display()
    )]
    ClearlyWorse { model: PathBuf },
}

/// The first file that is not as a manifest records.
#[derive(Debug, thiserror::Error)]
pub struct ManifestMismatch {
    pub stage: String,
    pub path: PathBuf,
    pub is_input: bool,
    pub is_missing: bool,
    /// The release of lexcat that wrote the manifest.
    pub made_by: String,
}

impl fmt::Display for ManifestMismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { stage, made_by, .. } = self;
        let role = if self.is_input { "input" } else { "output" };
        let path = self.path.display();
        let fault = if self.is_missing { "is missing" } else { "is not the one in the manifest" };
        let remedy = if self.is_input {
            "restore it, and verify from the folder where make ran"
        } else {
            "delete it and run make again"
        };
        write!(
            f,
            "the first stage that differs is {stage}: its {role} {path} {fault} (made by lexcat {made_by}); {remedy}"
        )
    }
}

/// Why a job array did not finish.
#[derive(Debug, thiserror::Error)]
pub enum SlurmError {
    #[error(
        "cannot start sbatch; run make on a machine that submits to Slurm, or leave out SLURM=1"
    )]
    NoSbatch { source: io::Error },
    #[error("sbatch refused the job; check PARTITION, TIME, MEMORY and CPUS")]
    Refused,
    #[error("interrupted; the Slurm job is cancelled")]
    Interrupted,
    /// `log` is that of the first of the tasks.
    #[error(
        "task {} of {stage} failed or was cancelled (see {}: {last_line}); run make again to submit only what is missing",
        tasks.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
        log.display()
    )]
    TasksFailed { tasks: Vec<u32>, stage: String, log: PathBuf, last_line: String },
    #[error(transparent)]
    Unquotable(#[from] shlex::QuoteError),
}
