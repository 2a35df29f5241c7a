//! Records from named fields: the keys of JSON, the columns of tables and the rows of pages.

use foldhash::HashMap;
use serde_json::Value;

use super::label_cell;
use crate::date::WrittenDate;
use crate::record::{Origin, Refusal};
use crate::spreadsheet::unguard;
use crate::{DateOrder, EmptyLabels, IngestSettings, Record, fold_accents, text_digest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Id,
    Text,
    Summary,
    Labels,
    Date,
    Modified,
    CaseNumber,
    DocumentNumber,
    Court,
    Url,
    /// Of the text that a review queue's row was made from.
    Digest,
}

/// The usual names of each role, as [`key`]s, best first. A star marks those of dgsi.pt.
const NAMES: [(Role, &str); 11] = [
    (
        Role::Id,
        "id ecli *parecer *nodoparecer *ndoparecer identifier docid documentid celexid identificador kenmerk",
    ),
    (
        Role::Text,
        "text fulltext *decisaotextointegral *textointegral texto tekst volledigetekst body content inhoud uitspraak sentence document",
    ),
    (Role::Summary, "*conclusoes *sumario summary inhoudsindicatie samenvatting abstract resumo"),
    (
        Role::Labels,
        "labels label *descritores descritor descriptors rechtsgebieden rechtsgebied lawareas lawarea categories category categorieen categorie categorias categoria subjects subject classes class classe tags topics topic etiquetas rotulos",
    ),
    (
        Role::Date,
        "date datedecision decisiondate *datadoacordao *datadavotacao *datadoparecer *datadadecisao uitspraakdatum datumuitspraak datum data",
    ),
    (Role::Modified, "modified"),
    (Role::CaseNumber, "*processo"),
    (Role::DocumentNumber, "*nododocumento *ndodocumento"),
    (Role::Court, "court tribunal"),
    (Role::Url, "url"),
    (Role::Digest, "textdigest"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub role: Role,
    pub rank: usize,
    is_dgsi: bool,
}

/// A name without what varies between one saving of a file and the next.
fn key(name: &str) -> String {
    let mut key = fold_accents(&name.to_lowercase()).replace('º', "o");
    key.retain(char::is_alphanumeric);
    key
}

pub struct Fields {
    by_key: HashMap<String, Field>,
    /// The fields that the user named, and that a table must have.
    pub named: Vec<(Role, String)>,
}

impl Fields {
    pub fn new(settings: &IngestSettings) -> Self {
        let named = [
            (Role::Id, &settings.id_field),
            (Role::Text, &settings.text_field),
            (Role::Summary, &settings.summary_field),
            (Role::Labels, &settings.label_field),
            (Role::Date, &settings.date_field),
        ];
        let mut named: Vec<_> =
            named.into_iter().filter_map(|(role, name)| Some((role, name.clone()?))).collect();
        let mut by_key = HashMap::default();
        let is_open =
            |role: &Role| settings.for_prediction || named.iter().all(|(taken, _)| taken != role);
        for (role, names) in NAMES.into_iter().filter(|(role, _)| is_open(role)) {
            for (rank, name) in (1..).zip(names.split(' ')) {
                by_key.insert(
                    name.replace('*', ""),
                    Field { role, rank, is_dgsi: name.starts_with('*') },
                );
            }
        }
        by_key.extend(
            named
                .iter()
                .map(|(role, name)| (key(name), Field { role: *role, rank: 0, is_dgsi: false })),
        );
        named.retain(|_| !settings.for_prediction);
        Self { by_key, named }
    }

    pub fn find(&self, name: &str) -> Option<Field> {
        self.by_key.get(name).copied().or_else(|| {
            let key = key(name);
            // "Descritor 1" and "Descritor 2" hold names. "label_1" is more often a column of flags.
            let series = self.by_key.get(key.trim_end_matches(|c: char| c.is_ascii_digit()));
            let is_list = |field: &&Field| {
                field.role == Role::Labels
                    && (field.rank == 0
                        || key.starts_with("descritor")
                        || key.starts_with("rechtsgebied"))
            };
            self.by_key.get(&key).or(series.filter(is_list)).copied()
        })
    }
}

/// The best value so far for each role.
#[derive(Default)]
pub struct Gathered {
    values: [Option<(Field, Value)>; NAMES.len()],
    /// The further columns of labels that have a column each.
    more_labels: Vec<Value>,
    origin: Origin,
}

impl Gathered {
    /// For a table's row.
    pub fn of_row(is_correction: bool) -> Self {
        Self {
            origin: if is_correction { Origin::Correction(None) } else { Origin::Row },
            ..Self::default()
        }
    }

    pub fn offer(&mut self, field: Field, value: Value) {
        // Often "Texto Integral" only says whether there is one, or where.
        let is_flag = |text: &str| {
            field.is_dgsi
                && field.role == Role::Text
                && (text.trim().len() <= 4 || (text.starts_with("http") && !text.contains(' ')))
        };
        let value = if value.as_str().is_some_and(is_flag) { Value::from("") } else { value };
        let order = |field: &Field, value: &Value| {
            let is_blank =
                value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
            // An empty label column is an answer; an empty text column leaves room for the next.
            (is_blank && field.role != Role::Labels, field.rank)
        };
        let slot = &mut self.values[field.role as usize];
        if field.role == Role::Labels && slot.as_ref().is_some_and(|(held, _)| *held == field) {
            self.more_labels.push(value);
        } else if slot.as_ref().is_none_or(|(held, old)| order(&field, &value) < order(held, old)) {
            *slot = Some((field, value));
        }
    }

    fn has(&self, role: Role) -> bool {
        self.values[role as usize].is_some()
    }

    fn text(&mut self, role: Role) -> Result<String, Refusal> {
        let refusal =
            || Refusal::corrupt(format!("its {} is not text", format!("{role:?}").to_lowercase()));
        match self.values[role as usize].take().map(|(_, value)| value) {
            None | Some(Value::Null) => Ok(String::new()),
            Some(Value::String(text)) => Ok(text),
            Some(Value::Number(number)) if role != Role::Text => Ok(number.to_string()),
            // Some data sets keep a text as its list of paragraphs.
            Some(Value::Array(parts)) if matches!(role, Role::Text | Role::Summary) => Ok(parts
                .iter()
                .map(Value::as_str)
                .collect::<Option<Vec<_>>>()
                .ok_or_else(refusal)?
                .join("\n")),
            Some(_) if matches!(role, Role::Id | Role::Text | Role::Summary) => Err(refusal()),
            Some(_) => Ok(String::new()),
        }
    }

    /// `number` counts the records of a file, for those without an id.
    pub fn into_record(
        mut self,
        number: u64,
        settings: &IngestSettings,
    ) -> Result<Record, Refusal> {
        let is_dgsi =
            self.values.iter().flatten().any(|(field, _)| {
                field.is_dgsi && matches!(field.role, Role::CaseNumber | Role::Id)
            });
        let is_review = matches!(self.origin, Origin::Correction(_));
        if is_review {
            self.origin = Origin::Correction(
                u64::from_str_radix(self.text(Role::Digest)?.trim_start_matches('x'), 16).ok(),
            );
        }
        if !self.has(Role::Text) && !self.has(Role::Summary) && !is_dgsi && !is_review {
            return Err(Refusal::corrupt(
                "it has no field for the text; call it \"text\", or name it with --text-field",
            ));
        }
        let written = self.text(Role::Date)?;
        let mut date = WrittenDate::parse(&written, settings.date_order);
        // dgsi.pt writes MM/DD/YYYY. A spreadsheet writes what its locale says, so its other dates decide.
        if let Some(WrittenDate::Numeric { month_first, .. }) =
            date.as_ref().filter(|_| is_dgsi && self.origin == Origin::Document)
        {
            let is_own = month_first.is_some() && written.contains('/');
            date = WrittenDate::parse(
                &written,
                if is_own { DateOrder::MonthFirst } else { DateOrder::DayFirst },
            );
        }
        let mut record = Record {
            id: self.text(Role::Id)?.trim().to_owned(),
            modified: Some(self.text(Role::Modified)?).filter(|modified| !modified.is_empty()),
            origin: self.origin,
            date,
            ..Record::default()
        };
        if record.id.is_empty() {
            record.id = self.decision_id(record.date.as_ref())?;
        }
        let (mut full, summary) = (self.text(Role::Text)?, self.text(Role::Summary)?);
        if is_dgsi {
            full = without_descriptors(full);
        }
        if let Some((_, labels)) =
            self.values[Role::Labels as usize].take().filter(|_| !settings.for_prediction)
        {
            let labels = match labels.as_str() {
                Some(cell) if is_review => unguard(cell).into(),
                _ => labels,
            };
            if is_review || (settings.empty_labels == EmptyLabels::Negative && !labels.is_null()) {
                record.labels = Some(Vec::new());
            }
            for value in [labels].into_iter().chain(std::mem::take(&mut self.more_labels)) {
                label_cell::read(value, settings.label_separator.as_deref(), &mut record)?;
            }
            record.add_law_area_parents();
            // Every opinion is about something: without descriptors it is merely not yet filed.
            record.labels.take_if(|labels| is_dgsi && labels.is_empty());
        }
        if is_review {
            (record.id, full) = (unguard(&record.id).to_owned(), unguard(&full).to_owned());
        }
        record.choose_text(full, summary, settings.text);
        Ok(numbered(record.with_text()?, number))
    }

    /// Case numbers repeat between courts, and one case can have several decisions.
    fn decision_id(&mut self, date: Option<&WrittenDate>) -> Result<String, Refusal> {
        let case = self.text(Role::CaseNumber)?;
        let Some(case) = case.lines().map(str::trim).find(|line| !line.is_empty()) else {
            return Ok(String::new());
        };
        let (url, court, document) =
            (self.text(Role::Url)?, self.text(Role::Court)?, self.text(Role::DocumentNumber)?);
        let database = url.split('/').find_map(|part| part.strip_suffix(".nsf"));
        let decision = match date {
            Some(WrittenDate::Clear(date)) if document.trim().is_empty() => date.to_string(),
            Some(WrittenDate::Numeric { text, .. }) if document.trim().is_empty() => text.clone(),
            _ => document,
        };
        let parts = [database.unwrap_or(&court).trim(), case, decision.trim()];
        Ok(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(":"))
    }
}

/// Gives a record without an id one that depends on neither its file's name nor other files.
pub fn numbered(mut record: Record, number: u64) -> Record {
    if record.id.is_empty() {
        record.id = format!("{number}-{:08x}", text_digest(&record.text) as u32);
    }
    record
}

/// Some decisions repeat their descriptors on a line of the text, which would give the answer away.
fn without_descriptors(text: String) -> String {
    let is_list = |line: &str| {
        let start = line.trim_start().split_at_checked("descritores".len());
        start.is_some_and(|(word, rest)| {
            word.eq_ignore_ascii_case("descritores") && rest.trim_start().starts_with(':')
        })
    };
    if text.lines().any(is_list) {
        text.split_inclusive('\n').filter(|line| !is_list(line)).collect()
    } else {
        text
    }
}
