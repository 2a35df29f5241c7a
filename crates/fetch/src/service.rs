//! Polite requests: one at a time, spaced, and retried with growing pauses.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use lexcat_corpus::limits;
use ureq::Body;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};

use crate::error::{Error, Result};

/// With the usual pause, the waits between these add up to two minutes.
const ATTEMPTS: u32 = 8;
/// Each refusal for going too fast doubles the pause, within these bounds.
const SLOWED_PAUSES: RangeInclusive<Duration> = Duration::from_millis(2)..=Duration::from_secs(5);
/// Each success then takes this share of it off again.
const RECOVERY: f64 = 0.02;
/// The first retry waits this many pauses.
const PAUSES_BEFORE_RETRY: u32 = 10;
/// Whatever the service asks for, so that a run ends.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// For one request, with time for a large ruling on a slow line.
const TIMEOUT: Duration = Duration::from_secs(120);
/// The start of a refusal says why; the rest may be a whole web page.
const EXPLANATION_CHARACTERS: usize = 300;

/// A key and a value in a request's query string.
pub(crate) type Parameter = (&'static str, String);

/// A client of the open-data service.
pub struct Service {
    agent: ureq::Agent,
    address: String,
    least_pause: Duration,
    pause: Duration,
    next_request: Instant,
}

/// How a request went, if the service did not refuse it.
enum Attempt {
    Found(Vec<u8>),
    NotFound,
    Failed(Failure),
}

/// Worth another try.
#[derive(Default)]
struct Failure {
    cause: String,
    asked_wait: Duration,
    is_for_speed: bool,
}

impl Service {
    pub const ADDRESS: &str = "https://data.rechtspraak.nl";

    /// `pause` separates requests. The first retry waits ten times as long, and each later one
    /// twice as long as the one before.
    pub fn new(address: &str, pause: Duration) -> Self {
        #[allow(
            deprecated,
            reason = "ring builds in seconds, and public rulings need no post-quantum secrecy"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        // A court's proxy shows a certificate that only the court's own machines trust.
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(provider)
            .root_certs(RootCerts::PlatformVerifier);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT))
            .user_agent(concat!("lexcat/", env!("CARGO_PKG_VERSION")));
        let address = address.trim_end_matches('/').to_owned();
        Self {
            agent: config.build().into(),
            address,
            least_pause: pause,
            pause,
            next_request: Instant::now(),
        }
    }

    /// The body, or `None` if the service has nothing at that address.
    pub(crate) fn get(&mut self, path: &str, parameters: &[Parameter]) -> Result<Option<Vec<u8>>> {
        self.get_within(ATTEMPTS, path, parameters)
    }

    /// Gives up after fewer attempts, or twice as many if the service asks for a slower pace.
    pub(crate) fn get_within(
        &mut self,
        most_attempts: u32,
        path: &str,
        parameters: &[Parameter],
    ) -> Result<Option<Vec<u8>>> {
        let url = format!("{}{path}", self.address);
        let mut attempts = 0;
        let mut backoff = self.least_pause * PAUSES_BEFORE_RETRY;
        let pause_before = self.pause;
        loop {
            self.wait_for_turn();
            attempts += 1;
            let failure = match self.attempt(&url, parameters)? {
                Attempt::Found(body) => {
                    self.pause = self.pause.mul_f64(1.0 - RECOVERY).max(self.least_pause);
                    return Ok(Some(body));
                }
                Attempt::NotFound => return Ok(None),
                Attempt::Failed(failure) => failure,
            };
            let allowed = if failure.is_for_speed { 2 * most_attempts } else { most_attempts };
            if attempts >= allowed.min(ATTEMPTS) {
                // Going slower did not help.
                self.pause = pause_before;
                return Err(Error::Unavailable { url, attempts, failure: failure.cause });
            }
            if failure.is_for_speed {
                self.slow_down();
            }
            let wait = backoff.max(self.pause).max(failure.asked_wait).min(LONGEST_WAIT);
            self.next_request = Instant::now() + wait;
            let ruling = parameters.iter().find(|(key, _)| *key == "id");
            let what = ruling.map_or(&url, |(_, ecli)| ecli);
            log::info!("{what}: {}; trying again in {:.1} s", failure.cause, wait.as_secs_f32());
            backoff *= 2;
        }
    }

    fn slow_down(&mut self) {
        let doubled = (self.pause * 2).clamp(*SLOWED_PAUSES.start(), *SLOWED_PAUSES.end());
        self.pause = self.pause.max(doubled);
    }

    fn wait_for_turn(&mut self) {
        std::thread::sleep(self.next_request.saturating_duration_since(Instant::now()));
        self.next_request = Instant::now() + self.pause;
    }

    fn attempt(&self, url: &str, parameters: &[Parameter]) -> Result<Attempt> {
        let request = self.agent.get(url).query_pairs(parameters.iter().cloned());
        match request.call() {
            Ok(response) => judge(url, response),
            Err(error @ (ureq::Error::BadUri(_) | ureq::Error::Http(_))) => {
                Err(Error::BadAddress { url: url.to_owned(), fault: error.to_string() })
            }
            Err(error) if is_of_certificates(&error) => {
                Err(Error::Untrusted { url: url.to_owned(), fault: error.to_string() })
            }
            Err(error) => {
                Ok(Attempt::Failed(Failure { cause: error.to_string(), ..Failure::default() }))
            }
        }
    }
}

/// Trying again would not help. The system may also have no certificates at all.
fn is_of_certificates(error: &ureq::Error) -> bool {
    match error {
        ureq::Error::Rustls(_) => true,
        ureq::Error::Io(error) => {
            let cause = error.get_ref().and_then(|cause| cause.downcast_ref());
            matches!(cause, Some(rustls::Error::InvalidCertificate(_)))
        }
        _ => false,
    }
}

fn judge(url: &str, mut response: Response<Body>) -> Result<Attempt> {
    let asked_wait = retry_after(&response).unwrap_or_default();
    let failed = |cause, is_for_speed| Attempt::Failed(Failure { cause, asked_wait, is_for_speed });
    let reader = response.body_mut().with_config().limit(limits::DOCUMENT_BYTES as u64);
    let body = match reader.read_to_vec() {
        Ok(body) => body,
        Err(error) => return Ok(failed(error.to_string(), false)),
    };
    let status = response.status().as_u16();
    match status {
        200 => Ok(Attempt::Found(body)),
        404 | 410 => Ok(Attempt::NotFound),
        // The service is open to all, and answers 403 to a client that goes too fast.
        403 | 429 => Ok(failed(format!("status {status}"), true)),
        408 | 500.. => Ok(failed(format!("status {status}"), false)),
        _ => {
            let text = String::from_utf8_lossy(&body);
            let explanation = text.chars().take(EXPLANATION_CHARACTERS).collect();
            Err(Error::Refused { url: url.to_owned(), status, explanation })
        }
    }
}

/// The header holds seconds or a date.
fn retry_after(response: &Response<Body>) -> Option<Duration> {
    let text = response.headers().get("retry-after")?.to_str().ok()?;
    if let Ok(seconds) = text.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let moment = DateTimeParser::new().parse_timestamp(text).ok()?;
    moment.duration_since(Timestamp::now()).try_into().ok()
}
