//! What a client asks for, checked as Annif's specification says.

use std::collections::BTreeMap;

use lexcat_corpus::spreadsheet::BYTE_ORDER_MARK;
use percent_encoding::percent_decode;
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

#[derive(Deserialize)]
pub(crate) struct AskedDocument {
    pub text: String,
    pub document_id: Option<String>,
    pub metadata: Option<BTreeMap<String, String>>,
}

/// The fields of a form or of a query string.
pub(crate) struct Form(BTreeMap<String, String>);

impl Form {
    /// Replacing bytes that are no UTF-8 would spoil every accented word in silence.
    pub fn parse(form: &[u8]) -> Result<Self, Problem> {
        let decoded = |part: &[u8]| {
            let spaced: Vec<u8> =
                part.iter().map(|&it| if it == b'+' { b' ' } else { it }).collect();
            let text = String::from_utf8(percent_decode(&spaced).collect());
            text.map_err(|_| Problem::bad_request("the form must be in UTF-8"))
        };
        let mut fields = BTreeMap::new();
        for field in form.split(|&byte| byte == b'&') {
            let mut parts = field.splitn(2, |&byte| byte == b'=');
            let name = decoded(parts.next().unwrap_or_default())?;
            fields.insert(name, decoded(parts.next().unwrap_or_default())?);
        }
        Ok(Self(fields))
    }

    pub fn wishes(&self) -> Result<Wishes, Problem> {
        let language = self.0.get("language").filter(|language| !language.is_empty());
        Ok(Wishes {
            limit: self.0.get("limit").map_or(Ok(USUAL_LIMIT), |text| limit(text))?,
            threshold: self.0.get("threshold").map_or(Ok(0.0), |text| threshold(text))?,
            language: language.map(|language| language.to_lowercase()),
        })
    }

    pub fn into_document(mut self) -> Result<AskedDocument, Problem> {
        let text = self.0.remove("text");
        let text = text.ok_or_else(|| Problem::bad_request("'text' is a required property"))?;
        let metadata =
            |(name, value): (String, _)| Some((name.strip_prefix("metadata_")?.into(), value));
        let metadata = self.0.into_iter().filter_map(metadata).collect();
        Ok(AskedDocument { text, document_id: None, metadata: Some(metadata) })
    }
}

fn limit(text: &str) -> Result<usize, Problem> {
    let limit = text.parse::<i32>().ok().and_then(|limit| usize::try_from(limit).ok());
    let limit = limit.ok_or_else(|| {
        Problem::bad_request("'limit' must be a whole number from 0 to 2147483647")
    })?;
    Ok(limit.min(limits::RESULTS))
}

fn threshold(text: &str) -> Result<f32, Problem> {
    let threshold = text.parse().ok().filter(|threshold| (0.0..=1.0).contains(threshold));
    threshold.ok_or_else(|| Problem::bad_request("'threshold' must be a number from 0 to 1"))
}

impl AskedDocument {
    pub fn of_batch(json: &[u8]) -> Result<Vec<Self>, Problem> {
        #[derive(Deserialize)]
        struct Batch {
            documents: Vec<AskedDocument>,
        }
        let json = json.trim_prefix(BYTE_ORDER_MARK.as_bytes());
        let Batch { documents } = serde_json::from_slice(json).map_err(|cause| {
            Problem::bad_request(format!("the body is not a batch of documents in JSON: {cause}"))
        })?;
        if documents.len() > limits::BATCH_DOCUMENTS {
            let detail = format!("too many items - 'documents' takes {}", limits::BATCH_DOCUMENTS);
            return Err(Problem::bad_request(detail));
        }
        Ok(documents)
    }
}
