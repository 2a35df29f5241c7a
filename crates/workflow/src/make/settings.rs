//! Make's settings, such as `CORPUS=PATH`, and which of them were used.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::error::{RequestError, Result};

/// The Makefile puts these before the variables from its command line, and before its own.
const GIVEN: &str = "LEXCAT_GIVEN_";
const DEFAULT: &str = "LEXCAT_DEFAULT_";

/// As the value of `CORRECTIONS`, `VOCABULARY` or `SET`: do without what the folder remembers.
pub const NONE: &str = "none";

const PREDICTING: &str = "predict, review, and make with NEW";
const TAGGING: &str = "annotate, and the recipes and studies that need tags";
const TAGGING_DIRECTLY: &str = "annotate and what needs tags, but not beside LEARN_FROM";
const SUBMITTING: &str = "make with SLURM=1";

/// Each setting, and what uses it.
const SETTINGS: [(&str, &str); 25] = [
    ("CORPUS", "every target"),
    ("CORRECTIONS", "every target"),
    ("VOCABULARY", "every target"),
    ("REPLACE", "the targets that train with corrections"),
    ("OUT", "every target"),
    ("SET", "every target"),
    ("THREADS", "every target"),
    ("RECIPE", "the targets other than studies, which name their own base"),
    ("TEST", "evaluate, report, studies and plain make"),
    ("NEW", "predict, review and plain make"),
    ("PREDICT", PREDICTING),
    ("PRECISION", "review"),
    ("TAGGER", TAGGING_DIRECTLY),
    ("TAGGED", TAGGING_DIRECTLY),
    ("LEARN_FROM", TAGGING),
    ("CACHE", "whatever runs a tagger"),
    ("STUDY", "make study"),
    ("SCALE", "studies"),
    ("SLURM", "the stages from ingest to train, and studies"),
    ("SHARDS", SUBMITTING),
    ("CPUS", SUBMITTING),
    ("PARTITION", SUBMITTING),
    ("TIME", SUBMITTING),
    ("MEMORY", SUBMITTING),
    ("SBATCH", SUBMITTING),
];

/// In the environment, a variable with a name as common as TIME is not meant for lexcat.
const FROM_ENVIRONMENT: [&str; 7] =
    ["CORPUS", "RECIPE", "OUT", "THREADS", "TAGGER", "SCALE", "SLURM"];

/// Settings by name.
type Values = BTreeMap<String, String>;

pub struct MakeSettings {
    /// From make's command line. Each must be used.
    given: Values,
    /// From the Makefile, the environment or an earlier run.
    defaults: Values,
    /// The names of those from the environment.
    in_environment: BTreeSet<&'static str>,
    used: RefCell<BTreeSet<String>>,
}

fn variables_after(prefix: &str) -> Result<Values> {
    let mut values = Values::new();
    for (name, value) in std::env::vars_os() {
        let Some(name) = name.to_str().and_then(|name| name.strip_prefix(prefix)) else { continue };
        let Ok(value) = value.into_string() else {
            return Err(RequestError::NotUtf8 { name: name.to_owned() }.into());
        };
        if !value.is_empty() {
            values.insert(name.to_owned(), value);
        }
    }
    Ok(values)
}

impl MakeSettings {
    pub fn from_environment() -> Result<Self> {
        let given = variables_after(GIVEN)?;
        for name in given.keys() {
            ensure_known(name)?;
        }
        let mut defaults = variables_after(DEFAULT)?;
        let mut in_environment = BTreeSet::new();
        for name in FROM_ENVIRONMENT {
            if let Some(value) = std::env::var(name).ok().filter(|value| !value.is_empty())
                && !defaults.contains_key(name)
            {
                defaults.insert(name.to_owned(), value);
                in_environment.insert(name);
            }
        }
        Ok(Self { given, defaults, in_environment, used: RefCell::default() })
    }

    /// A setting's value, which thereby counts as used.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.mark_used(name);
        self.peek(name)
    }

    pub fn mark_used(&self, name: &str) {
        self.used.borrow_mut().insert(name.to_owned());
    }

    /// A setting's value, for a caller that may not go on to use it.
    pub fn peek(&self, name: &str) -> Option<&str> {
        self.given.get(name).or(self.defaults.get(name)).map(String::as_str)
    }

    /// Whether a setting has a value, which does not count as using it.
    pub fn is_set(&self, name: &str) -> bool {
        self.peek(name).is_some()
    }

    /// Whether a setting is from this call of make, and not from the Makefile or an earlier run.
    pub fn is_typed(&self, name: &str) -> bool {
        self.given.contains_key(name) || self.in_environment.contains(name)
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.get(name).map(as_path)
    }

    /// `None` if it is not set; `0` is off.
    pub fn switch(&self, name: &'static str) -> Result<Option<bool>> {
        match self.get(name).map(str::to_lowercase).as_deref() {
            None => Ok(None),
            Some("0" | "no" | "false") => Ok(Some(false)),
            Some("1" | "yes" | "true") => Ok(Some(true)),
            Some(other) => Err(RequestError::NotASwitch { name, value: other.to_owned() }.into()),
        }
    }

    /// Fills in a setting that was left out.
    pub fn assume(&mut self, name: &str, value: &str) {
        self.defaults.insert(name.to_owned(), value.to_owned());
    }

    /// A setting that changes nothing would let the user believe that it did.
    pub fn ensure_all_used(&self, goals: &str) -> Result<()> {
        let used = self.used.borrow();
        for (name, used_by) in SETTINGS {
            if self.given.contains_key(name) && !used.contains(name) {
                return Err(
                    RequestError::UnusedSetting { goals: goals.into(), name, used_by }.into()
                );
            }
        }
        Ok(())
    }
}

/// A path that no program takes for an option. The shell leaves a `~` after `=` to us.
pub fn as_path(value: &str) -> PathBuf {
    if let Some(rest) = value.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(rest);
    }
    if value.starts_with('-') { PathBuf::from(".").join(value) } else { PathBuf::from(value) }
}

pub fn is_setting(name: &str) -> bool {
    SETTINGS.iter().any(|(known, _used_by)| *known == name)
}

fn ensure_known(name: &str) -> Result<()> {
    if is_setting(name) {
        return Ok(());
    }
    let known = SETTINGS.map(|(name, _used_by)| name);
    let nearness = |known: &str| strsim::jaro_winkler(known, &name.to_uppercase());
    let nearest = known.into_iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
    let nearest = nearest.unwrap_or_default();
    Err(RequestError::UnknownSetting { name: name.to_owned(), nearest }.into())
}
