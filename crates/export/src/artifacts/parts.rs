//! Text that is made on all threads and written in order.

use std::io::Write;

use lexcat_artifact::map_in_order;

use crate::error::{Error, Result};

pub(crate) fn write_parts<P: Send>(
    parts: impl IntoIterator<Item = P> + Send,
    text_of: impl Fn(P) -> Result<Vec<u8>> + Sync,
    out: &mut dyn Write,
) -> Result<()> {
    map_in_order(parts, text_of, |text| out.write_all(&text).map_err(Error::Write))
}
