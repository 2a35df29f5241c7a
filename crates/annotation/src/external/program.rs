//! What to run for the tagger that a user names.

use std::path::Path;
use std::process::Command;

use lexcat_corpus::language;

use crate::end_mark::END_MARK;
use crate::error::{Error, Result};
use crate::settings::AnnotateSettings;

/// The taggers that are known by name. Any other word is a shell command.
pub const SPACY: &str = "spacy";
/// See [`SPACY`].
pub const FROG: &str = "frog";

const SPACY_ADAPTER: &str = include_str!("../../adapters/spacy_tagger.py");
/// Names the Python that has spaCy.
const PYTHON_VARIABLE: &str = "LEXCAT_PYTHON";

pub(super) fn python() -> String {
    std::env::var(PYTHON_VARIABLE).unwrap_or("python3".into())
}

pub(super) struct TaggerProgram {
    /// `spacy`, `frog` or `command`.
    pub name: &'static str,
    pub executable: String,
    pub arguments: Vec<String>,
    /// What to do if it does not start.
    pub remedy: String,
    /// The one that the settings name, else the usual one for the language.
    pub spacy_model: Option<String>,
}

impl TaggerProgram {
    /// `texts` is the language of the documents.
    pub fn new(tagger: &str, settings: &AnnotateSettings, texts: Option<&str>) -> Result<Self> {
        match tagger {
            SPACY => Self::spacy(settings, texts),
            FROG => Self::frog(settings, texts),
            command if command.trim().is_empty() => Err(Error::NoTagger),
            command => Ok(Self::shell(command)),
        }
    }

    fn spacy(settings: &AnnotateSettings, texts: Option<&str>) -> Result<Self> {
        let language = settings.language_for(texts)?;
        let model = match (&settings.spacy_model, language) {
            (Some(named), _) => named.clone(),
            (None, Some(code)) => usual_spacy_model(code)
                .ok_or_else(|| Error::NoSpacyModel { language: language::name(code).into() })?,
            (None, None) => return Err(Error::UnknownLanguage),
        };
        Ok(Self {
            name: SPACY,
            executable: python(),
            arguments: owned(&["-X", "utf8", "-c", SPACY_ADAPTER, &model, END_MARK]),
            remedy: format!(
                "install spaCy with: micromamba create -y -p DIR -c conda-forge spacy click; then run DIR/bin/python -m spacy download {model}, and set {PYTHON_VARIABLE}=DIR/bin/python"
            ),
            spacy_model: Some(model),
        })
    }

    fn frog(settings: &AnnotateSettings, texts: Option<&str>) -> Result<Self> {
        settings.check_language("Frog", Some(language::code("dutch")?), texts)?;
        // The letters are Frog's modules: phrases, parser, names, morphology and chunker.
        let skip = if settings.chunks { "--skip=mpna" } else { "--skip=mpnac" };
        Ok(Self {
            name: FROG,
            executable: FROG.into(),
            arguments: owned(&[skip]),
            remedy: "install Frog with: apt-get install frog frogdata ucto uctodata".into(),
            spacy_model: None,
        })
    }

    fn shell(command: &str) -> Self {
        let remedy = "--tagger takes spacy, frog, or a command that tags its standard input (see docs/taggers.md)";
        Self {
            name: "command",
            executable: "sh".into(),
            arguments: owned(&["-c", command]),
            remedy: remedy.into(),
            spacy_model: None,
        }
    }

    pub fn command(&self, scratch: &Path) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        // There is a worker for each thread already.
        command.env("OMP_NUM_THREADS", "1").env("OPENBLAS_NUM_THREADS", "1");
        // Frog writes and deletes debug files where it runs.
        if self.name == FROG {
            command.current_dir(scratch);
        }
        command
    }
}

/// The one that is used unless the settings name another. `None` where spaCy has none.
pub fn usual_spacy_model(language: &str) -> Option<String> {
    let family = match language {
        "en" | "zh" => return Some(format!("{language}_core_web_md")),
        "no" => "nb",
        "hrv" => "hr",
        "jpn" => "ja",
        "kor" => "ko",
        "lit" => "lt",
        "mkd" => "mk",
        "pol" => "pl",
        "ukr" => "uk",
        "ca" | "da" | "de" | "el" | "es" | "fi" | "fr" | "it" | "nl" | "pt" | "ro" | "ru"
        | "sl" | "sv" => language,
        _ => return None,
    };
    Some(format!("{family}_core_news_md"))
}

fn owned(arguments: &[&str]) -> Vec<String> {
    arguments.iter().map(|&argument| argument.to_owned()).collect()
}
