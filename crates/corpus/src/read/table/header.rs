//! Finding a table's header, and what its columns mean.

use std::cmp::Reverse;

use csv::ByteRecord;

use crate::read::binary;
use crate::read::fields::names::{Field, Fields, Role, names_file};
use crate::read::rules::Rules;
use crate::refusal::Refusal;

/// How far down a header may stand, below titles and notes.
pub(crate) const HEADER_ROWS: usize = 30;
/// A cell of this many bytes is a text, and is not worth looking up as a name.
const TOO_LONG_FOR_A_NAME: usize = 200;
/// Titles and notes fill fewer cells.
const FEWEST_CELLS_OF_DATA: usize = 3;
/// How much of a first row a message quotes.
const SHOWN_CHARACTERS: usize = 120;

pub(in crate::read) struct Header {
    pub names: ByteRecord,
    pub columns: Vec<Option<Field>>,
    /// It heads a review queue, or one cut down to its ids and labels.
    pub is_corrections: bool,
    /// It is no row of the file, but numbers the columns.
    pub is_made_up: bool,
}

impl Header {
    /// The first of the rows that name the most columns, and how many rows stand before the data.
    pub fn among<'a>(
        rows: impl Iterator<Item = &'a ByteRecord>,
        rules: &Rules,
    ) -> Option<(usize, Self)> {
        if rules.settings.no_header {
            let rows: Vec<&ByteRecord> = rows.collect();
            // A review queue keeps its header, whatever the user's own tables have.
            let queue = rows.first().map(|row| Self::by(row, rules.queue_fields));
            let width = rows.iter().map(|row| row.len()).max()?;
            return queue.filter(Self::is_queue).map(|it| (1, it)).or(Self::numbered(width, rules));
        }
        let mut candidates = Vec::new();
        let mut is_below_data = false;
        for (at, row) in rows.enumerate() {
            // Further down, one known name is just a cell that happens to say "text".
            let fewest_known = if is_below_data { 2 } else { 0 };
            if let Some(header) = Self::of(row, rules)
                && header.known_columns() >= fewest_known
            {
                candidates.push((at + 1, header));
            }
            is_below_data |= row.len() >= FEWEST_CELLS_OF_DATA && row.iter().all(is_filled);
        }
        candidates.into_iter().min_by_key(|(_, header)| Reverse(header.known_columns()))
    }

    fn numbered(width: usize, rules: &Rules) -> Option<(usize, Self)> {
        let numbers = (1..=width).map(|number| number.to_string()).collect();
        let header = Self { is_made_up: true, ..Self::by(&numbers, &rules.fields) };
        header.has_texts().then_some((0, header))
    }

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
            if cell.len() >= TOO_LONG_FOR_A_NAME {
                return None;
            }
            fields.find(str::from_utf8(cell).ok()?)
        };
        let columns = row.iter().map(field).collect();
        let mut header =
            Self { names: row.clone(), columns, is_corrections: false, is_made_up: false };
        let filled = row.iter().filter(|name| is_filled(name)).count();
        let is_just_ids_and_labels =
            header.has(Role::Id) && header.has(Role::Labels) && filled == 2;
        let lists_files = header.take_files_as_ids();
        header.is_corrections = is_just_ids_and_labels || lists_files || header.is_queue();
        header
    }

    /// Whether it heads the names and labels of files, which are then the documents.
    fn take_files_as_ids(&mut self) -> bool {
        if self.has_texts() || !self.has(Role::Labels) {
            return false;
        }
        let is_of_files = |name: &[u8]| str::from_utf8(name).is_ok_and(names_file);
        let Some(at) = self.names.iter().position(is_of_files) else { return false };
        self.columns[at] = Some(Field::named(Role::Id));
        true
    }

    pub fn known_columns(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    pub fn has(&self, role: Role) -> bool {
        self.columns.iter().flatten().any(|field| field.role == role)
    }

    fn has_texts(&self) -> bool {
        self.has(Role::Text) || self.has(Role::Summary)
    }

    /// A review queue, of which a reviewer may have removed columns.
    pub fn is_queue(&self) -> bool {
        let has_review_columns =
            self.has(Role::Checked) && (self.has(Role::Predicted) || !self.has_texts());
        self.has(Role::Digest) || (has_review_columns && self.has(Role::Labels))
    }
}

pub(super) fn is_filled(cell: &[u8]) -> bool {
    !cell.trim_ascii().is_empty()
}

/// Refuses a file that begins with `head`, and in which no header was found.
pub(in crate::read) fn no_header(head: &[u8], fields: &Fields) -> Refusal {
    if head.contains(&0) {
        return binary::not_text();
    }
    let text = String::from_utf8_lossy(head);
    let first_row = text.trim_start().chars().take_while(|&c| c != '\n' && c != '\r');
    let first: String = first_row.take(SHOWN_CHARACTERS).collect();
    let wanted = match fields.required.iter().find(|named| named.field.role == Role::Text) {
        Some(field) => format!("the column '{}'", field.name),
        None => "a column of texts".to_owned(),
    };
    Refusal::corrupt(format!(
        "no header names {wanted} (the first row is {first:?}); name the columns with --text-field and --label-field, or ingest.text_field and ingest.label_field; without a header, number them as in --no-header --text-field 2 --label-field 1"
    ))
}
