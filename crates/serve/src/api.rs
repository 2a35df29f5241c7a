//! The operations of Annif's API, by their paths.

use hyper::header::{ALLOW, CONTENT_ENCODING, CONTENT_TYPE, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, StatusCode};
use jiff::Timestamp;
use percent_encoding::percent_decode_str;
use serde::Serialize;
use serde_json::{Value, json};

use crate::problem::{Problem, Reply, success};
use crate::project::Project;
use crate::request::{AskedDocument, Form};
use crate::suggester::{Subject, Suggester};

const FORM: &str = "application/x-www-form-urlencoded";
const JSON: &str = "application/json";

enum Operation<'a> {
    ShowInfo,
    ListVocabularies,
    ListProjects,
    ShowProject(&'a Project),
    Suggest(&'a Project),
    SuggestBatch(&'a Project),
    Learn(&'a Project),
    DetectLanguage,
}

#[derive(Serialize)]
struct Suggestions<'a> {
    results: Vec<Subject<'a>>,
}

#[derive(Serialize)]
struct SuggestionsInBatch<'a> {
    document_id: Option<String>,
    results: Vec<Subject<'a>>,
}

pub(crate) fn answer(projects: &[Project], head: &Parts, body: &[u8]) -> Reply {
    let reply = Operation::at(head.uri.path(), projects).and_then(|operation| {
        if operation.allows(&head.method) {
            operation.run(projects, head, body)
        } else {
            Ok(operation.wrong_method())
        }
    });
    reply.unwrap_or_else(Problem::into_reply)
}

impl<'a> Operation<'a> {
    fn at(path: &str, projects: &'a [Project]) -> Result<Self, Problem> {
        let project = |id: &str| {
            let id = percent_decode_str(id).decode_utf8_lossy();
            let not_found =
                || Problem::new(StatusCode::NOT_FOUND, format!("Project '{id}' not found"));
            projects.iter().find(|project| project.id == id).ok_or_else(not_found)
        };
        let steps: Vec<&str> = path.split('/').filter(|step| !step.is_empty()).collect();
        Ok(match steps[..] {
            ["v1"] => Self::ShowInfo,
            ["v1", "vocabs"] => Self::ListVocabularies,
            ["v1", "projects"] => Self::ListProjects,
            ["v1", "projects", id] => Self::ShowProject(project(id)?),
            ["v1", "projects", id, "suggest"] => Self::Suggest(project(id)?),
            ["v1", "projects", id, "suggest-batch"] => Self::SuggestBatch(project(id)?),
            ["v1", "projects", id, "learn"] => Self::Learn(project(id)?),
            ["v1", "detect-language"] => Self::DetectLanguage,
            _ => {
                let detail = "there is no such operation; /v1/projects lists the projects";
                return Err(Problem::new(StatusCode::NOT_FOUND, detail));
            }
        })
    }

    fn methods(&self) -> &'static str {
        match self {
            Self::ShowInfo | Self::ListVocabularies | Self::ListProjects | Self::ShowProject(_) => {
                "GET, HEAD"
            }
            _ => "POST",
        }
    }

    fn allows(&self, method: &Method) -> bool {
        self.methods().split(", ").any(|allowed| method == allowed)
    }

    fn wrong_method(&self) -> Reply {
        let detail = format!("this operation takes {}", self.methods());
        let mut reply = Problem::new(StatusCode::METHOD_NOT_ALLOWED, detail).into_reply();
        reply.headers_mut().insert(ALLOW, HeaderValue::from_static(self.methods()));
        reply
    }

    fn run(self, projects: &[Project], head: &Parts, body: &[u8]) -> Result<Reply, Problem> {
        Ok(match self {
            Self::ShowInfo => success(&json!({
                "title": "Annif REST API, served by lexcat",
                "version": env!("CARGO_PKG_VERSION"),
            })),
            Self::ListVocabularies => {
                let all = projects.iter().map(|it| vocabulary_of(&it.id, &it.suggester()));
                success(&json!({ "vocabs": Value::from_iter(all) }))
            }
            Self::ListProjects => {
                success(&json!({ "projects": Value::from_iter(projects.iter().map(description)) }))
            }
            Self::ShowProject(project) => success(&description(project)),
            Self::Suggest(project) => suggest(&project.suggester(), head, body)?,
            Self::SuggestBatch(project) => suggest_batch(&project.suggester(), head, body)?,
            Self::Learn(project) => {
                let detail = format!("Project '{}' learns through make, not the API", project.id);
                return Err(Problem::new(StatusCode::FORBIDDEN, detail));
            }
            Self::DetectLanguage => {
                return Err(Problem::bad_request("this server does not detect languages"));
            }
        })
    }
}

fn suggest(suggester: &Suggester, head: &Parts, form: &[u8]) -> Result<Reply, Problem> {
    ensure_media_type(head, FORM)?;
    let form = Form::parse(form)?;
    let wishes = form.wishes()?;
    suggester.ensure_language(&wishes)?;
    let results = suggester.suggest(form.into_document()?, &wishes)?;
    Ok(success(&Suggestions { results }))
}

fn suggest_batch(suggester: &Suggester, head: &Parts, json: &[u8]) -> Result<Reply, Problem> {
    ensure_media_type(head, JSON)?;
    let wishes = Form::parse(head.uri.query().unwrap_or_default().as_bytes())?.wishes()?;
    suggester.ensure_language(&wishes)?;
    let mut batch = Vec::new();
    for document in AskedDocument::of_batch(json)? {
        let document_id = document.document_id.clone();
        let results = suggester.suggest(document, &wishes)?;
        batch.push(SuggestionsInBatch { document_id, results });
    }
    Ok(success(&batch))
}

fn ensure_media_type(head: &Parts, wanted: &str) -> Result<(), Problem> {
    if head.headers.get(CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity") {
        return Err(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send the body uncompressed"));
    }
    let Some(given) = head.headers.get(CONTENT_TYPE) else { return Ok(()) };
    let without_charset = given.as_bytes().split(|&byte| byte == b';').next().unwrap_or_default();
    if without_charset.trim_ascii().eq_ignore_ascii_case(wanted.as_bytes()) {
        return Ok(());
    }
    let detail = format!("the Content-Type must be {wanted}");
    Err(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, detail))
}

fn description(project: &Project) -> Value {
    let suggester = project.suggester();
    let modified = suggester.modified.and_then(|time| Timestamp::try_from(time).ok());
    json!({
        "project_id": project.id,
        "name": project.id,
        "language": suggester.language_of_texts(),
        "backend": { "backend_id": "lexcat" },
        "vocab": vocabulary_of(&project.id, &suggester),
        "vocab_language": suggester.language_of_labels(),
        "is_trained": true,
        // Some clients take no more than six decimals.
        "modification_time": modified.map(|time| format!("{time:.6}")),
    })
}

/// Each model carries its own, so it has the project's id.
fn vocabulary_of(id: &str, suggester: &Suggester) -> Value {
    json!({
        "vocab_id": id,
        "languages": suggester.languages,
        "size": suggester.model().labels.len(),
        "loaded": true,
    })
}
