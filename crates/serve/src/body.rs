//! Reading a request's body, within the limits on size and time.

use std::sync::Arc;

use http_body_util::BodyExt;
use hyper::StatusCode;
use hyper::body::{Body, Incoming};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout, timeout_at};

use crate::limits;
use crate::problem::Problem;

#[derive(Default)]
pub(crate) struct HeldBody {
    pub bytes: Vec<u8>,
    /// A large body keeps its place until it is answered.
    place: Option<OwnedSemaphorePermit>,
}

/// `places` are those for large bodies. A size that is only announced takes none.
pub(crate) async fn read(mut body: Incoming, places: Arc<Semaphore>) -> Result<HeldBody, Problem> {
    if body.size_hint().lower() > limits::BODY_BYTES as u64 {
        return Err(refuse_as_too_large(body));
    }
    let mut held = HeldBody::default();
    let mut deadline = Instant::now() + limits::BODY_TIME;
    loop {
        let next = timeout_at(deadline.min(Instant::now() + limits::SILENCE), body.frame()).await;
        let Some(frame) = next.map_err(|_| too_slow())? else { return Ok(held) };
        let Ok(data) = frame.map_err(Problem::bad_request)?.into_data() else { continue };
        let size = held.bytes.len() + data.len();
        if size > limits::BODY_BYTES {
            return Err(refuse_as_too_large(body));
        }
        if size > limits::SMALL_BODY_BYTES && held.place.is_none() {
            held.place = places.clone().acquire_owned().await.ok();
            // The wait was not the client's fault.
            deadline = Instant::now() + limits::BODY_TIME;
        }
        held.bytes.extend_from_slice(&data);
    }
}

fn too_slow() -> Problem {
    let detail = format!(
        "the body must come within {} s, with no pause of {} s",
        limits::BODY_TIME.as_secs(),
        limits::SILENCE.as_secs()
    );
    Problem::new(StatusCode::REQUEST_TIMEOUT, detail)
}

/// Most clients read no reply until they have sent all, so the rest is taken and thrown away.
fn refuse_as_too_large(mut body: Incoming) -> Problem {
    let discard = async move { while let Some(Ok(_)) = body.frame().await {} };
    tokio::spawn(timeout(limits::SILENCE, discard));
    let detail = format!("the body is over the limit of {} MiB", limits::BODY_BYTES >> 20);
    Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail)
}
