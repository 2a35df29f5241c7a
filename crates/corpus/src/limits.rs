//! Limits on input, all far above real use. docs/formats.md lists them.

/// One document, table row or JSON record. The longest real acts have 3 MB.
pub const DOCUMENT_BYTES: usize = 64 << 20;
/// Elements within elements.
pub const NESTING: usize = 256;
/// The columns of a Parquet file, with the fields inside them.
pub const PARQUET_FIELDS: usize = 10_000;
/// Archives within archives. The Rechtspraak bulk download has two levels.
pub const ARCHIVE_NESTING: usize = 4;
/// A zip inside a zip is held in memory.
pub const INNER_ZIP_BYTES: usize = 512 << 20;
/// Legal text unpacks to about ten times its size.
pub const EXPANSION: u64 = 250;
/// A vocabulary's text, which is held whole.
pub const VOCABULARY_BYTES: u64 = 1 << 30;
/// What an entity in RDF/XML stands for, which is a namespace.
pub const ENTITY_BYTES: usize = 256;

/// The bytes that a compressed file may still unpack to.
#[derive(Clone, Copy)]
pub(crate) struct Allowance(u64);

/// It has been used up.
pub(crate) struct Overdrawn;

impl Allowance {
    pub fn for_packed(bytes: u64) -> Self {
        Self(bytes.saturating_mul(EXPANSION).saturating_add(DOCUMENT_BYTES as u64))
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Overdrawn> {
        self.0 = self.0.checked_sub(bytes).ok_or(Overdrawn)?;
        Ok(())
    }
}

pub(crate) fn expands_too_far() -> String {
    format!(
        "it unpacks to over the limit of {EXPANSION} times its size; if you trust it, unpack it first"
    )
}
