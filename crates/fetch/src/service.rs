//! Polite requests: one at a time, spaced, and retried with growing pauses.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lexcat_corpus::limits;
use ureq::Body;
use ureq::http::Response;
use ureq::tls::TlsConfig;

use crate::error::{Error, Result};

/// With the usual pause, the waits between these add up to two minutes.
const ATTEMPTS: u32 = 8;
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
    pause: Duration,
    next_request: Instant,
}

/// How a request went, if the service did not refuse it.
enum Attempt {
    Found(Vec<u8>),
    NotFound,
    /// Worth another try, after at least the wait that the service asked for.
    Failed {
        failure: String,
        asked_wait: Duration,
    },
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
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT))
            .user_agent(concat!("lexcat/", env!("CARGO_PKG_VERSION")));
        let address = address.trim_end_matches('/').to_owned();
        Self { agent: config.build().into(), address, pause, next_request: Instant::now() }
    }

    /// The body, or `None` if the service has nothing at that address.
    pub(crate) fn get(&mut self, path: &str, parameters: &[Parameter]) -> Result<Option<Vec<u8>>> {
        let url = format!("{}{path}", self.address);
        let mut attempts = 0;
        let mut backoff = self.pause * PAUSES_BEFORE_RETRY;
        loop {
            self.wait_for_turn();
            attempts += 1;
            let (failure, asked_wait) = match self.attempt(&url, parameters)? {
                Attempt::Found(body) => return Ok(Some(body)),
                Attempt::NotFound => return Ok(None),
                Attempt::Failed { failure, asked_wait } => (failure, asked_wait),
            };
            let wait = backoff.max(asked_wait).min(LONGEST_WAIT);
            self.next_request = Instant::now() + wait;
            if attempts == ATTEMPTS {
                return Err(Error::Unavailable { url, attempts, failure });
            }
            log::info!("{url}: {failure}; trying again in {:.1} s", wait.as_secs_f32());
            backoff *= 2;
        }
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
            Err(error) => {
                Ok(Attempt::Failed { failure: error.to_string(), asked_wait: Duration::ZERO })
            }
        }
    }
}

fn judge(url: &str, mut response: Response<Body>) -> Result<Attempt> {
    let asked_wait = retry_after(&response).unwrap_or_default();
    let reader = response.body_mut().with_config().limit(limits::DOCUMENT_BYTES as u64);
    let body = match reader.read_to_vec() {
        Ok(body) => body,
        Err(error) => return Ok(Attempt::Failed { failure: error.to_string(), asked_wait }),
    };
    let status = response.status().as_u16();
    match status {
        200 => Ok(Attempt::Found(body)),
        404 | 410 => Ok(Attempt::NotFound),
        429 | 500.. => Ok(Attempt::Failed { failure: format!("status {status}"), asked_wait }),
        _ => {
            let text = String::from_utf8_lossy(&body);
            let explanation = text.chars().take(EXPLANATION_CHARACTERS).collect();
            Err(Error::Refused { url: url.to_owned(), status, explanation })
        }
    }
}

fn retry_after(response: &Response<Body>) -> Option<Duration> {
    let seconds = response.headers().get("retry-after")?.to_str().ok()?;
    seconds.parse().ok().map(Duration::from_secs)
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::net::TcpListener;

    use super::*;

    /// The client brings its own cryptography, which the tests over plain HTTP never reach.
    #[test]
    fn an_https_address_starts_a_handshake() {
        const HANDSHAKE_RECORD: u8 = 22;
        if ureq::Proxy::try_from_env().is_some() {
            eprintln!("skipped: a proxy would take the request");
            return;
        }
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("https://{}", listener.local_addr().unwrap());
        let server = std::thread::spawn(move || {
            let (mut connection, _) = listener.accept().unwrap();
            let mut first_byte = [0];
            connection.read_exact(&mut first_byte).unwrap();
            first_byte
        });
        let attempt = Service::new(&address, Duration::ZERO).attempt(&address, &[]);
        assert!(matches!(attempt, Ok(Attempt::Failed { .. })));
        assert_eq!(server.join().unwrap(), [HANDSHAKE_RECORD]);
    }
}
