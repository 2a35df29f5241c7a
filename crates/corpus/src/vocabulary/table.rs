//! A vocabulary as a table with a header, as Annif's TSV, or as a plain list of terms.

use std::cmp::Reverse;
use std::sync::Arc;

use super::columns::{Column, Holds};
use super::draft;
use super::entries::{Entry, Relation};
use crate::address::{self, without_brackets};
use crate::error::{Result, VocabularyFault};
use crate::labels::label_key;
use crate::place::Place;
use crate::read::fields::label_cell::labels_in_cell;
use crate::read::sheets::{Row, Sheet, delimited_sheets};
use crate::read::table::check_mark::{is_check, is_yes};
use crate::read::table::header::HEADER_ROWS;
use crate::spreadsheet::{is_placeholder, unguard};

/// As label keys.
const RETIRED_STATES: &str = "deprecated retired obsolete inactive withdrawn deleted vervallen verouderd inactief ingetrokken obsoleto inativo inactivo eliminado descontinuado revogado desativado desactivado extinto";
const CURRENT_STATES: &str =
    "active current approved accepted valid actief geldig ativo activo aprovado emvigor vigente";
/// In a list of one column, a term further down may happen to be called like a heading.
const ROWS_TO_LONE_HEADING: usize = 2;

struct TableHeader {
    rows_above: usize,
    columns: Vec<Option<Column>>,
}

impl TableHeader {
    /// The first of the rows that name a column of terms, and the most other columns.
    fn of(sheet: &Sheet) -> Option<Self> {
        let mut candidates = Vec::new();
        for (rows_above, row) in sheet.rows.iter().take(HEADER_ROWS).enumerate() {
            let columns = row.cells.iter().map(|cell| Column::named(cell)).collect();
            let header = Self { rows_above, columns };
            let is_likely = header.known() > 1 || rows_above < ROWS_TO_LONE_HEADING;
            if header.has(Holds::Term) && is_likely {
                candidates.push(header);
            }
        }
        candidates.into_iter().min_by_key(|header| Reverse(header.known()))
    }

    fn known(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    fn has(&self, holds: Holds) -> bool {
        self.columns.iter().flatten().any(|column| column.holds == holds)
    }

    fn rows_below<'s>(&self, sheet: &'s Sheet) -> impl Iterator<Item = &'s Row> {
        let heading = &sheet.rows[self.rows_above].cells;
        sheet.rows[self.rows_above + 1..].iter().filter(move |row| row.cells != *heading)
    }

    fn first_wider_row<'s>(&self, sheet: &'s Sheet) -> Option<&'s Row> {
        self.rows_below(sheet).find(|row| row.cells.len() > self.columns.len())
    }

    fn entries(&self, sheet: &Sheet) -> Result<Vec<Entry>> {
        self.tell_what_is_passed_over(sheet);
        let mut entries = Vec::new();
        for row in self.rows_below(sheet) {
            entries.extend(self.entry(row, sheet.place_of(row))?);
        }
        Ok(entries)
    }

    fn tell_what_is_passed_over(&self, sheet: &Sheet) {
        let file = &sheet.name;
        for (at, name) in sheet.rows[self.rows_above].cells.iter().enumerate() {
            match &self.columns[at] {
                None if name.is_empty() || draft::REMARKS.contains(&name.as_str()) => {}
                None => log::info!("{file}: the column '{name}' is not used"),
                Some(column) if column.holds == Holds::Status => {
                    let is_known = |cell: &str| {
                        is_among(RETIRED_STATES, cell) || is_among(CURRENT_STATES, cell)
                    };
                    let mut cells = self.rows_below(sheet).filter_map(|row| row.cells.get(at));
                    if let Some(state) = cells.find(|cell| !cell.is_empty() && !is_known(cell)) {
                        log::warn!(
                            "{file}: a status such as '{state}' is not known, so its concepts stay in use; write 'retired' to retire one"
                        );
                    }
                }
                Some(_) => {}
            }
        }
    }

    /// `None` for a row that fills no known column.
    fn entry(&self, row: &Row, place: Place) -> Result<Option<Entry>> {
        let mut reading = RowReading::new(place);
        let mut is_filled = false;
        for (column, cell) in self.columns.iter().zip(&row.cells) {
            if let Some(column) = column.as_ref().filter(|_| !cell.is_empty()) {
                reading.take(column, unguard(cell))?;
                is_filled = true;
            }
        }
        Ok(is_filled.then(|| reading.finish()))
    }
}

/// One row, on its way to an entry.
struct RowReading {
    entry: Entry,
    address: Option<String>,
    id: Option<String>,
    likely_duplicate_of: Option<String>,
    is_confirmed: bool,
}

impl RowReading {
    fn new(place: Place) -> Self {
        let entry = Entry::new("", place);
        Self { entry, address: None, id: None, likely_duplicate_of: None, is_confirmed: false }
    }

    fn take(&mut self, column: &Column, cell: &str) -> Result<()> {
        let entry = &mut self.entry;
        let place = entry.place.clone();
        let items = || {
            let syntax = |detail| VocabularyFault::Syntax { place: place.clone(), detail };
            labels_in_cell(cell).map_err(|refusal| syntax(refusal.detail))
        };
        match column.holds {
            // Of two columns of terms in one language, the second is a further name.
            Holds::Term => {
                let has_term = entry.preferred().any(|it| it.name.language == column.language);
                entry.add_name(cell, &column.language, has_term, &place);
            }
            _ if is_placeholder(cell) => {}
            Holds::Address => self.address = Some(without_brackets(cell).into()),
            Holds::Id => self.id = Some(without_brackets(cell).into()),
            Holds::Code => entry.codes.push(cell.into()),
            Holds::Synonyms => {
                for synonym in items()? {
                    entry.add_name(&synonym, &column.language, true, &place);
                }
            }
            Holds::Related(relation) => {
                for target in items()? {
                    entry.refer(relation, &target, &place);
                }
            }
            Holds::Retired => entry.is_retired |= is_check(cell),
            Holds::InUse => entry.is_retired |= !is_check(cell),
            Holds::Status => entry.is_retired |= is_among(RETIRED_STATES, cell),
            Holds::LikelyDuplicateOf => self.likely_duplicate_of = Some(cell.into()),
            Holds::Confirmed if is_yes(cell) => self.is_confirmed = true,
            Holds::Confirmed if is_check(cell) => {
                let detail = format!(
                    "'{cell}' is neither yes nor no; write x to confirm a duplicate, or leave the cell empty"
                );
                return Err(VocabularyFault::Syntax { place, detail }.into());
            }
            Holds::Confirmed => {}
        }
        Ok(())
    }

    /// The id is the URI, or else the id, or else the code.
    fn finish(self) -> Entry {
        let Self { mut entry, address, id, likely_duplicate_of, is_confirmed } = self;
        let mut ids = address.into_iter().chain(id).chain(std::mem::take(&mut entry.codes));
        entry.id = ids.next().unwrap_or_default();
        entry.codes.extend(ids);
        if let Some(original) = likely_duplicate_of.filter(|_| is_confirmed) {
            let place = entry.place.clone();
            entry.refer(Relation::Successor, &original, &place);
        }
        entry
    }
}

fn is_among(keys: &str, cell: &str) -> bool {
    let key = label_key(cell);
    keys.split(' ').any(|known| known == key)
}

/// Annif keeps the row of a retired concept, without any name.
fn retire_nameless(mut entries: Vec<Entry>) -> Vec<Entry> {
    let named = entries.iter().filter(|entry| !entry.names.is_empty());
    let named: foldhash::HashSet<String> = named.map(|entry| entry.id.clone()).collect();
    for entry in &mut entries {
        entry.is_retired |= !named.contains(&entry.id);
    }
    entries
}

pub(super) fn of_workbook(file: &Arc<str>, sheets: Vec<Sheet>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for sheet in &sheets {
        if let Some(header) = TableHeader::of(sheet) {
            entries.extend(header.entries(sheet)?);
        }
    }
    match &sheets[..] {
        _ if !entries.is_empty() => Ok(retire_nameless(entries)),
        [sheet] => without_header(sheet),
        _ => Err(no_header(file, sheets.first())),
    }
}

pub(super) fn of_text(file: &Arc<str>, text: &str) -> Result<Vec<Entry>> {
    let readings = delimited_sheets(file, text);
    let with_header = readings.iter().filter_map(|sheet| Some((sheet, TableHeader::of(sheet)?)));
    // A lone column of terms is read with a separator that none of them holds.
    let fit = |(sheet, header): &(&Sheet, TableHeader)| {
        let fits_rows = header.first_wider_row(sheet).is_none();
        Reverse((header.known(), header.columns.len(), fits_rows))
    };
    let Some((sheet, header)) = with_header.min_by_key(fit) else {
        return without_header(&lines_without_header(file, text, readings));
    };
    sheet.ensure_quotes_close()?;
    if let Some(row) = header.first_wider_row(sheet) {
        let detail = format!(
            "the row has {} cells under {} headers; quote cells that hold the separator",
            row.cells.len(),
            header.columns.len()
        );
        return Err(VocabularyFault::Syntax { place: sheet.place_of(row), detail }.into());
    }
    Ok(retire_nameless(header.entries(sheet)?))
}

/// A table if some separator parts nearly every line, and else a term a line.
fn lines_without_header(file: &Arc<str>, text: &str, readings: Vec<Sheet>) -> Sheet {
    // Annif's TSV has no quoting.
    let by_tabs = Sheet::of_plain_lines(file, text);
    if by_tabs.is_table() {
        return by_tabs;
    }
    let mut readings = readings.into_iter();
    readings.find(Sheet::is_table).unwrap_or(by_tabs)
}

/// Rows of a URI, its term and perhaps a notation, or of just a term.
fn without_header(sheet: &Sheet) -> Result<Vec<Entry>> {
    let is_list = !sheet.is_table();
    let mut entries = Vec::new();
    for row in &sheet.rows {
        let place = sheet.place_of(row);
        let is_address =
            |cell: &String| address::is_address(cell) || without_brackets(cell) != cell;
        let (id, term, codes) = match &row.cells[..] {
            [id, term, codes @ ..] if is_address(id) && codes.len() <= 1 => {
                (&id[..], &term[..], codes)
            }
            [id] if is_address(id) => (&id[..], "", &[][..]),
            [term] if is_list => ("", &term[..], &[][..]),
            _ => return Err(no_header(&sheet.name, Some(sheet))),
        };
        let mut entry = Entry::new(without_brackets(id), place.clone());
        entry.add_name(unguard(term), "", false, &place);
        entry.codes.extend_from_slice(codes);
        entries.push(entry);
    }
    Ok(retire_nameless(entries))
}

fn no_header(file: &Arc<str>, sheet: Option<&Sheet>) -> crate::error::Error {
    let first_row = sheet.and_then(|sheet| sheet.rows.first());
    let first_row = first_row.map_or_default(|row| row.cells.join(", "));
    VocabularyFault::NoHeader { file: file.clone(), first_row }.into()
}
