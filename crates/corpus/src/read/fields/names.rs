//! Which role a field has, by its name.

use foldhash::HashMap;

use crate::labels::fold_accents;
use crate::settings::IngestSettings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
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
    /// A document's source.
    Group,
    /// Its place in a benchmark's splits.
    Part,
    /// In a queue: the labels that needed no review, and the precision promised for them if the
    /// row was drawn to test that.
    Accepted,
    SpotCheck,
}

pub(super) const ROLES: usize = NAMES.len();

const COURT_NAMES: &str = "court tribunal";
const FILE_NAMES: &str = "file filename filepath path bestand bestandsnaam ficheiro nomedoficheiro arquivo nomedoarquivo";

/// The usual names of each role, as [`key`]s, best first. A star marks those of dgsi.pt.
const NAMES: [(Role, &str); 19] = [
    (
        Role::Id,
        "id ecli *parecer *nodoparecer *ndoparecer identifier docid documentid celexid identificador kenmerk",
    ),
    (
        Role::Text,
        "text fulltext *decisaotextointegral *textointegral texto tekst volledigetekst tekstuitspraak uitspraaktekst body content inhoud uitspraak sentence document",
    ),
    (Role::Summary, "*conclusoes *sumario summary inhoudsindicatie samenvatting abstract resumo"),
    (
        Role::Labels,
        "labels label *descritores descritor descriptors rechtsgebieden rechtsgebied lawareas lawarea categories category categorieen categorie categorias categoria subjects subjecturis subject classes class classe tags topics topic etiquetas rotulos cats choices choice taxonomy sentiment",
    ),
    (
        Role::Date,
        "date datedecision decisiondate *datadoacordao *datadavotacao *datadoparecer *datadadecisao uitspraakdatum datumuitspraak datum data",
    ),
    (Role::Modified, "modified"),
    (Role::CaseNumber, "*processo"),
    (Role::DocumentNumber, "*nododocumento *ndodocumento"),
    (Role::Court, COURT_NAMES),
    (Role::Url, "url"),
    (Role::Digest, "textdigest"),
    (Role::Checked, "checked"),
    (Role::Predicted, "predicted"),
    (
        Role::SingleJudgeDate,
        "*datadadecisaosumaria *datadadecisaosingular *datadareclamacao *datadasentenca",
    ),
    (Role::LowerCourt, "*tribunalrecurso *processonotribunalrecurso"),
    (Role::Group, "group"),
    (Role::Part, "split"),
    (Role::Accepted, "accepted"),
    (Role::SpotCheck, "spotcheck"),
];

/// What a name means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Field {
    pub role: Role,
    /// Of several fields with one role, the lowest rank wins.
    pub rank: usize,
    pub is_dgsi: bool,
    /// It is called just "Data".
    pub is_plain_date: bool,
    /// Its place among several fields that the user named for one role.
    pub part: Option<usize>,
}

impl Field {
    const NAMED_RANK: usize = 0;

    pub fn is_named(self) -> bool {
        self.rank == Self::NAMED_RANK
    }

    /// A field that the user pointed out.
    pub fn named(role: Role) -> Self {
        Self { role, rank: Self::NAMED_RANK, is_dgsi: false, is_plain_date: false, part: None }
    }
}

/// A field that the settings name.
pub(crate) struct NamedField {
    pub field: Field,
    pub name: String,
}

/// The names in a setting such as `title, body`.
pub(crate) fn names_in(setting: &str) -> impl Iterator<Item = &str> {
    setting.split(',').map(str::trim)
}

fn named_in(settings: &IngestSettings) -> Vec<NamedField> {
    let names = [
        (Role::Id, &settings.id_field),
        (Role::Text, &settings.text_field),
        (Role::Summary, &settings.summary_field),
        (Role::Labels, &settings.label_field),
        (Role::Date, &settings.date_field),
        (Role::Group, &settings.group_field),
        (Role::Part, &settings.split_field),
    ];
    let mut named = Vec::new();
    for (role, setting) in names {
        let Some(setting) = setting else { continue };
        if !setting.contains(',') || !matches!(role, Role::Text | Role::Labels) {
            named.push(NamedField { field: Field::named(role), name: setting.clone() });
            continue;
        }
        for (at, name) in names_in(setting).enumerate() {
            let field = Field { part: Some(at), ..Field::named(role) };
            named.push(NamedField { field, name: name.to_owned() });
        }
    }
    named
}

/// The names that are looked for.
pub(crate) struct Fields {
    by_key: HashMap<String, Field>,
    /// The fields that a table must have.
    pub required: Vec<NamedField>,
    /// The named fields that may lie inside others, such as `text.en`.
    pub paths: Vec<String>,
    /// Labels are wanted, and the user has not said where they are.
    pub names_no_labels: bool,
}

impl Fields {
    /// Whether a dotted path starts at the field of this name.
    pub fn begins_a_path(&self, name: &str) -> bool {
        let mut first_steps = self.paths.iter().filter_map(|path| path.split('.').next());
        first_steps.any(|step| key(step) == key(name))
    }

    /// A field that the settings name must be there, and no other has its role.
    pub fn exact(settings: &IngestSettings) -> Self {
        let named = named_in(settings);
        let is_taken = |role: Role| {
            let role = if role == Role::SingleJudgeDate { Role::Date } else { role };
            named.iter().any(|named| named.field.role == role)
        };
        let mut by_key = usual_fields();
        by_key.retain(|_, field| !is_taken(field.role));
        add_named(&mut by_key, &named);
        let names_no_labels = settings.label_field.is_none();
        Self { by_key, paths: paths_among(&named), required: named, names_no_labels }
    }

    /// The usual names stand in for a named field that is missing.
    pub fn lenient(settings: &IngestSettings) -> Self {
        let mut by_key = usual_fields();
        let named = named_in(settings);
        add_named(&mut by_key, &named);
        let names_no_labels = settings.label_field.is_none() && !settings.for_prediction;
        Self { by_key, paths: paths_among(&named), required: Vec::new(), names_no_labels }
    }

    pub fn has_role(&self, name: &str, role: Role) -> bool {
        self.find(name).is_some_and(|field| field.role == role)
    }

    pub fn find(&self, name: &str) -> Option<Field> {
        // Most names are their own keys.
        if let Some(&field) = self.by_key.get(name) {
            return Some(field);
        }
        let key = key(name);
        self.by_key.get(&key).copied().or_else(|| self.find_in_series(&key))
    }

    /// "Descritor 1" and "Descritor 2" hold names. "label_1" is more often a column of flags.
    fn find_in_series(&self, key: &str) -> Option<Field> {
        let field = *self.by_key.get(without_number(key))?;
        let holds_names =
            field.is_named() || key.starts_with("descritor") || key.starts_with("rechtsgebied");
        (field.role == Role::Labels && holds_names).then_some(field)
    }
}

fn usual_fields() -> HashMap<String, Field> {
    let mut by_key = HashMap::default();
    for (role, names) in NAMES {
        for (rank, name) in (Field::NAMED_RANK + 1..).zip(names.split(' ')) {
            let is_dgsi = name.starts_with('*');
            let is_plain_date = name == "data";
            by_key.insert(
                name.replace('*', ""),
                Field { role, rank, is_dgsi, is_plain_date, part: None },
            );
        }
    }
    by_key
}

fn add_named(by_key: &mut HashMap<String, Field>, named: &[NamedField]) {
    for NamedField { field, name } in named {
        by_key.insert(key(name), *field);
    }
}

fn paths_among(named: &[NamedField]) -> Vec<String> {
    named.iter().map(|field| field.name.clone()).filter(|name| name.contains('.')).collect()
}

/// Whether a record's field is the one that the user named, or one of a numbered series of it.
pub(crate) fn is_called(field: &str, named: &str) -> bool {
    let field = key(field);
    let named = key(named);
    field == named || without_number(&field) == named
}

/// Whether a name is one of the usual ones for a court.
pub(super) fn names_court(name: &str) -> bool {
    COURT_NAMES.split(' ').any(|usual| usual == key(name))
}

/// Whether a column is called as one of file names is.
pub(crate) fn names_file(name: &str) -> bool {
    FILE_NAMES.split(' ').any(|usual| usual == key(name))
}

/// A name without what varies between one saving of a file and the next.
pub(super) fn key(name: &str) -> String {
    let mut key = fold_accents(&name.to_lowercase()).replace('º', "o");
    key.retain(char::is_alphanumeric);
    key
}

fn without_number(key: &str) -> &str {
    key.trim_end_matches(|c: char| c.is_ascii_digit())
}
