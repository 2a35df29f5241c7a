//! What a client asks for, checked as Annif's specification says.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::limits;
use crate::problem::Problem;

const USUAL_LIMIT: usize = 10;

/// Which of a document's suggestions are wanted.
pub(crate) struct Wishes {
    pub limit: usize,
    pub threshold: f32,
    pub language: Option<String>,
}

#[derive(Default, Deserialize)]
pub(crate) struct AskedDocument {
    pub text: String,
    pub document_id: Option<String>,
    #[serde(default)]
    pub metadata: BTreeMap<String, String>,
}

impl Wishes {
    /// From a form or a query string, whose other fields are passed over.
    pub fn of_form(form: &[u8]) -> Result<Self, Problem> {
        let mut wishes = Self { limit: USUAL_LIMIT, threshold: 0.0, language: None };
        // A text is not decoded twice.
        let pairs = form.split(|&byte| byte == b'&').filter(|pair| !pair.starts_with(b"text="));
        for (name, value) in pairs.flat_map(form_urlencoded::parse) {
            match &*name {
                "limit" => wishes.limit = limit(&value)?,
                "threshold" => wishes.threshold = threshold(&value)?,
                "language" if !value.is_empty() => wishes.language = Some(value.into()),
                _ => {}
            }
        }
        Ok(wishes)
    }
}

fn limit(text: &str) -> Result<usize, Problem> {
    let limit = text.parse::<i32>().ok().and_then(|limit| usize::try_from(limit).ok());
    let limit =
        limit.ok_or_else(|| Problem::bad_request("'limit' must be a whole number from 0"))?;
    Ok(limit.min(limits::RESULTS))
}

fn threshold(text: &str) -> Result<f32, Problem> {
    let threshold = text.parse().ok().filter(|threshold| (0.0..=1.0).contains(threshold));
    threshold.ok_or_else(|| Problem::bad_request("'threshold' must be a number from 0 to 1"))
}

impl AskedDocument {
    pub fn of_form(form: &[u8]) -> Result<Self, Problem> {
        let mut text = None;
        let mut metadata = BTreeMap::new();
        for (name, value) in form_urlencoded::parse(form) {
            if name == "text" {
                text = Some(value.into_owned());
            } else if let Some(field) = name.strip_prefix("metadata_") {
                metadata.insert(field.to_owned(), value.into_owned());
            }
        }
        let text = text.ok_or_else(|| Problem::bad_request("'text' is a required property"))?;
        Ok(Self { text, document_id: None, metadata })
    }

    pub fn of_batch(json: &[u8]) -> Result<Vec<Self>, Problem> {
        #[derive(Deserialize)]
        struct Batch {
            documents: Vec<AskedDocument>,
        }
        let Batch { documents } = serde_json::from_slice(json).map_err(Problem::bad_request)?;
        if documents.len() > limits::BATCH_DOCUMENTS {
            let detail = format!("too many items - 'documents' takes {}", limits::BATCH_DOCUMENTS);
            return Err(Problem::bad_request(detail));
        }
        Ok(documents)
    }
}
