//! What a tagger was given and has printed, and whether it keeps to its limits.

use std::collections::VecDeque;
use std::time::Instant;

use super::error::{Breach, StoppedAt};
use super::limits::{TIME_TO_END, output_bytes_for, seconds_for};

/// How much of the end of standard error is kept, and how much of its last line is quoted.
const KEPT_MESSAGE_BYTES: usize = 8192;
const QUOTED_CHARACTERS: usize = 300;

pub(super) struct Request {
    pub id: String,
    pub digest: u128,
    pub text: String,
}

pub(super) struct Watch {
    timeout_seconds: u64,
    /// Given to the tagger and not yet returned, oldest first.
    pending: VecDeque<Request>,
    pending_bytes: usize,
    /// When the tagger was told that no more texts will come.
    input_ended: Option<Instant>,
    /// When the tagger could begin on the oldest pending document, and what it has printed since.
    document_began: Instant,
    output_bytes: usize,
    message_bytes: usize,
    last_output: Option<Instant>,
    last_messages: Vec<u8>,
}

impl Watch {
    pub fn new(timeout_seconds: u64) -> Self {
        Self {
            timeout_seconds,
            pending: VecDeque::new(),
            pending_bytes: 0,
            input_ended: None,
            document_began: Instant::now(),
            output_bytes: 0,
            message_bytes: 0,
            last_output: None,
            last_messages: Vec::new(),
        }
    }

    pub fn note_request(&mut self, request: Request) {
        if self.pending.is_empty() {
            self.document_began = Instant::now();
        }
        self.pending_bytes += request.text.len();
        self.pending.push_back(request);
    }

    pub fn note_end_of_input(&mut self) {
        self.input_ended = Some(Instant::now());
    }

    pub fn note_output(&mut self, bytes: usize) {
        if bytes > 0 {
            self.output_bytes += bytes;
            self.last_output = Some(Instant::now());
        }
    }

    /// Takes in what came on standard error.
    pub fn note_messages(&mut self, bytes: &[u8]) {
        self.message_bytes += bytes.len();
        self.last_messages.extend_from_slice(bytes);
        let excess = self.last_messages.len().saturating_sub(KEPT_MESSAGE_BYTES);
        self.last_messages.drain(..excess);
    }

    /// The request that the tagger has just answered, unless it had none.
    pub fn finish_document(&mut self) -> Option<Request> {
        let request = self.pending.pop_front()?;
        self.pending_bytes -= request.text.len();
        self.document_began = Instant::now();
        self.output_bytes = 0;
        self.message_bytes = 0;
        Some(request)
    }

    pub fn has_printed(&self) -> bool {
        self.last_output.is_some()
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn place(&self) -> StoppedAt {
        match self.pending.front() {
            Some(request) => StoppedAt::Document { id: request.id.clone() },
            None => StoppedAt::End,
        }
    }

    /// The last line on standard error.
    pub fn last_words(&self) -> String {
        let messages = String::from_utf8_lossy(&self.last_messages);
        let line = messages.trim_end().lines().next_back().unwrap_or_default();
        line.chars().take(QUOTED_CHARACTERS).collect()
    }

    /// Whether the tagger has done all its work, and has had the time to end by itself.
    pub fn is_lingering(&self) -> bool {
        let Some(input_ended) = self.input_ended else { return false };
        !self.has_pending() && input_ended.max(self.document_began).elapsed() >= TIME_TO_END
    }

    /// Why the tagger must be stopped, if it must.
    pub fn breach(&self) -> Option<Breach> {
        self.too_much_output().or_else(|| self.too_much_time())
    }

    fn too_much_output(&self) -> Option<Breach> {
        let text_bytes = self.pending.front().map_or(0, |request| request.text.len());
        if self.output_bytes > output_bytes_for(text_bytes) {
            return Some(Breach::TooMuchOutput { at: self.place(), stream: "output" });
        }
        // A tagger that works in batches may report on all that it holds before it prints any.
        if self.message_bytes > output_bytes_for(self.pending_bytes) {
            return Some(Breach::TooMuchOutput { at: self.place(), stream: "error" });
        }
        None
    }

    fn too_much_time(&self) -> Option<Breach> {
        let text_bytes = self.pending.front()?.text.len();
        let silent_since = self.last_output.unwrap_or(self.document_began).max(self.document_began);
        if silent_since.elapsed().as_secs() >= self.timeout_seconds {
            return Some(Breach::Silent { at: self.place(), seconds: self.timeout_seconds });
        }
        let seconds = seconds_for(text_bytes, self.timeout_seconds);
        if self.document_began.elapsed().as_secs() >= seconds {
            return Some(Breach::TooSlow { at: self.place(), seconds });
        }
        None
    }
}
