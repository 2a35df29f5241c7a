//! Telling the user why nothing was accepted of some documents.

use std::collections::BTreeSet;

use lexcat_corpus::Record;
use lexcat_model::HeldBack;

const NAMED_SOURCES: usize = 10;

#[derive(Default)]
pub(crate) struct HeldBackDocuments {
    too_long: usize,
    /// These escape the bars of the sources.
    pub without_source: usize,
    of_sources: usize,
    sources: BTreeSet<String>,
}

impl HeldBackDocuments {
    pub fn count(&mut self, record: &Record, reason: HeldBack) {
        match reason {
            HeldBack::Length => self.too_long += 1,
            HeldBack::Source => {
                self.of_sources += 1;
                self.sources.extend(record.group().map(str::to_owned));
            }
        }
    }

    pub fn add(&mut self, other: Self) {
        self.too_long += other.too_long;
        self.without_source += other.without_source;
        self.of_sources += other.of_sources;
        self.sources.extend(other.sources);
    }

    pub fn warn(&self) {
        let Self { too_long, without_source, of_sources, sources } = self;
        if *without_source > 0 {
            log::info!(
                "{without_source} documents do not name their source, such as their court, so the precision is promised only for a mix of sources like that of the training documents"
            );
        }
        if *of_sources > 0 {
            let names: Vec<&str> = sources.iter().take(NAMED_SOURCES).map(String::as_str).collect();
            let more = if sources.len() > NAMED_SOURCES { ", …" } else { "" };
            log::warn!(
                "{of_sources} documents go to review whole, as training did not show that the precision holds in their source ({}{more}); add labelled documents from there",
                names.join(", ")
            );
        }
        if *too_long > 0 {
            log::warn!(
                "{too_long} documents go to review whole, as they are longer than the training texts; train on documents of which over 1% are as long"
            );
        }
    }
}
