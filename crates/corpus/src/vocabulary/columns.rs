//! What the columns of a vocabulary's table mean, by their names.

use super::entries::Relation;
use crate::labels::fold_accents;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Address,
    Id,
    Code,
    Term,
    Synonyms,
    Related(Relation),
    Retired,
    InUse,
    Status,
    /// In a draft, these two together say what replaces a term.
    LikelyDuplicateOf,
    Confirmed,
}

/// In English, Dutch and Portuguese, and as ISO 25964 and SKOS abbreviate them.
const NAMES: [(Holds, &str); 13] = [
    (Holds::Address, "uri url iri concepturi"),
    (Holds::Id, "id identifier identificador conceptid termid"),
    (Holds::Code, "notation code codigo notatie notacao nr nummer numero"),
    (
        Holds::Term,
        "preflabel preferredlabel preferredterm label term name descriptor concept subject title voorkeursterm trefwoord naam begrip onderwerp rechtsgebied descritor termo termopreferido termopreferencial nome designacao conceito assunto",
    ),
    (
        Holds::Synonyms,
        "altlabel altlabels hiddenlabel hiddenlabels synonym synonyms alias aliases uf usedfor nonpreferredterm nonpreferredterms alternativelabel alternativelabels alternativeterms alternatieveterm alternatievetermen termosalternativos synoniem synoniemen gebruiktvoor gv sinonimo sinonimos up usadopor usadopara naodescritor naodescritores",
    ),
    (
        Holds::Related(Relation::Broader),
        "broader broaderterm broaderterms broaderid broaderuri bt parent parents parentid ouder breder bredereterm bovenliggend bovenliggendeterm hoofdrechtsgebied tg termogenerico termogeral termosgenericos pai",
    ),
    (
        Holds::Related(Relation::Narrower),
        "narrower narrowerterm narrowerterms nt children nauwereterm engereterm te termoespecifico termosespecificos",
    ),
    (
        Holds::Related(Relation::Successor),
        "replacedby isreplacedby use useinstead see mergedinto gebruik zie vervangendoor usar usese ver substituidopor",
    ),
    (Holds::Retired, "deprecated retired obsolete vervallen obsoleto"),
    (Holds::InUse, "active actief ativo activo"),
    (Holds::Status, "status estado"),
    (Holds::LikelyDuplicateOf, "likelyduplicateof"),
    (Holds::Confirmed, "confirmed"),
];
const PREFIXES: [&str; 6] = ["skos:", "skosxl:", "dct:", "dcterms:", "owl:", "rdfs:"];
const LANGUAGE_LETTERS: usize = 2;

#[derive(Clone, PartialEq)]
pub(super) struct Column {
    pub holds: Holds,
    /// Of names. Empty if the header gives none.
    pub language: String,
}

impl Column {
    /// A name may have a prefix, a number or a language: `skos:altLabel`, `Synonym 2`, `label_fi`.
    pub fn named(heading: &str) -> Option<Self> {
        let heading = fold_accents(&heading.trim().to_lowercase());
        let bare = PREFIXES.iter().find_map(|prefix| heading.strip_prefix(prefix));
        let words = bare.unwrap_or(&heading).split(|c: char| !c.is_alphabetic());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        (1..=words.len()).rev().find_map(|length| {
            let (name, language) = words.split_at(length);
            let holds = holds_by_name(&name.concat())?;
            let is_language = language.len() <= 2
                && language.iter().all(|part| part.len() == LANGUAGE_LETTERS)
                && matches!(holds, Holds::Term | Holds::Synonyms | Holds::Related(_));
            (language.is_empty() || is_language)
                .then(|| Self { holds, language: language.join("-") })
        })
    }
}

fn holds_by_name(name: &str) -> Option<Holds> {
    let found = NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
    found.map(|&(holds, _)| holds)
}
