//! What keeps the server's memory and its waits bounded. docs/serving.md lists them.

use std::time::Duration;

/// A batch of 32 long rulings has about 4 MB.
pub const BODY_BYTES: usize = 16 << 20;
/// Every connection may hold a body of this size. A larger one waits for a place.
pub const SMALL_BODY_BYTES: usize = 256 << 10;
pub const LARGE_BODIES: usize = 16;
/// The request line and the headers.
pub const HEAD_BYTES: usize = 64 << 10;
/// Half of the files that a process may usually have open. More wait in the system's queue.
pub const CONNECTIONS: usize = 512;
pub const WAITING_CONNECTIONS: u32 = 1024;
/// A client that neither sends nor reads for this long is dropped.
pub const SILENCE: Duration = Duration::from_secs(10);
pub const BODY_TIME: Duration = Duration::from_secs(60);
/// Fixed by Annif's specification.
pub const BATCH_DOCUMENTS: usize = 32;
/// For one document. Annif's back ends stop at 100.
pub const RESULTS: usize = 1000;
