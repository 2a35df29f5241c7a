//! WEKA's ARFF, with dense or sparse rows.

mod header;
mod values;

use std::io::BufReader;
use std::sync::Arc;

use self::header::{Header, Holds};
use self::values::{Word, Words};
use super::lines::{self, Lines};
use crate::read::feed::{Feed, Reading};
use crate::read::fields::gathered::Gathered;
use crate::read::fields::names::{Field, Role};
use crate::read::fields::to_record::to_record;
use crate::read::rules::Rules;
use crate::read::stream::Stream;
use crate::record::Record;
use crate::refusal::Refusal;

const COMMENT: u8 = b'%';
const FIRST_KEYWORD: &[u8] = b"@relation";

pub(in crate::read) fn begins(head: &[u8]) -> bool {
    let first = lines::split(head).find(|line| line.first().is_some_and(|&it| it != COMMENT));
    let keyword = first.and_then(|line| line.get(..FIRST_KEYWORD.len()));
    keyword.is_some_and(|keyword| keyword.eq_ignore_ascii_case(FIRST_KEYWORD))
}

pub(in crate::read) fn read(file: &Arc<str>, stream: Stream, feed: &Feed) -> Reading {
    let mut reader = BufReader::new(stream.into_reader());
    let mut header = Header::default();
    if let Err(error) = header.read(&mut reader) {
        let refusal = Refusal::corrupt(format!("its ARFF header is faulty: {error}"));
        return feed.refuse(file, header.lines, refusal);
    }
    feed.rules.census.note(header.attributes.iter().map(|attribute| &attribute.name));
    header.assign_roles(&feed.rules.fields);
    if !header.has_texts() {
        let detail = "it has no string attribute, or several; name the texts' with --text-field, or if its words are counted already, give the file from before that";
        return feed.refuse(file, 1, Refusal::corrupt(detail));
    }
    let rest = Lines {
        reader,
        next_line: header.lines + 1,
        is_live: false,
        skipped: lines::Skipped::Comments(COMMENT),
    };
    let header = Arc::new(header);
    let parse = move |line: &str, number, rules: &Rules| parse(line, number, &header, rules);
    lines::read_rest(file, rest, parse, feed)
}

fn parse(line: &str, number: u64, header: &Header, rules: &Rules) -> Result<Record, Refusal> {
    let values = values_in(line, header.attributes.len()).ok_or_else(|| {
        Refusal::corrupt("its values do not fit the attributes; put each text between quotes")
    })?;
    let mut fields = Gathered::default();
    let mut flagged: Option<Vec<&str>> = None;
    for (attribute, value) in header.attributes.iter().zip(&values) {
        let value = match value {
            Some(word) => (!word.is_missing).then_some(word.text.as_str()),
            None => Some(attribute.omitted()),
        };
        match (attribute.holds, value) {
            (Holds::Field(field), _) => fields.offer(field, value.into()),
            (Holds::Flag, Some(flag)) => {
                flagged
                    .get_or_insert_default()
                    .extend((flag == "1").then_some(&attribute.name[..]));
            }
            _ => {}
        }
    }
    if let Some(labels) = flagged {
        fields.offer(Field::named(Role::Labels), labels.into());
    }
    to_record(fields, number, rules.settings)
}

/// One for each attribute, or `None` where a sparse row leaves it out. A weight after them is
/// passed over.
fn values_in(line: &str, attributes: usize) -> Option<Vec<Option<Word>>> {
    let mut words = Words(line);
    if !words.pass('{') {
        let values: Vec<_> = words.map(Some).collect();
        return (values.len() == attributes).then_some(values);
    }
    let mut values: Vec<_> = (0..attributes).map(|_| None).collect();
    while let Some(index) = words.next() {
        *values.get_mut(index.text.parse::<usize>().ok()?)? = Some(words.next()?);
    }
    words.pass('}').then_some(values)
}
