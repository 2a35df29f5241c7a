//! The attributes of an ARFF file, and which of them hold the text and the labels.

use std::io::{self, BufRead};

use super::values::Words;
use crate::limits;
use crate::read::fields::names::{Field, Fields, Role};

pub(super) struct Attribute {
    pub name: String,
    kind: Kind,
    pub holds: Holds,
}

enum Kind {
    Text,
    /// Its first value, which a sparse row leaves out, and whether it has just 0 and 1.
    Nominal {
        first: String,
        is_flag: bool,
    },
    Number,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Nothing,
    Field(Field),
    /// Whether the label of the attribute's name applies.
    Flag,
}

impl Attribute {
    fn parse(mut words: Words) -> Option<Self> {
        let name = words.next()?.text;
        let kind = if words.pass('{') {
            let values: Vec<String> = words.map(|word| word.text).collect();
            let is_flag = values == ["0", "1"] || values == ["1", "0"];
            Kind::Nominal { first: values.into_iter().next().unwrap_or_default(), is_flag }
        } else {
            match words.next()?.text.to_ascii_lowercase().as_str() {
                "string" => Kind::Text,
                "numeric" | "integer" | "real" => Kind::Number,
                _ => Kind::Other,
            }
        };
        Some(Self { name, kind, holds: Holds::Nothing })
    }

    /// Its value where a sparse row has none.
    pub fn omitted(&self) -> &str {
        match &self.kind {
            Kind::Nominal { first, .. } => first,
            Kind::Number => "0",
            Kind::Text | Kind::Other => "",
        }
    }

    fn is_flag(&self) -> bool {
        matches!(self.kind, Kind::Nominal { is_flag: true, .. })
    }
}

#[derive(Default)]
pub(super) struct Header {
    pub attributes: Vec<Attribute>,
    pub lines: u64,
    /// MEKA's `-C`: the first so many attributes are labels, or the last if it is negative.
    stated_labels: Option<isize>,
}

impl Header {
    /// Reads up to `@data`. An error's line is the last of [`Self::lines`].
    pub fn read(&mut self, reader: impl BufRead) -> io::Result<()> {
        for line in reader.take(limits::DOCUMENT_BYTES as u64).lines() {
            self.lines += 1;
            let line = line?;
            let mut words = Words(&line);
            match words.next().map(|word| word.text.to_ascii_lowercase()).as_deref() {
                None => {}
                Some("@relation") => self.stated_labels = stated_labels(&line),
                Some("@data") => return Ok(()),
                Some("@attribute") => match Attribute::parse(words) {
                    Some(attribute) => self.attributes.push(attribute),
                    None => return Err(io::Error::other("an attribute lacks its name or type")),
                },
                Some(_) => return Err(io::Error::other("the line is no @attribute")),
            }
        }
        Err(io::Error::other("it has no line @data"))
    }

    /// Names come first. Without any, the only string is the text, and the labels are the attributes
    /// of 0 and 1 as for MEKA and Mulan, or else the last attribute as for WEKA.
    pub fn assign_roles(&mut self, fields: &Fields) {
        let count = self.attributes.len();
        let stated =
            self.stated_labels.map_or(0..0, |labels| match labels.unsigned_abs().min(count) {
                many if labels < 0 => count - many..count,
                many => 0..many,
            });
        for (at, attribute) in self.attributes.iter_mut().enumerate() {
            if stated.contains(&at) && attribute.is_flag() {
                attribute.holds = Holds::Flag;
            }
            let Some(field) = fields.find(&attribute.name) else { continue };
            // A word that was counted may be called "text".
            let is_number = matches!(attribute.kind, Kind::Number) || attribute.is_flag();
            let fits = !is_number || matches!(field.role, Role::Id | Role::Labels);
            if field.is_named() || (fits && attribute.holds == Holds::Nothing) {
                attribute.holds = Holds::Field(field);
            }
        }
        let strings = self.unused(|it| matches!(it.kind, Kind::Text));
        if let ([only], false) = (&strings[..], self.has_texts()) {
            self.attributes[*only].holds = Holds::Field(Field::named(Role::Text));
        }
        if self.has(Role::Labels) || self.attributes.iter().any(|it| it.holds == Holds::Flag) {
            return;
        }
        let flags = self.unused(Attribute::is_flag);
        let nominal = self.unused(|it| matches!(it.kind, Kind::Nominal { .. }));
        if flags.len() > 1 {
            flags.into_iter().for_each(|at| self.attributes[at].holds = Holds::Flag);
        } else if let Some(&last) = nominal.last() {
            self.attributes[last].holds = Holds::Field(Field::named(Role::Labels));
        }
    }

    fn unused(&self, test: impl Fn(&Attribute) -> bool) -> Vec<usize> {
        let fits = |it: &Attribute| it.holds == Holds::Nothing && test(it);
        (0..self.attributes.len()).filter(|&at| fits(&self.attributes[at])).collect()
    }

    fn has(&self, role: Role) -> bool {
        self.attributes
            .iter()
            .any(|it| matches!(it.holds, Holds::Field(field) if field.role == role))
    }

    pub fn has_texts(&self) -> bool {
        self.has(Role::Text) || self.has(Role::Summary)
    }
}

fn stated_labels(relation: &str) -> Option<isize> {
    let (_, options) = relation.split_once("-C ")?;
    options.split(|c: char| c != '-' && !c.is_ascii_digit()).find(|it| !it.is_empty())?.parse().ok()
}
