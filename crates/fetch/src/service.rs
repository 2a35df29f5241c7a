//! Polite requests: one at a time, spaced, and retried with growing pauses.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::limits;

const ATTEMPTS: u32 = 8;
const LONGEST_WAIT: Duration = Duration::from_secs(600);

pub struct Service {
    agent: ureq::Agent,
    address: String,
    pause: Duration,
    next_request: Instant,
}

impl Service {
    pub const ADDRESS: &str = "https://data.rechtspraak.nl";

    /// `pause` separates requests. The first retry waits ten times as long, and each later one
    /// twice as long as the one before.
    pub fn new(address: &str, pause: Duration) -> Self {
        // Fails only if a provider is installed already.
        #[allow(
            deprecated,
            reason = "ring builds in seconds, and public rulings need no post-quantum secrecy"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .timeout_global(Some(Duration::from_secs(120)))
            .user_agent(concat!("lexcat/", env!("CARGO_PKG_VERSION")));
        let address = address.trim_end_matches('/').to_owned();
        Self { agent: config.build().into(), address, pause, next_request: Instant::now() }
    }

    /// The body, or `None` if the service has nothing at that address.
    pub(super) fn get(
        &mut self,
        path: &str,
        parameters: &[(&str, String)],
    ) -> Result<Option<Vec<u8>>> {
        let url = format!("{}{path}", self.address);
        let mut failure = String::new();
        for attempt in 0..ATTEMPTS {
            std::thread::sleep(self.next_request.saturating_duration_since(Instant::now()));
            self.next_request = Instant::now() + self.pause;
            let mut wait = self.pause * 10 * 2u32.pow(attempt);
            let answer = self
                .agent
                .get(&url)
                .query_pairs(parameters.iter().map(|(key, value)| (key, value)))
                .call();
            let answer = answer.and_then(|mut response| {
                let asked = response
                    .headers()
                    .get("retry-after")
                    .and_then(|value| value.to_str().ok()?.parse().ok());
                wait = wait.max(Duration::from_secs(asked.unwrap_or(0)));
                let body = response
                    .body_mut()
                    .with_config()
                    .limit(limits::DOCUMENT_BYTES as u64)
                    .read_to_vec()?;
                Ok((response.status().as_u16(), body))
            });
            failure = match answer {
                Ok((200, body)) => return Ok(Some(body)),
                Ok((404 | 410, _)) => return Ok(None),
                Ok((status @ (429 | 500..), _)) => format!("status {status}"),
                Ok((status, body)) => {
                    let explanation: String =
                        String::from_utf8_lossy(&body).chars().take(300).collect();
                    bail!(
                        "{url} refused the request with status {status}: {explanation:?}; check the dates, law areas and courts"
                    );
                }
                Err(error @ (ureq::Error::BadUri(_) | ureq::Error::Http(_))) => {
                    bail!("{url}: {error}; check --service")
                }
                Err(error) => error.to_string(),
            };
            wait = wait.min(LONGEST_WAIT);
            if attempt + 1 < ATTEMPTS {
                log::info!("{url}: {failure}; trying again in {:.1} s", wait.as_secs_f32());
            }
            self.next_request = Instant::now() + wait;
        }
        bail!(
            "{url} failed {ATTEMPTS} times, last with {failure}; what was fetched is kept, so run the same command later"
        )
    }
}
