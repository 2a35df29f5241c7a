//! The steps that read documents and tag them.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::error::Result;
use crate::make::command_line::CommandLine;
use crate::make::memory::corrections::queues_in;
use crate::make::memory::own_corrections::{QUEUED, ensure_queues_are_for};
use crate::make::plan::planner::{Division, Planner, ProgramStep};
use crate::make::plan::request::Request;
use crate::make::plan::tagging::{DEFAULT_TAGGER, TaggerCall, imported_tags};
use crate::run::remembered::{LearnedQueues, Remembered};
use crate::run::step_name::StepName;

/// How much a teacher tags for a learned tagger.
const TAUGHT_WORDS: &str = "1000000";

/// A corpus and perhaps its tags, as a later step takes them.
pub struct PlannedCorpus {
    pub steps: Vec<StepName>,
    pub arguments: CommandLine,
}

pub fn corpus(planner: &mut Planner, with_tags: bool) -> Result<PlannedCorpus> {
    ingest(planner)?;
    let mut steps = vec![StepName::Ingest];
    let mut arguments = corpus_argument(planner);
    if with_tags {
        annotate(planner)?;
        steps.push(StepName::Annotate);
        arguments = arguments.option("--annotations", planner.output_of(StepName::Annotate));
    }
    Ok(PlannedCorpus { steps, arguments })
}

fn corpus_argument(planner: &Planner) -> CommandLine {
    CommandLine::new(planner.output_of(StepName::Ingest))
}

pub fn ingest(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Ingest) {
        return Ok(());
    }
    let request = planner.request;
    let corpus = planner.note_inputs([&request.corpus])?;
    let corrections = planner.note_inputs(&request.corrections)?;
    let test = planner.note_inputs(&request.test_of_study)?;
    // That folder only grows, and what ingest takes from it follows from the corrections.
    let has_queued = request.corrections.is_some() && Path::new(QUEUED).is_dir();
    let arguments = CommandLine::new(&request.corpus)
        .optional("--corrections", request.corrections.as_ref())
        .optional("--queued", has_queued.then_some(QUEUED))
        .optional("--test", request.test_of_study.as_ref());
    let remembered = to_remember(request, &corrections)?;
    add_ingest(planner, StepName::Ingest, &[corpus, corrections, test], arguments)?;
    planner.remember(StepName::Ingest, remembered);
    Ok(())
}

/// `fingerprint` is that of the corrections.
fn to_remember(request: &Request, fingerprint: &str) -> Result<Remembered> {
    let recalled = request.recalled;
    let queues = match &request.corrections {
        Some(corrections) => queues_in(
            corrections,
            fingerprint.to_owned(),
            &request.recipe.ingest,
            &recalled.to_remember.queues,
            &recalled.corrected_in,
        )?,
        None => LearnedQueues::default(),
    };
    if let Some(corrections) = &request.corrections
        && !request.settings.is_typed("CORRECTIONS")
    {
        ensure_queues_are_for(&request.corpus, corrections, &queues, &recalled.to_remember.queues)?;
    }
    Ok(Remembered { queues, ..recalled.to_remember.clone() })
}

pub fn ingest_test(planner: &mut Planner, test: &Path) -> Result<()> {
    let documents = planner.note_inputs([test])?;
    add_ingest(planner, StepName::IngestTest, &[documents], CommandLine::new(test))
}

fn add_ingest(
    planner: &mut Planner,
    name: StepName,
    fingerprints: &[String],
    arguments: CommandLine,
) -> Result<()> {
    let settings = &planner.request.recipe.ingest;
    let label_files = planner.note_inputs(settings.hierarchy.iter().chain(&settings.vocabulary))?;
    planner.add(ProgramStep {
        name,
        after: Vec::new(),
        facts: json!([settings, label_files, fingerprints]),
        arguments,
        on_slurm: Some(Division::Merged),
    })
}

pub fn annotate(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Annotate) {
        return Ok(());
    }
    ingest(planner)?;
    let request = planner.request;
    let step = if let Some(teacher) = request.settings.get("LEARN_FROM") {
        learn_tagger(planner, teacher)?;
        with_learned_tagger(planner)
    } else if let Some(tagged) = imported_tags(request) {
        request.settings.mark_used("TAGGED");
        with_imported_tags(planner, tagged)?
    } else {
        with_outside_tagger(planner, request.settings.get("TAGGER").unwrap_or(DEFAULT_TAGGER))
    };
    planner.add(step)
}

fn with_outside_tagger(planner: &Planner, tagger: &str) -> ProgramStep {
    let tagger = TaggerCall::of(tagger, planner.request);
    ProgramStep {
        name: StepName::Annotate,
        after: vec![StepName::Ingest],
        facts: json!([planner.request.recipe.annotate, tagger.facts]),
        arguments: corpus_argument(planner).with(&tagger.options),
        on_slurm: Some(Division::Merged),
    }
}

fn with_imported_tags(planner: &mut Planner, tagged: PathBuf) -> Result<ProgramStep> {
    let tags = planner.note_inputs([&tagged])?;
    Ok(ProgramStep {
        name: StepName::Annotate,
        after: vec![StepName::Ingest],
        facts: json!([planner.request.recipe.annotate, tags]),
        arguments: corpus_argument(planner).option("--from", tagged),
        on_slurm: Some(Division::OneTask),
    })
}

fn with_learned_tagger(planner: &Planner) -> ProgramStep {
    let tagger = planner.output_of(StepName::LearnTagger);
    ProgramStep {
        name: StepName::Annotate,
        after: vec![StepName::Ingest, StepName::LearnTagger],
        facts: json!(planner.request.recipe.annotate),
        arguments: corpus_argument(planner).option("--learned", tagger),
        on_slurm: Some(Division::Merged),
    }
}

fn learn_tagger(planner: &mut Planner, teacher: &str) -> Result<()> {
    let tag_all = with_outside_tagger(planner, teacher);
    planner.add(ProgramStep {
        name: StepName::TagSample,
        arguments: tag_all.arguments.option("--sample", TAUGHT_WORDS),
        ..tag_all
    })?;
    let sample = planner.output_of(StepName::TagSample);
    planner.add(ProgramStep {
        name: StepName::LearnTagger,
        after: vec![StepName::TagSample],
        facts: json!(planner.request.recipe.annotate),
        arguments: CommandLine::default().option("--learn", sample),
        on_slurm: Some(Division::OneTask),
    })
}
