//! From targets and settings to the steps of a run.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lexcat_artifact::Digest;
use lexcat_corpus::{fingerprint, fold_accents};
use serde_json::{Value, json};

use super::commands::{Division, Programs, Words};
use super::folder::{RunFolder, STUDY_PREFIX, TABLES_FOLDER, files_of};
use super::manifest::{ListedFile, Manifest};
use super::memory::{NO_CORRECTIONS, OF_DOCUMENTS, OF_RECIPE};
use super::settings::{Settings, as_path};
use super::step::{Action, Step};
use super::targets::Target;
use crate::Recipe;
use crate::study::Study;

const OWN_RECIPE: &str = "recipe.toml";
const SAMPLE_CORPUS: &str = "data/rechtspraak";
const SAMPLE_NEW: &str = "data/new";
/// The sample corpora and their tags. They are too small for thresholds that are not scaled.
const SAMPLES: [(&str, &str); 2] = [
    (SAMPLE_CORPUS, "data/tagged/rechtspraak.conllu.gz"),
    ("data/pagod", "data/tagged/pagod.conllu.gz"),
];
const DEFAULT_TAGGER: &str = "spacy";
const DEFAULT_PRECISION: &str = "0.9";
/// How much a teacher tags for a learned tagger.
const TAUGHT_WORDS: &str = "1000000";
const LONGEST_NAME: usize = 40;

pub struct Plan {
    /// Each after those that it needs.
    pub steps: Vec<Step>,
    /// The user's files that they read.
    pub inputs: Vec<PathBuf>,
}

/// `OUT`, or else a folder for this corpus and recipe.
pub fn folder_for(settings: &Settings) -> Result<RunFolder> {
    if let Some(out) = settings.path("OUT") {
        return Ok(RunFolder(out.components().collect()));
    }
    let corpus = without_dots(&corpus_of(settings)?);
    // Many corpora are called "train", so a digest of the path tells them apart.
    let place = Digest::of(corpus.as_os_str().as_encoded_bytes()).short();
    let recipe = plain_name(Path::new(&recipe_name(settings)));
    Ok(RunFolder(format!("out/{}-{}-{recipe}", plain_name(&corpus), &place[..4]).into()))
}

fn corpus_of(settings: &Settings) -> Result<PathBuf> {
    let sample = || Some(PathBuf::from(SAMPLE_CORPUS)).filter(|sample| sample.exists());
    settings.path("CORPUS").or_else(sample).context("name your documents, as in: make CORPUS=PATH")
}

fn recipe_name(settings: &Settings) -> String {
    match settings.peek("RECIPE") {
        Some(name) => as_path(name).to_string_lossy().into_owned(),
        None if Path::new(OWN_RECIPE).exists() => OWN_RECIPE.into(),
        None => "default".into(),
    }
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

/// A path's name without endings, in plain characters.
fn plain_name(path: &Path) -> String {
    let name = fold_accents(&path.file_name().unwrap_or_default().to_string_lossy());
    let stem = name.split('.').next().unwrap_or_default();
    stem.chars()
        .take(LONGEST_NAME)
        .map(|c| if c.is_ascii_alphanumeric() { c } else { '-' })
        .collect()
}

pub fn plan(run: &RunFolder, targets: &[Target], settings: &Settings, bin: &str) -> Result<Plan> {
    let mut planner = Planner::new(run, targets, settings, bin)?;
    for target in targets {
        if !matches!(target, Target::Study(_)) {
            settings.get("RECIPE");
        }
        match target {
            Target::All => planner.all()?,
            Target::Ingest => planner.ingest()?,
            Target::Annotate => planner.annotate()?,
            Target::Vectorize => planner.vectorize()?,
            Target::Train => planner.train()?,
            Target::Validate => planner.validate()?,
            Target::Evaluate | Target::Report => planner.evaluate()?,
            Target::Predict => planner.predict()?,
            Target::Review => planner.review()?,
            Target::Study(name) => planner.study(name.as_deref())?,
            Target::Verify | Target::Clean | Target::Help => {}
        }
    }
    Ok(Plan { steps: planner.steps, inputs: planner.inputs })
}

/// What sets one step apart from the others.
struct Job<'a> {
    name: &'a str,
    stage: &'a str,
    program: &'a str,
    after: Vec<&'a str>,
    /// The settings and source files that decide what it writes.
    facts: Value,
    arguments: Words,
    /// `None` if it runs where make does, also with `SLURM=1`.
    on_slurm: Option<Division>,
}

struct Planner<'a> {
    run: &'a RunFolder,
    settings: &'a Settings,
    programs: Programs<'a>,
    recipe: Recipe,
    assignments: Vec<String>,
    /// Whether a target validates even if there is a test corpus.
    validates_too: bool,
    corpus: PathBuf,
    corrections: Option<PathBuf>,
    steps: Vec<Step>,
    inputs: Vec<PathBuf>,
}

impl<'a> Planner<'a> {
    fn new(
        run: &'a RunFolder,
        targets: &[Target],
        settings: &'a Settings,
        bin: &'a str,
    ) -> Result<Self> {
        let assignments = settings.get("SET").unwrap_or_default().split_whitespace();
        let assignments: Vec<String> = assignments.map(str::to_owned).collect();
        Ok(Self {
            run,
            settings,
            programs: Programs::new(bin),
            recipe: Recipe::load(&recipe_name(settings))?.with_assignments(&assignments)?,
            assignments,
            validates_too: targets
                .iter()
                .any(|target| matches!(target, Target::Validate | Target::Study(_))),
            corpus: corpus_of(settings)?,
            corrections: settings.path("CORRECTIONS").filter(|path| path != NO_CORRECTIONS),
            steps: Vec::new(),
            inputs: Vec::new(),
        })
    }

    fn has(&self, step: &str) -> bool {
        self.steps.iter().any(|planned| planned.name == step)
    }

    /// Notes the user's files as inputs, and returns what changes when they do.
    fn read(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<String> {
        let paths: Vec<PathBuf> = paths.into_iter().map(Into::into).collect();
        let fingerprint = fingerprint(&paths)?.to_string();
        self.inputs.extend(paths);
        Ok(fingerprint)
    }

    fn single_settings(&self) -> Words {
        let sets = self.assignments.iter().flat_map(|assignment| ["--set", assignment]);
        Words::default().args(sets).option("--threads", self.settings.get("THREADS"))
    }

    /// The step of a program that takes the recipe and writes the step's first file.
    fn step(&self, job: Job) -> Result<Step> {
        let sources = Digest::of_json(&(self.programs.version(job.program)?, &job.facts));
        let command = self
            .programs
            .command(job.program)
            .with(&job.arguments)
            .option("--recipe", Some(recipe_name(self.settings)))
            .with(&self.single_settings());
        let output = self.run.output_of(job.name);
        let command = match job.on_slurm {
            Some(division) if self.uses_slurm()? => {
                self.submit(&command, division, sources, &output)
            }
            _ => command.option("-o", Some(output)),
        };
        Ok(Step {
            name: job.name.into(),
            stage: job.stage.into(),
            after: job.after.into_iter().map(str::to_owned).collect(),
            sources: sources.to_string(),
            actions: vec![Action::Run(command.0)],
            settings: Default::default(),
        })
    }

    fn add(&mut self, job: Job) -> Result<()> {
        let step = self.step(job)?;
        self.steps.push(step);
        Ok(())
    }

    fn uses_slurm(&self) -> Result<bool> {
        Ok(self.settings.switch("SLURM")? == Some(true))
    }

    fn submit(&self, command: &Words, division: Division, sources: Digest, output: &Path) -> Words {
        self.programs.on_slurm(command, division, self.run, self.settings, &sources.short(), output)
    }

    fn ingest(&mut self) -> Result<()> {
        if self.has("ingest") {
            return Ok(());
        }
        let documents = [self.read([self.corpus.clone()])?, self.read(self.corrections.clone())?];
        let arguments =
            Words::default().arg(&self.corpus).option("--corrections", self.corrections.as_ref());
        let job = self.ingest_job("ingest", "ingest", &documents, arguments)?;
        let step = self.step(job)?;
        self.steps.push(Step { settings: self.settings.values_of(&OF_DOCUMENTS), ..step });
        Ok(())
    }

    fn ingest_job(
        &mut self,
        name: &'a str,
        stage: &'a str,
        documents: &[String],
        arguments: Words,
    ) -> Result<Job<'a>> {
        let hierarchy = self.read(self.recipe.ingest.hierarchy.clone())?;
        Ok(Job {
            name,
            stage,
            program: "lexcat-ingest",
            after: Vec::new(),
            facts: json!([self.recipe.ingest, hierarchy, documents]),
            arguments,
            on_slurm: Some(Division::Merged),
        })
    }

    fn sample_tags(&self) -> Option<&'static str> {
        let corpus = without_dots(&self.corpus);
        SAMPLES.into_iter().find(|(sample, _)| corpus == Path::new(sample)).map(|(_, tags)| tags)
    }

    /// The tagged output to import: what was given, or else the sample's own.
    fn tagged(&self) -> Option<PathBuf> {
        let is_tagged_otherwise =
            ["TAGGER", "LEARN_FROM"].iter().any(|name| self.settings.peek(name).is_some());
        let of_sample =
            self.sample_tags().filter(|_| !is_tagged_otherwise && self.corrections.is_none());
        let of_sample = of_sample.map(PathBuf::from).filter(|tags| tags.exists());
        self.settings.peek("TAGGED").map(as_path).or(of_sample)
    }

    fn has_source_of_tags(&self) -> bool {
        let names = ["TAGGER", "LEARN_FROM"];
        self.tagged().is_some() || names.iter().any(|name| self.settings.peek(name).is_some())
    }

    /// The options that run a tagger, and what changes with that tagger.
    fn tagging(&self, tagger: &str) -> (Words, Value) {
        let beside_runs = match self.settings.peek("OUT") {
            Some(_) => self.run.join("tagger-cache"),
            None => PathBuf::from("out/tagger-cache"),
        };
        let cache = self.settings.path("CACHE").unwrap_or(beside_runs);
        let options = Words::default().args(["--tagger", tagger]).option("--cache", Some(cache));
        let version = lexcat_annotation::tagger_version(tagger, &self.recipe.annotate);
        (options, json!([tagger, version]))
    }

    fn annotate(&mut self) -> Result<()> {
        if self.has("annotate") {
            return Ok(());
        }
        self.ingest()?;
        let corpus = Words::default().arg(self.run.output_of("ingest"));
        let mut job = Job { name: "annotate", ..self.annotate_job() };
        if let Some(teacher) = self.settings.get("LEARN_FROM") {
            self.learn_tagger(teacher)?;
            job.after.push("learn");
            job.arguments = corpus.option("--learned", Some(self.run.output_of("learn")));
        } else if let Some(tagged) = self.tagged() {
            self.settings.get("TAGGED");
            job.facts = json!([job.facts, self.read([&tagged])?]);
            job.arguments = corpus.option("--from", Some(tagged));
            job.on_slurm = Some(Division::OneTask);
        } else {
            let (options, tagger) =
                self.tagging(self.settings.get("TAGGER").unwrap_or(DEFAULT_TAGGER));
            job.facts = json!([job.facts, tagger]);
            job.arguments = corpus.with(&options);
        }
        self.add(job)
    }

    fn annotate_job(&self) -> Job<'a> {
        Job {
            name: "annotate",
            stage: "annotate",
            program: "lexcat-annotate",
            after: vec!["ingest"],
            facts: json!(self.recipe.annotate),
            arguments: Words::default(),
            on_slurm: Some(Division::Merged),
        }
    }

    fn learn_tagger(&mut self, teacher: &str) -> Result<()> {
        let (options, tagger) = self.tagging(teacher);
        let corpus = Words::default().arg(self.run.output_of("ingest"));
        self.add(Job {
            name: "sample",
            facts: json!([self.recipe.annotate, tagger]),
            arguments: corpus.with(&options).args(["--sample", TAUGHT_WORDS]),
            ..self.annotate_job()
        })?;
        self.add(Job {
            name: "learn",
            after: vec!["sample"],
            arguments: Words::default().option("--learn", Some(self.run.output_of("sample"))),
            on_slurm: Some(Division::OneTask),
            ..self.annotate_job()
        })
    }

    /// Plans the corpus and perhaps its tags. Returns their steps, and the arguments that name them.
    fn corpus_with_tags(&mut self, with_tags: bool) -> Result<(Vec<&'a str>, Words)> {
        self.ingest()?;
        let corpus = Words::default().arg(self.run.output_of("ingest"));
        if !with_tags {
            return Ok((vec!["ingest"], corpus));
        }
        self.annotate()?;
        let annotations = self.run.output_of("annotate");
        Ok((vec!["ingest", "annotate"], corpus.option("--annotations", Some(annotations))))
    }

    fn vectorize(&mut self) -> Result<()> {
        if self.has("vectorize") {
            return Ok(());
        }
        let (after, arguments) =
            self.corpus_with_tags(self.recipe.vectorize.needs_annotations())?;
        let word_lists = self.read(self.recipe.word_lists())?;
        self.add(Job {
            name: "vectorize",
            stage: "vectorize",
            program: "lexcat-vectorize",
            after,
            facts: json!([self.recipe.vectorize, word_lists]),
            arguments,
            on_slurm: Some(Division::OneTask),
        })
    }

    fn train_job(&mut self) -> Result<Job<'a>> {
        self.vectorize()?;
        Ok(Job {
            name: "train",
            stage: "train",
            program: "lexcat-train",
            after: vec!["vectorize"],
            facts: json!(self.recipe.train),
            arguments: Words::default().arg(self.run.output_of("vectorize")),
            on_slurm: Some(Division::Merged),
        })
    }

    fn train(&mut self) -> Result<()> {
        if self.has("train") {
            return Ok(());
        }
        let job = self.train_job()?;
        let step = self.step(job)?;
        self.steps.push(Step { settings: self.settings.values_of(&OF_RECIPE), ..step });
        Ok(())
    }

    fn validate(&mut self) -> Result<()> {
        if self.has("validate") {
            return Ok(());
        }
        let job = self.train_job()?;
        self.add(Job {
            name: "validate",
            stage: "validate",
            facts: json!([job.facts, self.recipe.validate]),
            arguments: job.arguments.arg("--validate"),
            ..job
        })
    }

    /// How a model on tagged words gets the tags of other documents. A learned tagger is in the model.
    fn tagging_for_model(&self) -> (Words, Value) {
        let needs_tagger =
            self.recipe.vectorize.needs_annotations() && self.settings.peek("LEARN_FROM").is_none();
        let usual = self.tagged().is_none().then_some(DEFAULT_TAGGER);
        match needs_tagger.then(|| self.settings.get("TAGGER").or(usual)).flatten() {
            Some(tagger) => self.tagging(tagger),
            None => (Words::default(), Value::Null),
        }
    }

    fn evaluate(&mut self) -> Result<()> {
        if self.has("evaluate") {
            return Ok(());
        }
        let mut job = Job {
            name: "evaluate",
            stage: "evaluate",
            program: "lexcat-evaluate",
            after: vec!["validate"],
            facts: json!(self.recipe.evaluate),
            arguments: Words::default().arg(self.run.output_of("validate")),
            on_slurm: None,
        };
        match self.settings.path("TEST") {
            Some(test) => job = self.on_test_corpus(job, &test)?,
            None => self.validate()?,
        }
        let page = self.run.join("report.html");
        job.arguments = job
            .arguments
            .option("--html", Some(&page))
            .option("--json-file", Some(self.run.join("report.json")))
            .option("--tables", Some(self.run.join(TABLES_FOLDER)));
        let mut step = self.step(job)?;
        step.settings = self.settings.values_of(&OF_RECIPE);
        step.actions.extend([
            Action::Say(String::new()),
            Action::ShowFile(self.run.output_of("evaluate")),
            Action::Say(format!("\nThis report is also in {}.", page.display())),
        ]);
        self.steps.push(step);
        Ok(())
    }

    fn on_test_corpus(&mut self, evaluate: Job<'a>, test: &Path) -> Result<Job<'a>> {
        self.train()?;
        let unused = self.assignments.iter().find(|assignment| assignment.starts_with("validate."));
        if let Some(assignment) = unused.filter(|_| !self.validates_too) {
            bail!("make with TEST does not use {assignment}; leave out one of the two");
        }
        let documents = self.read([test])?;
        let job =
            self.ingest_job("test", "ingest-test", &[documents], Words::default().arg(test))?;
        self.add(job)?;
        let (options, tagger) = self.tagging_for_model();
        let model = self.run.output_of("train");
        Ok(Job {
            after: vec!["train", "test"],
            facts: json!([evaluate.facts, tagger]),
            arguments: options.option("--model", Some(model)).arg(self.run.output_of("test")),
            ..evaluate
        })
    }

    /// The documents to label: those given, or else the sample's if they can be tagged.
    fn new_documents(&self) -> Option<PathBuf> {
        let lacks_tags = self.recipe.vectorize.needs_annotations() && self.tagged().is_some();
        let is_sample = self.settings.peek("CORPUS").is_none() && !lacks_tags;
        self.settings.path("NEW").or(is_sample.then(|| SAMPLE_NEW.into()))
    }

    fn predict_job(&mut self, name: &'a str, options: Words) -> Result<Job<'a>> {
        self.train()?;
        let new = self.new_documents().context("name the documents to label: NEW=PATH")?;
        let (tagging, tagger) = self.tagging_for_model();
        let documents = self.read([&new])?;
        let model = Words::default().option("--model", Some(self.run.output_of("train")));
        Ok(Job {
            name,
            stage: name,
            program: "lexcat-predict",
            after: vec!["train"],
            facts: json!([self.recipe.ingest, documents, tagger, options.0]),
            arguments: model.arg(new).with(&tagging).with(&options),
            on_slurm: None,
        })
    }

    fn predict_options(&self) -> Result<Words> {
        let options = shlex::split(self.settings.get("PREDICT").unwrap_or_default());
        Ok(Words(options.context("PREDICT has a quote that is not closed")?))
    }

    fn predict(&mut self) -> Result<()> {
        if self.has("predict") {
            return Ok(());
        }
        let job = self.predict_job("predict", self.predict_options()?)?;
        self.add(job)
    }

    fn review(&mut self) -> Result<()> {
        if self.has("review") {
            return Ok(());
        }
        let mut options = self.predict_options()?;
        options.0.retain(|option| option != "--explain" && option != "--csv");
        let precision = self.settings.get("PRECISION").unwrap_or(DEFAULT_PRECISION);
        let options = options.args(["--csv", "--explain", "--precision", precision]);
        let job = self.predict_job("review", options)?;
        self.add(job)
    }

    fn all(&mut self) -> Result<()> {
        if self.has("manifest") {
            return Ok(());
        }
        let needs_tags = self.recipe.vectorize.needs_annotations();
        let with_tags = needs_tags || self.has_source_of_tags();
        let names_tagger = ["TAGGER", "TAGGED", "LEARN_FROM"]
            .iter()
            .any(|name| self.settings.peek(name).is_some());
        if names_tagger && !needs_tags {
            log::warn!(
                "the recipe makes no use of tags; set vectorize.form=lemma, vectorize.pos or vectorize.suffix"
            );
        }
        self.corpus_with_tags(with_tags)?;
        self.train()?;
        let new = self.new_documents();
        if new.is_some() {
            self.predict()?;
        }
        self.evaluate()?;

        let output = |stage: &str, step: &str| ListedFile::output(stage, &files_of(step)[0].0);
        let mut files = self.listed_corpus(Path::new(""), with_tags, &self.recipe);
        files.extend([output("vectorize", "vectorize"), output("train", "train")]);
        match self.settings.path("TEST") {
            Some(test) => {
                files.extend([ListedFile::input("ingest", &test), output("ingest", "test")])
            }
            None => files.push(output("validate", "validate")),
        }
        files.extend(
            files_of("evaluate").iter().map(|(name, _)| ListedFile::output("evaluate", name)),
        );
        if let Some(new) = new {
            files.extend([ListedFile::input("predict", &new), output("predict", "predict")]);
        }
        let manifest = Manifest::new(&self.recipe, files)?;
        let listed: Vec<&Step> = self.steps.iter().filter(|step| manifest_lists(step)).collect();
        let sources: Vec<&String> = listed.iter().map(|step| &step.sources).collect();
        self.steps.push(Step {
            name: "manifest".into(),
            stage: "manifest".into(),
            after: listed.iter().map(|step| step.name.clone()).collect(),
            sources: Digest::of_json(&(&manifest, sources)).to_string(),
            actions: vec![Action::Manifest(self.run.output_of("manifest"), Box::new(manifest))],
            settings: Default::default(),
        });
        Ok(())
    }

    /// What a manifest lists before the counts. `run` is the run's folder as seen from the manifest.
    fn listed_corpus(&self, run: &Path, with_tags: bool, recipe: &Recipe) -> Vec<ListedFile> {
        let hierarchy = self.recipe.ingest.hierarchy.iter().map(Path::new);
        let sources = [self.corpus.as_path()].into_iter().chain(self.corrections.as_deref());
        let mut files: Vec<ListedFile> =
            sources.chain(hierarchy).map(|path| ListedFile::input("ingest", path)).collect();
        files.push(ListedFile::output("ingest", &run.join("corpus.bin")));
        if with_tags {
            files.extend(self.tagged().map(|tagged| ListedFile::input("annotate", &tagged)));
            files.push(ListedFile::output("annotate", &run.join("annotations.bin")));
        }
        files.extend(recipe.word_lists().iter().map(|list| ListedFile::input("vectorize", list)));
        files
    }

    fn study_file(&self, name: Option<&str>) -> Result<String> {
        let Some(name) = name else {
            let file = self.settings.path("STUDY").context("make study needs STUDY=FILE")?;
            return Ok(file.to_string_lossy().into_owned());
        };
        let own = format!("studies/{name}.toml");
        Ok(if Path::new(&own).exists() { own } else { name.to_owned() })
    }

    fn study(&mut self, name: Option<&str>) -> Result<()> {
        let file = self.study_file(name)?;
        let name = plain_name(Path::new(&file));
        let name = format!("{STUDY_PREFIX}{}", name.trim_start_matches(STUDY_PREFIX));
        ensure!(!self.has(&name), "two studies would write {name}; rename one, or run them apart");
        let scales = self.settings.switch("SCALE")?.unwrap_or(self.sample_tags().is_some());
        let study = Study::load(&file, None, &self.assignments, scales)?;
        let with_tags = study.needs_annotations(false)
            || (study.needs_annotations(true) && self.has_source_of_tags());
        let (after, corpus) = self.corpus_with_tags(with_tags)?;

        let recipes: Vec<&Recipe> =
            study.conditions.iter().map(|condition| &condition.recipe).collect();
        let word_lists = self.read(recipes.iter().flat_map(|recipe| recipe.word_lists()))?;
        let mut files = self.listed_corpus(Path::new(".."), with_tags, recipes[0]);
        files
            .extend(files_of("evaluate").iter().map(|(name, _)| ListedFile::output("study", name)));
        let mut manifest = Manifest::new(recipes[0], files)?;
        manifest.study = Some((study.source.text.clone(), self.assignments.clone()));
        let earlier = self.steps.iter().filter(|step| after.contains(&step.name.as_str()));
        let earlier: Vec<&String> = earlier.map(|step| &step.sources).collect();
        let version = self.programs.version("lexcat")?;
        let sources = Digest::of_json(&(version, &manifest, &recipes, word_lists, earlier));

        let folder = self.run.join(&name);
        let mut command = self.programs.command("lexcat").args(["study", &file]).with(&corpus);
        command = command.flag("--scale-thresholds", scales).with(&self.single_settings());
        let mut actions = Vec::new();
        if self.uses_slurm()? {
            actions.push(Action::Run(self.submit(&command, Division::Shared, sources, &folder).0));
            command = command.arg("--report-only");
        }
        let place = folder.display();
        actions.extend([
            Action::Run(command.option("-o", Some(&folder)).0),
            Action::Manifest(folder.join("manifest.json"), Box::new(manifest)),
            Action::Say(format!(
                "\nThe whole report is in {place}/report.html, and its tables and plots are in {place}/{TABLES_FOLDER}."
            )),
        ]);
        self.steps.push(Step {
            name,
            stage: "study".into(),
            after: after.into_iter().map(str::to_owned).collect(),
            sources: sources.to_string(),
            actions,
            settings: Default::default(),
        });
        Ok(())
    }
}

fn manifest_lists(step: &Step) -> bool {
    !["review", "study"].contains(&step.stage.as_str())
}
