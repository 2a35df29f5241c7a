//! What a tagger was given and has printed, and the limits at which it is stopped.
//! docs/taggers.md lists them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::END_MARK;

/// What a tagger may print for one document. The wordiest formats take a hundred bytes for a
/// punctuation mark, and real texts need about twenty for each byte.
const OUTPUT_FOR_EACH_BYTE: usize = 200;
const OUTPUT_FOR_ANY_TEXT: usize = 8 << 20;
/// A tagger that keeps printing gets this many timeouts for a document, and one more for each
/// such stretch of its text.
const TIMEOUTS_FOR_ANY_TEXT: u64 = 2;
const TEXT_BYTES_FOR_A_TIMEOUT: usize = 50_000;
/// How long a tagger may take to end after its last document.
const TIME_TO_END: Duration = Duration::from_secs(5);
/// How much of the end of standard error is kept, and how much of its last line is quoted.
const KEPT_MESSAGE_BYTES: usize = 8192;
const QUOTED_CHARACTERS: usize = 300;

pub struct Request {
    pub id: String,
    pub digest: u128,
    pub text: String,
}

pub struct Watch {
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

    /// Where the tagger is, for a message.
    pub fn place(&self) -> String {
        match self.pending.front() {
            Some(request) => format!("at document {}", request.id),
            None => "after its last document".to_owned(),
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
    pub fn breach(&self) -> Option<String> {
        self.too_much_output().or_else(|| self.too_much_time())
    }

    fn too_much_output(&self) -> Option<String> {
        let text_bytes = self.pending.front().map_or(0, |request| request.text.len());
        // A tagger that works in batches may report on all that it holds before it prints any.
        let streams = [
            ("output", self.output_bytes, text_bytes),
            ("error", self.message_bytes, self.pending_bytes),
        ];
        let (stream, ..) = streams.into_iter().find(|(_, printed, given)| {
            *printed > OUTPUT_FOR_ANY_TEXT + OUTPUT_FOR_EACH_BYTE * given
        })?;
        Some(format!(
            "the tagger was stopped {}: its standard {stream} passed the limit of {} MiB plus {OUTPUT_FOR_EACH_BYTE} times the text's size; check that it prints each word once, passes on the word {END_MARK}, and ends when its input does",
            self.place(),
            OUTPUT_FOR_ANY_TEXT >> 20
        ))
    }

    fn too_much_time(&self) -> Option<String> {
        let text_bytes = self.pending.front()?.text.len();
        let timeouts = TIMEOUTS_FOR_ANY_TEXT + (text_bytes / TEXT_BYTES_FOR_A_TIMEOUT) as u64;
        let seconds_for_document = self.timeout_seconds.saturating_mul(timeouts);
        let silent_since = self.last_output.unwrap_or(self.document_began).max(self.document_began);
        let fault = if silent_since.elapsed().as_secs() >= self.timeout_seconds {
            format!("printed nothing for {} s", self.timeout_seconds)
        } else if self.document_began.elapsed().as_secs() >= seconds_for_document {
            format!("passed the limit of {seconds_for_document} s for one text")
        } else {
            return None;
        };
        Some(format!(
            "the tagger {fault} {} and was stopped; if it is merely slow, raise annotate.timeout_seconds",
            self.place()
        ))
    }
}
