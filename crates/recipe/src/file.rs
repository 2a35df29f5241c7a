//! The text of a recipe or a study, built in or from a file.

use std::path::Path;

use include_dir::{Dir, include_dir};
use lexcat_corpus::read_text;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// The built-in recipes and studies, and the make rules.
pub static PIPELINES: Dir = include_dir!("$CARGO_MANIFEST_DIR/pipelines");

/// What tells a built-in study from a built-in recipe.
const STUDY_PREFIX: &str = "study-";
/// What may stand next to a key in TOML.
const AROUND_KEYS: [char; 7] = [' ', '.', '=', '[', ']', '{', ','];

/// A recipe or a study, as text.
pub struct RecipeFile {
    /// Its path, or its name if it is built in.
    pub name: String,
    pub text: String,
}

impl RecipeFile {
    /// Takes the file in [`PIPELINES`] that is called `prefix` and `name`, or else reads the path
    /// `name`. A message calls it a `what`.
    pub fn find(what: &str, prefix: &str, name: &str) -> Result<Self> {
        let built_in = built_in(prefix);
        let text = match built_in.iter().find(|file| file.name == name) {
            Some(file) => file.text.to_owned(),
            None if Path::new(name).is_file() => read_text(Path::new(name))?,
            None => {
                let built_in = built_in.iter().map(|file| file.name).collect();
                return Err(Error::NotFound { what: what.into(), name: name.into(), built_in });
            }
        };
        Ok(Self { name: name.to_owned(), text })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| Error::Malformed {
            file: self.name.clone(),
            line: self.line_at(error.span().map_or(0, |span| span.start)),
            fault: error.message().trim().to_owned(),
        })
    }

    fn line_at(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        1 + before.filter(|&byte| byte == b'\n').count()
    }

    /// For a message: the file, and the first line that sets a key.
    pub fn place(&self, key: &str) -> String {
        let lines_before = self.text.lines().position(|line| has_key(line, key)).unwrap_or(0);
        format!("{}:{}", self.name, 1 + lines_before)
    }

    /// The name to load a base by. A base's file lies beside the file that names it.
    pub fn beside(&self, base: &str) -> String {
        let path = Path::new(&self.name).with_file_name(base);
        if base.ends_with(".toml") && path.is_file() {
            path.to_string_lossy().into_owned()
        } else {
            base.to_owned()
        }
    }
}

fn has_key(line: &str, key: &str) -> bool {
    let before_comment = line.split('#').next().unwrap_or_default();
    before_comment.split(AROUND_KEYS).any(|word| word == key)
}

struct BuiltIn {
    name: &'static str,
    text: &'static str,
}

fn built_in(prefix: &str) -> Vec<BuiltIn> {
    let named = |file: &'static include_dir::File| {
        let name = file.path().to_str()?.strip_suffix(".toml")?.strip_prefix(prefix)?;
        Some(BuiltIn { name, text: file.contents_utf8()? })
    };
    let files = PIPELINES.files().filter_map(named);
    files.filter(|file| !file.name.starts_with(STUDY_PREFIX)).collect()
}
