//! Parquet, read a few rows at a time and only in the columns that matter.

mod footer;
mod values;

use std::sync::Arc;

use parquet::file::reader::{ChunkReader, FileReader};
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;
use serde_json::Value;

use self::footer::damaged;
use crate::batch::Outcome;
use crate::limits::{self, Allowance};
use crate::read::contained::contained;
use crate::read::feed::{Feed, JOB_BYTES, Reading};
use crate::read::fields::gathered::Object;
use crate::read::fields::object;
use crate::read::rules::Rules;
use crate::record::Record;
use crate::refusal::Refusal;

pub(in crate::read) const SIGNATURE: &[u8; 4] = b"PAR1";
/// Rows that are decoded at once. Each may be a whole ruling.
const BATCH_ROWS: usize = 64;
/// A page may have megabytes. The jobs that wait must last while the next one is unpacked.
const ROWS_JOB_BYTES: usize = 4 * JOB_BYTES;

/// A row's number stands for its line.
pub(in crate::read) fn read(
    file: &Arc<str>,
    bytes: impl ChunkReader + 'static,
    feed: &Feed,
) -> Reading {
    let mut table = match contained(|| Table::open(bytes, feed.rules)).flatten() {
        Ok(table) => table,
        Err(refusal) => return feed.refuse(file, 1, refusal),
    };
    let mut next_row = 1;
    loop {
        let mut rows = Vec::new();
        let outcome = contained(|| table.fill(&mut rows)).flatten();
        let first_row = next_row;
        next_row += rows.len() as u64;
        let name = file.clone();
        feed.push(move |rules| {
            let parse = |(number, row)| Outcome::new(&name, number, parse(row, number, rules));
            (first_row..).zip(rows).map(parse).collect()
        })?;
        match outcome {
            Err(refusal) => return feed.refuse(file, next_row, refusal),
            Ok(()) if next_row == first_row => return Ok(()),
            Ok(()) => {}
        }
    }
}

/// A row, and about how many bytes it has.
type SizedRow = (Object, usize);

fn parse((row, bytes): SizedRow, number: u64, rules: &Rules) -> Result<Record, Refusal> {
    if bytes > limits::DOCUMENT_BYTES {
        Err(Refusal::too_large())
    } else {
        object::parse(row, number, rules)
    }
}

struct Table {
    rows: RowIter<'static>,
    features: Value,
    may_unpack: Allowance,
}

impl Table {
    fn open(bytes: impl ChunkReader + 'static, rules: &Rules) -> Result<Self, Refusal> {
        let may_unpack = Allowance::for_packed(bytes.len());
        let reader = footer::open(bytes)?;
        let groups = reader.metadata().row_groups().iter();
        let stated = groups.map(|it| it.total_byte_size() as u64).fold(0, u64::saturating_add);
        // On a copy, as the rows spend it again when they are read.
        { may_unpack }.spend(stated)?;
        let about = reader.metadata().file_metadata();
        let note =
            about.key_value_metadata().into_iter().flatten().find(|it| it.key == "huggingface");
        let note = note.and_then(|it| serde_json::from_str::<Value>(it.value.as_ref()?).ok());
        let features = note.unwrap_or_default()["info"]["features"].clone();

        let all = about.schema().get_fields();
        let names: Vec<&str> = all.iter().map(|column| column.name()).collect();
        rules.census.note(names.iter());
        let wanted = all.iter().filter(|column| object::is_wanted(column.name(), &rules.fields));
        let wanted: Vec<_> = wanted.cloned().collect();
        if wanted.is_empty() {
            return Err(Refusal::corrupt(format!(
                "its columns are {}; name them with --text-field and --label-field",
                names.join(", ")
            )));
        }
        let columns = Type::group_type_builder(about.schema().name()).with_fields(wanted);
        let columns = columns.build().map_err(damaged)?;
        let rows = RowIter::from_file_into(Box::new(reader)).project(Some(columns));
        Ok(Self { rows: rows.map_err(damaged)?.with_batch_size(BATCH_ROWS), features, may_unpack })
    }

    /// Adds the rows of one job, or none at the end.
    fn fill(&mut self, rows: &mut Vec<SizedRow>) -> Result<(), Refusal> {
        let mut job_bytes = 0;
        while job_bytes < ROWS_JOB_BYTES
            && let Some(row) = self.rows.next()
        {
            let mut bytes = 0;
            let row = values::object_of(row.map_err(damaged)?, &self.features, &mut bytes);
            self.may_unpack.spend(bytes as u64)?;
            job_bytes += bytes;
            rows.push((row, bytes));
        }
        Ok(())
    }
}
