//! A table with its title.

use lexcat_evaluation::report::Table;

pub(crate) struct TitledTable {
    pub title: &'static str,
    pub table: Table,
}

impl TitledTable {
    pub fn new(title: &'static str, table: Table) -> Self {
        Self { title, table }
    }

    /// The title as a key in JSON.
    pub fn key(&self) -> String {
        self.title.to_lowercase().replace(' ', "_")
    }
}
