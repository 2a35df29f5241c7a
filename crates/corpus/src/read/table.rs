//! The header and the rows of any table, once they are cells.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use csv::ByteRecord;
use serde_json::Value;

use super::decode;
use super::fields::{Field, Fields, Gathered, Role};
use super::text::unix_lines;
use super::{Feed, JOB_BYTES, Rules, binary, queue};
use crate::record::Refusal;
use crate::{Outcome, Record, limits};

/// How far down a header may stand, below titles and notes.
pub const HEADER_ROWS: usize = 30;

pub struct Header {
    names: ByteRecord,
    pub columns: Vec<Option<Field>>,
    /// It heads a review queue, or one cut down to its ids and labels.
    is_corrections: bool,
}

impl Header {
    /// A row that names a column of texts, or heads corrections.
    fn of(row: &ByteRecord, rules: &Rules) -> Option<Self> {
        let usual = Self::by(row, rules.queue_fields);
        let own = Self::by(row, &rules.fields);
        // The user's own table may have a column "checked" too.
        let is_own = own.has_texts() && !own.is_queue() && !usual.has(Role::Predicted);
        if usual.is_queue() && !is_own {
            return Some(usual);
        }
        if own.has_texts() || own.is_corrections {
            return Some(own);
        }
        usual.is_corrections.then_some(usual)
    }

    fn by(row: &ByteRecord, fields: &Fields) -> Self {
        let field = |cell: &[u8]| {
            str::from_utf8(cell)
                .ok()
                .filter(|name| name.len() < 200)
                .and_then(|name| fields.find(name))
        };
        let columns = row.iter().map(field).collect();
        let mut header = Self { names: row.clone(), columns, is_corrections: false };
        let filled = row.iter().filter(|name| !name.trim_ascii().is_empty()).count();
        let is_bare = header.has(Role::Id) && header.has(Role::Labels) && filled == 2;
        header.is_corrections = is_bare || header.is_queue();
        header
    }

    fn has_texts(&self) -> bool {
        self.has(Role::Text) || self.has(Role::Summary)
    }

    /// A review queue, of which a reviewer may have removed columns.
    fn is_queue(&self) -> bool {
        let has_review_columns =
            self.has(Role::Checked) && (self.has(Role::Predicted) || !self.has_texts());
        self.has(Role::Digest) || (has_review_columns && self.has(Role::Labels))
    }

    /// Fails if a column that is needed is missing, and says what a queue's missing columns mean.
    fn check(&self, file: &str, rules: &Rules) -> Result<()> {
        let names = || self.names.iter().map(String::from_utf8_lossy);
        rules.census.note(names());
        let is_correcting = self.is_corrections && !rules.settings.for_prediction;
        let missing = match is_correcting {
            true => (!self.has(Role::Labels)).then_some("labels"),
            false => {
                let missing = rules.fields.named.iter().find(|(role, _)| !self.has(*role));
                missing.map(|(_, name)| name.as_str())
            }
        };
        if let Some(name) = missing {
            let columns = Vec::from_iter(names()).join(", ");
            bail!("{file} has no column '{name}'; its columns are {columns}");
        }
        if is_correcting && self.is_queue() {
            if !self.has(Role::Checked) {
                log::warn!("{file} has no column 'checked', so all its rows count as checked");
            } else if !self.has(Role::Predicted) {
                log::warn!(
                    "{file} has no column 'predicted', so a changed row is learned only if it is checked"
                );
            }
        }
        Ok(())
    }

    /// The first of the rows that name the most columns, with its number.
    pub fn among<'a>(
        rows: impl Iterator<Item = &'a ByteRecord>,
        rules: &Rules,
    ) -> Option<(usize, Self)> {
        let mut is_below_data = false;
        let headers = rows.enumerate().filter_map(|(at, row)| {
            // Further down, one known name is just a cell that happens to say "text".
            let header = Self::of(row, rules).filter(|header| !is_below_data || header.known() > 1);
            is_below_data |= row.len() > 2 && row.iter().all(|cell| !cell.trim_ascii().is_empty());
            Some((at, header?))
        });
        headers.min_by_key(|(_, header)| std::cmp::Reverse(header.known()))
    }

    pub fn known(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    pub fn has(&self, role: Role) -> bool {
        self.columns.iter().flatten().any(|field| field.role == role)
    }

    fn record(&self, row: &ByteRecord, number: u64, rules: &Rules) -> Result<Record, Refusal> {
        // A queue's last cell may be empty, and some spreadsheets then leave it out.
        let last_role = if self.has(Role::Digest) { Role::Digest } else { Role::Text };
        let needed = self
            .columns
            .iter()
            .rposition(|field| field.is_some_and(|field| field.role == last_role));
        let has_extra =
            row.iter().skip(self.columns.len()).any(|cell| !cell.trim_ascii().is_empty());
        if has_extra || needed.is_some_and(|column| row.len() <= column) {
            let (cells, columns) = (row.len(), self.columns.len());
            return Err(Refusal::corrupt(format!(
                "the row has {cells} cells under {columns} headers; quote cells that hold the separator or a line break"
            )));
        }
        let mut gathered = Gathered::of_row();
        for (at, field) in self.columns.iter().enumerate() {
            if let Some(field) = field {
                let cell = decode::record(row.get(at).unwrap_or_default())?;
                gathered.offer(*field, Value::String(unix_lines(cell.trim().to_owned())));
            }
        }
        if self.is_corrections {
            return queue::record(gathered, number, rules.settings);
        }
        gathered.into_record(number, rules.settings)
    }
}

/// Gathers the rows under a header into jobs.
pub struct Rows<'a> {
    file: Arc<str>,
    header: Arc<Header>,
    feed: &'a Feed<'a>,
    waiting: Vec<(u64, u64, ByteRecord)>,
    bytes: usize,
    number: u64,
}

impl<'a> Rows<'a> {
    pub fn new(file: Arc<str>, header: Header, feed: &'a Feed) -> Result<Self> {
        header.check(&file, feed.rules)?;
        let mut used = Vec::new();
        for (role, purpose) in [
            (Role::Id, "ids"),
            (Role::Text, "texts"),
            (Role::Summary, "summaries"),
            (Role::Labels, "labels"),
            (Role::Date, "dates"),
        ] {
            let own = (0..header.columns.len())
                .filter(|&at| header.columns[at].is_some_and(|field| field.role == role));
            let best =
                own.clone().filter_map(|at| header.columns[at]).min_by_key(|field| field.rank);
            let names: Vec<_> = own
                .filter(|&at| header.columns[at] == best)
                .map(|at| String::from_utf8_lossy(header.names[at].trim_ascii()))
                .collect();
            ensure!(
                names.len() < 2 || role == Role::Labels,
                "{file} has two columns named '{}'; rename or remove one",
                names[0]
            );
            match role {
                Role::Labels if feed.rules.settings.for_prediction => {}
                Role::Id | Role::Labels if names.is_empty() => {
                    used.push(format!(
                        "no {purpose} (name their column with --{0}-field or ingest.{0}_field)",
                        &purpose[..purpose.len() - 1]
                    ));
                }
                _ => used.extend(
                    (!names.is_empty()).then(|| format!("{purpose} in '{}'", names.join("', '"))),
                ),
            }
        }
        log::info!("{file}: {}", used.join(", "));
        Ok(Self { file, header: Arc::new(header), feed, waiting: Vec::new(), bytes: 0, number: 0 })
    }

    pub fn push(&mut self, line: u64, row: &ByteRecord) -> Result<()> {
        // Tables joined end to end repeat their header.
        if row.as_slice().trim_ascii().is_empty() || row.as_slice() == self.header.names.as_slice()
        {
            return Ok(());
        }
        if row.as_slice().len() > limits::DOCUMENT_BYTES {
            return self.push_too_large(line);
        }
        self.number += 1;
        self.bytes += row.as_slice().len() + row.len();
        // A clone would copy the whole buffer, which is as large as the longest row so far.
        let mut copy = ByteRecord::with_capacity(row.as_slice().len(), row.len());
        copy.extend(row);
        self.waiting.push((line, self.number, copy));
        if self.bytes >= JOB_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn push_too_large(&mut self, line: u64) -> Result<()> {
        self.number += 1;
        self.flush()?;
        self.feed.refuse(&self.file, line, Refusal::too_large())
    }

    pub fn flush(&mut self) -> Result<()> {
        let (rows, file, header) =
            (std::mem::take(&mut self.waiting), self.file.clone(), self.header.clone());
        self.bytes = 0;
        self.feed.push(move |rules| {
            rows.iter()
                .map(|(line, number, row)| {
                    Outcome::new(&file, *line, header.record(row, *number, rules))
                })
                .collect()
        })
    }
}

pub fn no_header(head: &[u8], fields: &Fields) -> Refusal {
    let text = String::from_utf8_lossy(head);
    let first: String =
        text.trim_start().chars().take_while(|&c| c != '\n' && c != '\r').take(120).collect();
    if head.contains(&0) {
        return binary::not_text();
    }
    let named = fields.named.iter().find(|(role, _)| *role == Role::Text);
    let wanted =
        named.map_or("a column of texts".into(), |(_, name)| format!("the column '{name}'"));
    Refusal::corrupt(format!(
        "no header names {wanted} (the first row is {first:?}); name the columns with --text-field and --label-field, or ingest.text_field and ingest.label_field"
    ))
}
