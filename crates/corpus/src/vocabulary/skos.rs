//! The concepts that SKOS and SKOS-XL describe.

use foldhash::HashMap;
use oxrdf::{Literal, NamedOrBlankNode, Term, Triple};

use super::entries::{Entry, Relation};
use super::rdf::BASE;
use crate::place::Place;

const SKOS: &str = "http://www.w3.org/2004/02/skos/core#";
const SKOS_XL: &str = "http://www.w3.org/2008/05/skos-xl#";
const DUBLIN_CORE: &str = "http://purl.org/dc/terms/";
const TYPE: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
const PLAIN_LABEL: &str = "http://www.w3.org/2000/01/rdf-schema#label";
const DEPRECATED: &str = "http://www.w3.org/2002/07/owl#deprecated";
/// These have names too.
const NOT_CONCEPTS: [&str; 3] = ["ConceptScheme", "Collection", "OrderedCollection"];

/// The predicates that matter here.
#[derive(Clone, Copy)]
enum Property {
    Type,
    Name {
        is_synonym: bool,
    },
    /// It points to a resource with a [`Self::LiteralForm`].
    XlName {
        is_synonym: bool,
    },
    LiteralForm,
    PlainLabel,
    Notation,
    Deprecated,
    Related(Relation),
}

impl Property {
    fn of(predicate: &str) -> Option<Self> {
        let (namespace, name) = predicate.split_at(predicate.rfind(['#', '/'])? + 1);
        Some(match (namespace, name) {
            (SKOS, "prefLabel") => Self::Name { is_synonym: false },
            (SKOS, "altLabel" | "hiddenLabel") => Self::Name { is_synonym: true },
            (SKOS_XL, "prefLabel") => Self::XlName { is_synonym: false },
            (SKOS_XL, "altLabel" | "hiddenLabel") => Self::XlName { is_synonym: true },
            (SKOS_XL, "literalForm") => Self::LiteralForm,
            (SKOS, "notation") => Self::Notation,
            (SKOS, "broader") => Self::Related(Relation::Broader),
            (SKOS, "narrower") => Self::Related(Relation::Narrower),
            (DUBLIN_CORE, "isReplacedBy") => Self::Related(Relation::Successor),
            (DUBLIN_CORE, "replaces") => Self::Related(Relation::Predecessor),
            _ if predicate == TYPE => Self::Type,
            _ if predicate == PLAIN_LABEL => Self::PlainLabel,
            _ if predicate == DEPRECATED => Self::Deprecated,
            _ => return None,
        })
    }
}

/// What is said of one subject, which may turn out to be no concept.
struct Resource {
    entry: Entry,
    is_typed_as_concept: bool,
    is_typed_otherwise: bool,
    /// Whether it is a synonym, and the label's resource.
    xl_names: Vec<(bool, String)>,
    plain_labels: Vec<Literal>,
}

impl Resource {
    fn new(id: &str, place: &Place) -> Self {
        Self {
            entry: Entry::new(id, place.clone()),
            is_typed_as_concept: false,
            is_typed_otherwise: false,
            xl_names: Vec::new(),
            plain_labels: Vec::new(),
        }
    }

    /// Many vocabularies type their concepts with a class of their own.
    fn is_concept(&self) -> bool {
        let has_term = self.entry.preferred().next().is_some();
        let is_replaced = self.entry.references.iter().any(|it| it.relation == Relation::Successor);
        self.is_typed_as_concept || (!self.is_typed_otherwise && (has_term || is_replaced))
    }
}

#[derive(Default)]
pub(super) struct Statements {
    /// In the order of the file.
    resources: Vec<Resource>,
    numbers: HashMap<String, usize>,
    literal_forms: HashMap<String, Vec<(Literal, Place)>>,
}

impl Statements {
    pub fn add(&mut self, triple: Triple, place: &Place) {
        let Some(property) = Property::of(triple.predicate.as_str()) else { return };
        let subject = match &triple.subject {
            NamedOrBlankNode::NamedNode(node) => without_base(node.as_str()),
            // A concept needs an id that stays the same, and a label does not.
            NamedOrBlankNode::BlankNode(node) if matches!(property, Property::LiteralForm) => {
                node.as_str()
            }
            NamedOrBlankNode::BlankNode(_) => return,
        };
        match (property, triple.object) {
            (Property::LiteralForm, Term::Literal(text)) => {
                self.literal_forms.entry(subject.into()).or_default().push((text, place.clone()));
            }
            (_, Term::Literal(text)) => {
                add_text(self.resource(subject, place), property, text, place)
            }
            (_, Term::NamedNode(node)) => {
                add_link(
                    self.resource(subject, place),
                    property,
                    without_base(node.as_str()),
                    place,
                );
            }
            (_, Term::BlankNode(node)) if matches!(property, Property::XlName { .. }) => {
                add_link(self.resource(subject, place), property, node.as_str(), place);
            }
            (_, Term::BlankNode(_)) => {}
        }
    }

    fn resource(&mut self, id: &str, place: &Place) -> &mut Resource {
        let number = self.numbers.get(id).copied().unwrap_or_else(|| {
            self.numbers.insert(id.into(), self.resources.len());
            self.resources.push(Resource::new(id, place));
            self.resources.len() - 1
        });
        &mut self.resources[number]
    }

    pub fn into_entries(self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for mut resource in self.resources {
            for (is_synonym, label) in &resource.xl_names {
                for (text, place) in self.literal_forms.get(label).into_iter().flatten() {
                    add_name(&mut resource.entry, text, *is_synonym, place);
                }
            }
            if !resource.is_concept() {
                continue;
            }
            let Resource { mut entry, plain_labels, .. } = resource;
            if entry.preferred().next().is_none() {
                let place = entry.place.clone();
                for text in &plain_labels {
                    add_name(&mut entry, text, false, &place);
                }
            }
            entries.push(entry);
        }
        entries
    }
}

fn without_base(address: &str) -> &str {
    address.trim_prefix(BASE)
}

fn add_name(entry: &mut Entry, text: &Literal, is_synonym: bool, place: &Place) {
    entry.add_name(text.value(), text.language().unwrap_or_default(), is_synonym, place);
}

fn add_text(resource: &mut Resource, property: Property, text: Literal, place: &Place) {
    let entry = &mut resource.entry;
    match property {
        Property::Name { is_synonym } => add_name(entry, &text, is_synonym, place),
        Property::PlainLabel => resource.plain_labels.push(text),
        Property::Notation => entry.codes.push(text.value().trim().into()),
        Property::Deprecated => entry.is_retired |= ["true", "1"].contains(&text.value()),
        Property::Related(relation) => entry.refer(relation, text.value(), place),
        Property::Type | Property::XlName { .. } | Property::LiteralForm => {}
    }
}

fn add_link(resource: &mut Resource, property: Property, target: &str, place: &Place) {
    match property {
        Property::Type => {
            let class = target.strip_prefix(SKOS).unwrap_or_default();
            resource.is_typed_as_concept |= class == "Concept";
            resource.is_typed_otherwise |=
                NOT_CONCEPTS.contains(&class) || target.starts_with(SKOS_XL);
        }
        Property::XlName { is_synonym } => resource.xl_names.push((is_synonym, target.into())),
        Property::Related(relation) => resource.entry.refer(relation, target, place),
        _ => {}
    }
}
