//! Records from named fields: the keys of JSON, the columns of tables and the rows of pages.

use foldhash::HashMap;
use serde_json::Value;

use super::label_cell;
use crate::date::WrittenDate;
use crate::record::{Origin, Refusal};
use crate::{Date, EmptyLabels, IngestSettings, Record, fold_accents, text_digest};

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
    /// Filled by whoever checked a queue's row.
    Checked,
    /// The model's own labels in a queue.
    Predicted,
    /// Of a decision by a single judge, which has no "Data do Acordão".
    SingleJudgeDate,
    /// Where a decision has this, its plain "Data" is that of the decision under appeal.
    LowerCourt,
}

/// The usual names of each role, as [`key`]s, best first. A star marks those of dgsi.pt.
const NAMES: [(Role, &str); 15] = [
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
    (Role::Checked, "checked"),
    (Role::Predicted, "predicted"),
    (
        Role::SingleJudgeDate,
        "*datadadecisaosumaria *datadadecisaosingular *datadareclamacao *datadasentenca",
    ),
    (Role::LowerCourt, "*tribunalrecurso *processonotribunalrecurso"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub role: Role,
    pub rank: usize,
    is_dgsi: bool,
    /// It is called just "Data".
    is_plain_date: bool,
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
    /// If the named fields are `optional`, the usual names stand in for one that is missing.
    pub fn new(settings: &IngestSettings, optional: bool) -> Self {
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
        let is_open = |role: Role| {
            let role = if role == Role::SingleJudgeDate { Role::Date } else { role };
            optional || named.iter().all(|(taken, _)| *taken != role)
        };
        for (role, names) in NAMES.into_iter().filter(|(role, _)| is_open(*role)) {
            for (rank, name) in (1..).zip(names.split(' ')) {
                let is_dgsi = name.starts_with('*');
                let is_plain_date = name == "data";
                by_key.insert(name.replace('*', ""), Field { role, rank, is_dgsi, is_plain_date });
            }
        }
        for &(role, ref name) in &named {
            by_key.insert(key(name), Field { role, rank: 0, is_dgsi: false, is_plain_date: false });
        }
        if optional {
            named.clear();
        }
        Self { by_key, named }
    }

    /// Whether a record's field is the one that the user named, or one of a numbered series of it.
    pub fn is_called(field: &str, named: &str) -> bool {
        let field = key(field);
        [&field, field.trim_end_matches(|c: char| c.is_ascii_digit())].contains(&&*key(named))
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
    pub fn of_row() -> Self {
        Self { origin: Origin::Row, ..Self::default() }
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

    pub fn has(&self, role: Role) -> bool {
        self.values[role as usize].is_some()
    }

    /// Takes a role's value out.
    pub fn take_text(&mut self, role: Role) -> Result<String, Refusal> {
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
            // It is read or named like any other date.
            Some(value) if role == Role::Date => Ok(value.to_string()),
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
        if !self.has(Role::Text) && !self.has(Role::Summary) && !is_dgsi {
            return Err(Refusal::corrupt(
                "it has no field for the text; call it \"text\", or name it with --text-field",
            ));
        }
        // A spreadsheet writes dates as its locale says, and not as the site did.
        let is_from_site = is_dgsi && self.origin == Origin::Document;
        let is_plain_date =
            self.values[Role::Date as usize].as_ref().is_some_and(|(field, _)| field.is_plain_date);
        let listed_date = self.written_date(settings)?;
        let single_judge_date = self.take_text(Role::SingleJudgeDate)?;
        let single_judge_date = WrittenDate::parse(&single_judge_date, settings.date_order);
        let is_of_lower_court = is_dgsi && is_plain_date && self.has(Role::LowerCourt);
        let own_date = listed_date.clone().filter(|_| !is_of_lower_court);
        let date = if is_plain_date {
            single_judge_date.or(own_date)
        } else {
            own_date.or(single_judge_date)
        };
        let document_number = self.take_text(Role::DocumentNumber)?;
        let on_site = |date| if is_from_site { dgsi_date(date, &document_number) } else { date };

        let mut record = Record {
            id: self.take_text(Role::Id)?.trim().to_owned(),
            modified: Some(self.take_text(Role::Modified)?).filter(|modified| !modified.is_empty()),
            origin: self.origin,
            date: date.map(on_site),
            ..Record::default()
        };
        if record.id.is_empty() {
            record.id = self.decision_id(&document_number, listed_date.map(on_site))?;
            if !record.id.is_empty() {
                record.origin = Origin::MadeUpId;
            }
        }
        let mut full = self.take_text(Role::Text)?;
        let summary = self.take_text(Role::Summary)?;
        if is_dgsi {
            full = without_descriptors(full);
        }
        if let Some((_, labels)) =
            self.values[Role::Labels as usize].take().filter(|_| !settings.for_prediction)
        {
            if settings.empty_labels == EmptyLabels::Negative && !labels.is_null() {
                record.labels = Some(Vec::new());
            }
            let first = Some(labels).filter(|labels| !is_placeholder(labels, settings));
            for value in first.into_iter().chain(self.take_more_labels(settings)) {
                label_cell::read(value, settings.label_separator.as_deref(), &mut record)?;
            }
            record.add_law_area_parents();
            // Every opinion is about something: without descriptors it is merely not yet filed.
            record.labels.take_if(|labels| is_dgsi && labels.is_empty());
        }
        record.choose_text(full, summary, settings.text);
        Ok(numbered(record.with_text()?, number))
    }

    pub fn written_date(
        &mut self,
        settings: &IngestSettings,
    ) -> Result<Option<WrittenDate>, Refusal> {
        Ok(WrittenDate::parse(&self.take_text(Role::Date)?, settings.date_order))
    }

    pub fn take_more_labels(&mut self, settings: &IngestSettings) -> Vec<Value> {
        self.more_labels.retain(|labels| !is_placeholder(labels, settings));
        std::mem::take(&mut self.more_labels)
    }

    /// Case numbers repeat between courts, and one case can have several decisions. Users keep
    /// these ids, so they depend on the record alone, even where its date is later read otherwise.
    fn decision_id(
        &mut self,
        document_number: &str,
        date: Option<WrittenDate>,
    ) -> Result<String, Refusal> {
        let case = self.take_text(Role::CaseNumber)?;
        let Some(case) = case.lines().map(str::trim).find(|line| !line.is_empty()) else {
            return Ok(String::new());
        };
        let url = self.take_text(Role::Url)?;
        let court = self.take_text(Role::Court)?;
        let database = url.split('/').find_map(|part| part.strip_suffix(".nsf"));
        let decision = match date {
            _ if !document_number.trim().is_empty() => document_number.to_owned(),
            Some(WrittenDate::Clear(date)) => date.to_string(),
            Some(WrittenDate::Numeric { text, .. }) => text,
            Some(WrittenDate::Dgsi { day_first, month_first, .. }) => {
                month_first.or(day_first).map(|date| date.to_string()).unwrap_or_default()
            }
            Some(WrittenDate::Unreadable(_)) | None => String::new(),
        };
        let parts = [database.unwrap_or(&court).trim(), case, decision.trim()];
        Ok(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(":"))
    }
}

fn is_placeholder(labels: &Value, settings: &IngestSettings) -> bool {
    labels.as_str().is_some_and(|cell| settings.is_placeholder(cell))
}

/// A date as far as one decision from dgsi.pt tells it.
fn dgsi_date(date: WrittenDate, document_number: &str) -> WrittenDate {
    let WrittenDate::Numeric { day_first, month_first, text } = date else { return date };
    // Month first, the site always writes slashes.
    if !text.contains('/') {
        return day_first.map_or(WrittenDate::Unreadable(text), WrittenDate::Clear);
    }
    // Most document numbers begin with the date, as SJ199404210001 does.
    let digits = document_number.trim_start_matches(|c: char| !c.is_ascii_digit());
    let is_in_number = |date: &Date| digits.starts_with(&date.to_string().replace('-', ""));
    if day_first.iter().chain(&month_first).any(is_in_number) {
        let day_first = day_first.filter(is_in_number);
        let month_first = month_first.filter(is_in_number);
        return WrittenDate::Dgsi { day_first, month_first, text };
    }
    WrittenDate::Dgsi { day_first, month_first, text }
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
