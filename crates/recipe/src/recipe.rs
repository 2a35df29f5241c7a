//! The settings of every stage, and laying files and assignments over them.

use std::path::PathBuf;

use lexcat_annotation::AnnotateSettings;
use lexcat_corpus::{IngestSettings, language};
use lexcat_evaluation::EvaluateSettings;
use lexcat_features::VectorizeSettings;
use lexcat_model::{TrainSettings, ValidateSettings};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::assignment::Assignment;
use crate::error::{Error, Result};
use crate::file::RecipeFile;
use crate::setting::SettingName;

/// Recipes that build on each other go no deeper; past this they form a circle.
const MOST_BASES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub ingest: IngestSettings,
    pub annotate: AnnotateSettings,
    pub vectorize: VectorizeSettings,
    pub train: TrainSettings,
    pub validate: ValidateSettings,
    pub evaluate: EvaluateSettings,
}

impl Recipe {
    /// `name` is that of a built-in recipe, or a path.
    pub fn load(name: &str) -> Result<Self> {
        Self::load_within(name, MOST_BASES)
    }

    fn load_within(name: &str, bases_left: usize) -> Result<Self> {
        if bases_left == 0 {
            return Err(Error::CircularBase { file: name.to_owned() });
        }
        let file = RecipeFile::find("recipe", "", name)?;
        let mut tables: Map<String, Value> = file.parse()?;
        let base = match tables.shift_remove("base") {
            Some(Value::String(base)) => Self::load_within(&file.beside(&base), bases_left - 1)?,
            Some(_) => return Err(Error::BaseIsNoName { place: file.place("base") }),
            None => Self::default(),
        };
        let recipe = base.with_tables(&tables, &file)?;
        recipe.checked().map_err(|error| error.at(name.to_owned()))
    }

    /// Applies tables of settings that stand in `file`. The result is not yet [checked](Self::checked).
    pub fn with_tables(mut self, tables: &Map<String, Value>, file: &RecipeFile) -> Result<Self> {
        // A value outside any table gets the message of a setting without a key.
        let without_key = Map::from_iter([(String::new(), Value::Null)]);
        for (table, settings) in tables {
            for (key, value) in settings.as_object().unwrap_or(&without_key) {
                let setting = SettingName { table, key };
                let changed = self.with(setting, value.clone());
                self = changed.map_err(|error| error.at(file.place(setting.last_word())))?;
            }
        }
        Ok(self)
    }

    /// Applies each `table.key=value`. Strings need no quotes, and lists no brackets.
    pub fn with_assignments(mut self, assignments: &[String]) -> Result<Self> {
        for assignment in assignments {
            self = self.with_assignment(assignment)?;
        }
        self.checked().map_err(|error| Error::AfterAssignments(Box::new(error)))
    }

    /// Takes the first reading of the value that suits the setting's type.
    fn with_assignment(&self, text: &str) -> Result<Self> {
        let assignment = Assignment::parse(text)?;
        let with = |value| self.with(assignment.setting, value);
        let first_fault = match with(assignment.as_toml()) {
            Ok(recipe) => return Ok(recipe),
            Err(fault) => Box::new(fault),
        };
        let leniently = with(assignment.as_string()).or_else(|_| with(assignment.as_list()));
        leniently.map_err(|_| Error::InAssignment { assignment: text.into(), source: first_fault })
    }

    fn with(&self, setting: SettingName, value: Value) -> Result<Self> {
        let mut tables = self.to_json();
        setting.set_in(&mut tables, value)?;
        Self::deserialize(tables)
            .map_err(|source| Error::WrongType { setting: setting.dotted(), source })
    }

    /// An object with one object of settings for each stage.
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("settings have string keys and come from UTF-8")
    }

    /// Fails if any stage refuses its settings.
    pub fn checked(self) -> Result<Self> {
        let languages = [&self.ingest.language, &self.annotate.language, &self.vectorize.language];
        for name in languages.into_iter().flatten() {
            language::code(name)?;
        }
        self.ingest.validate()?;
        self.vectorize.validate()?;
        self.train.validate()?;
        self.validate.validate()?;
        self.evaluate.validate()?;
        Ok(self)
    }

    /// The files that vectorize reads besides its artifacts.
    pub fn word_lists(&self) -> Vec<PathBuf> {
        let names = self.vectorize.lexicon.iter().chain([&self.vectorize.stop_words]);
        names.map(PathBuf::from).filter(|path| path.is_file()).collect()
    }
}
