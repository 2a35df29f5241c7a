//! What every parser needs to know.

use encoding_rs::Encoding;

use super::census::Census;
use super::fields::names::Fields;
use crate::settings::IngestSettings;

pub(super) struct Rules<'a> {
    pub settings: &'a IngestSettings,
    pub fields: Fields,
    /// A review queue has the usual names, whatever the user's own files have.
    pub queue_fields: &'a Fields,
    pub census: &'a Census,
    /// The one that the user named.
    pub encoding: Option<&'static Encoding>,
    /// The files are only looked over, and ingest will tell the user about them.
    pub is_quiet: bool,
}
