//! Recipes: TOML with one table a stage, laid over the defaults.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use lexcat_annotation::AnnotateSettings;
use lexcat_corpus::{IngestSettings, language, read_text};
use lexcat_evaluation::EvaluateSettings;
use lexcat_features::VectorizeSettings;
use lexcat_model::{TrainSettings, ValidateSettings};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{PIPELINES, usage};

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

/// A recipe or a study, built in or from a file.
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Built-in files are `prefix` and a name.
    pub fn find(what: &str, prefix: &str, name: &str) -> Result<Self> {
        let files = PIPELINES.files().filter_map(|file| {
            Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
        });
        let built_in: Vec<_> = files
            .filter_map(|(stem, text)| {
                Some((stem.strip_prefix(prefix).filter(|rest| !rest.starts_with("study-"))?, text))
            })
            .collect();
        let text = match built_in.iter().find(|(known, _)| *known == name) {
            Some((_, text)) => (*text).to_owned(),
            None if Path::new(name).is_file() => read_text(Path::new(name))?,
            None => {
                let names: Vec<_> = built_in.iter().map(|(name, _)| *name).collect();
                return Err(usage(format!(
                    "the {what} '{name}' is neither a file nor built in ({})",
                    names.join(", ")
                )));
            }
        };
        Ok(Self { name: name.to_owned(), text })
    }

    pub fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let line = 1 + self
                .text
                .bytes()
                .take(error.span().map_or(0, |span| span.start))
                .filter(|&byte| byte == b'\n')
                .count();
            anyhow!("{}:{line}: {}; see docs/recipes.md", self.name, error.message().trim())
        })
    }

    /// The file, and the first line that sets a key.
    pub fn place(&self, key: &str) -> String {
        let names = |line: &str| {
            line.split('#')
                .take(1)
                .flat_map(|code| code.split([' ', '.', '=', '[', ']', '{', ',']))
                .any(|word| word == key)
        };
        format!("{}:{}", self.name, 1 + self.text.lines().position(names).unwrap_or(0))
    }

    /// A base's file lies beside the file that names it.
    pub fn beside(&self, base: &str) -> String {
        let path = Path::new(&self.name).with_file_name(base);
        if base.ends_with(".toml") && path.is_file() {
            path.to_string_lossy().into_owned()
        } else {
            base.to_owned()
        }
    }
}

impl Recipe {
    pub fn load(name: &str) -> Result<Self> {
        Self::load_within(name, MOST_BASES)
    }

    fn load_within(name: &str, bases: usize) -> Result<Self> {
        ensure!(bases > 0, "{name} builds on itself; change its base");
        let source = Source::find("recipe", "", name)?;
        let mut tables: Map<String, Value> = source.parse()?;
        let base = match tables.shift_remove("base") {
            Some(Value::String(base)) => Self::load_within(&source.beside(&base), bases - 1)?,
            Some(_) => bail!("{}: base must be the name of a recipe", source.place("base")),
            None => Self::default(),
        };
        base.with_tables(&tables, &source)?.checked().with_context(|| name.to_owned())
    }

    pub fn with_tables(mut self, tables: &Map<String, Value>, source: &Source) -> Result<Self> {
        for (table, settings) in tables {
            let loose = Map::from_iter([(String::new(), Value::Null)]);
            for (key, value) in settings.as_object().unwrap_or(&loose) {
                let place = || source.place(if key.is_empty() { table } else { key });
                self = self.with(table, key, value.clone()).with_context(place)?;
            }
        }
        Ok(self)
    }

    /// Applies `table.key=value`. Strings need no quotes, and lists no brackets.
    pub fn with_assignments(mut self, assignments: &[String]) -> Result<Self> {
        let typed = |text: &str| {
            toml::from_str::<Value>(&format!("v = {text}"))
                .map_or_else(|_| text.into(), |table| table["v"].clone())
        };
        for assignment in assignments {
            let (path, text) = assignment
                .split_once('=')
                .ok_or_else(|| usage(format!("--set {assignment}: write TABLE.KEY=VALUE")))?;
            let mut path = path.trim().splitn(3, '.');
            let (table, key, entry) =
                (path.next().unwrap_or_default(), path.next().unwrap_or_default(), path.next());
            let set = |value: Value| {
                self.with(
                    table,
                    key,
                    entry
                        .map_or_else(|| value.clone(), |entry| serde_json::json!({ entry: value })),
                )
            };
            let list = || {
                text.trim_matches(['[', ']'])
                    .split(',')
                    .filter(|item| !item.is_empty())
                    .map(|item| typed(item.trim()))
                    .collect()
            };
            self = set(typed(text.trim())).or_else(|first| {
                set(text.into())
                    .or_else(|_| set(list()))
                    .map_err(|_| usage(format!("--set {assignment}: {first}")))
            })?;
        }
        self.checked().map_err(usage)
    }

    fn with(&self, table: &str, key: &str, value: Value) -> Result<Self> {
        let mut all = serde_json::to_value(self)?;
        match (all.get_mut(table).and_then(|settings| settings.get_mut(key)), value) {
            (Some(Value::Object(entries)), Value::Object(more)) => entries.extend(more),
            (Some(slot), value) => *slot = value,
            (None, _) => bail!(unknown(&all, table, key)),
        }
        Self::deserialize(all).map_err(|error| anyhow!("{table}.{key}: {error}"))
    }

    pub fn checked(self) -> Result<Self> {
        for name in [&self.ingest.language, &self.annotate.language, &self.vectorize.language]
            .into_iter()
            .flatten()
        {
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
        self.vectorize
            .lexicon
            .iter()
            .chain([&self.vectorize.stop_words])
            .map(PathBuf::from)
            .filter(|path| path.is_file())
            .collect()
    }
}

/// Names the setting that is nearest to one that does not exist.
fn unknown(all: &Value, table: &str, key: &str) -> String {
    let keys = |value: &Value| {
        value.as_object().into_iter().flat_map(Map::keys).cloned().collect::<Vec<_>>()
    };
    let (table_typed, key_typed) =
        if key.is_empty() { ("", table.to_lowercase()) } else { (table, key.to_lowercase()) };
    let settings = keys(all)
        .into_iter()
        .flat_map(|table| keys(&all[&table]).into_iter().map(move |key| (table.clone(), key)));
    let nearness = |(table, key): &(String, String)| {
        4.0 * strsim::jaro_winkler(key, &key_typed)
            + strsim::normalized_levenshtein(table, table_typed)
    };
    let (near_table, near_key) =
        settings.max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or_default();
    let typed = [table, key].join(".");
    format!(
        "there is no setting {}; did you mean {near_table}.{near_key}? docs/recipes.md lists them all",
        typed.trim_end_matches('.')
    )
}
