//! Opening Parquet within limits. The library follows a schema by recursion, however deep it is.

use std::thread;

use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::schema::types::Type;

use crate::limits;
use crate::read::contained::contained;
use crate::refusal::{Refusal, SetAsideReason};

/// Room for a schema in which every field lies inside the one before. Only what is used is taken.
const STACK_BYTES: usize = limits::PARQUET_FIELDS * (16 << 10);
/// The footer's length, and the signature again.
const TAIL_BYTES: u64 = 8;
/// In Thrift's compact protocol the footer begins with its version and then the list of fields.
const VERSION_MARK: u8 = 0x15;
const LIST_MARK: u8 = 0x19;
const LONG_LIST: u8 = 0xfc;

pub(super) fn open<R: ChunkReader + 'static>(bytes: R) -> Result<SerializedFileReader<R>, Refusal> {
    let fields = stated_fields(&bytes)
        .ok_or_else(|| Refusal::corrupt("the Parquet file is cut off or damaged; get it again"))?;
    if fields > limits::PARQUET_FIELDS {
        let detail = format!("it has more fields than the limit of {}", limits::PARQUET_FIELDS);
        return Err(Refusal::new(SetAsideReason::OverLimit, detail));
    }
    let open = || {
        let reader = SerializedFileReader::new(bytes).map_err(damaged)?;
        let is_too_deep = depth(reader.metadata().file_metadata().schema()) > limits::NESTING;
        if is_too_deep { Err(Refusal::too_deep()) } else { Ok(reader) }
    };
    let opener = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| contained(open).flatten());
    opener.map_err(Refusal::corrupt)?.join().expect("its panics are contained")
}

fn stated_fields(bytes: &impl ChunkReader) -> Option<usize> {
    let tail = bytes.len().checked_sub(TAIL_BYTES)?;
    let length = u32::from_le_bytes(*bytes.get_bytes(tail, 4).ok()?.first_chunk()?);
    let start = bytes.get_bytes(tail.checked_sub(length.into())?, TAIL_BYTES as usize).ok()?;
    match start[..] {
        // Seven bits a byte. A third byte makes it far too many.
        [VERSION_MARK, _, LIST_MARK, LONG_LIST, low @ ..0x80, ..] => Some(low.into()),
        [VERSION_MARK, _, LIST_MARK, LONG_LIST, low, high, ..] => {
            Some(usize::from(high) << 7 | usize::from(low & 0x7f))
        }
        [VERSION_MARK, _, LIST_MARK, short_list, ..] => Some(usize::from(short_list >> 4)),
        _ => None,
    }
}

fn depth(field: &Type) -> usize {
    let inner = if field.is_group() { field.get_fields() } else { &[] };
    1 + inner.iter().map(|it| depth(it)).max().unwrap_or(0)
}

pub(super) fn damaged(error: ParquetError) -> Refusal {
    Refusal::corrupt(format!(
        "from here on it cannot be read ({error}); get it again, or save it with snappy or zstd"
    ))
}
