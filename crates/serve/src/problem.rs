//! Replies, and the errors among them, which are problem details (RFC 9457).

use std::fmt::Display;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;

pub(crate) type Reply = Response<Full<Bytes>>;

pub(crate) struct Problem {
    status: StatusCode,
    detail: String,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl Display) -> Self {
        Self { status, detail: detail.to_string() }
    }

    pub fn bad_request(detail: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, detail)
    }

    pub fn into_reply(self) -> Reply {
        let body = serde_json::json!({
            "type": "about:blank",
            "title": self.status.canonical_reason(),
            "status": self.status.as_u16(),
            "detail": self.detail,
        });
        reply(self.status, "application/problem+json", &body)
    }
}

pub(crate) fn success(body: &impl Serialize) -> Reply {
    reply(StatusCode::OK, "application/json", body)
}

fn reply(status: StatusCode, media_type: &'static str, body: &impl Serialize) -> Reply {
    let bytes = serde_json::to_vec(body).expect("maps have string keys");
    let mut reply = Response::new(Full::from(bytes));
    *reply.status_mut() = status;
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    reply
}
