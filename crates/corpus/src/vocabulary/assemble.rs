//! Joining a file's entries into concepts, and finding what is wrong with them.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::concept::{Concept, ConceptName, Meaning};
use super::entries::{Entry, PlacedName, Relation};
use super::thesaurus::Thesaurus;
use crate::error::VocabularyFault;
use crate::hierarchy::cycle::link_in_cycle;
use crate::labels::accented_key;
use crate::place::{Place, RecordFault};

/// A link between two concepts, by their numbers.
struct PlacedLink<'a> {
    /// The narrower or the replaced one.
    from: u32,
    to: u32,
    place: &'a Place,
}

/// Also returns the faults that the vocabulary can be used with.
pub(super) fn assemble(
    entries: Vec<Entry>,
) -> Result<(Thesaurus, Vec<RecordFault>), VocabularyFault> {
    let entries = one_for_each_id(entries)?;
    let mut remarks = Vec::new();
    let concepts = entries.iter().map(|entry| unlinked_concept(entry, &mut remarks)).collect();
    // Here even a retired concept means itself, so that references can be followed step by step.
    let unlinked = Thesaurus::new(concepts, None);
    let Links { broader, successors } = links(&entries, &unlinked, &mut remarks);
    ensure_no_cycle(&broader, &unlinked, "lie below")?;
    ensure_no_cycle(&successors, &unlinked, "be replaced by")?;

    let mut concepts = unlinked.concepts().to_vec();
    for (concept, entry) in concepts.iter_mut().zip(&entries) {
        let is_replaced = entry.references.iter().any(|it| it.relation == Relation::Successor);
        concept.is_retired = entry.is_retired || is_replaced;
    }
    add_successors(&mut concepts, &successors);
    add_broader(&mut concepts, &broader);
    remark_on_shared_names(&entries, &concepts, &mut remarks);
    remarks.sort_by(|a, b| (&a.place.file, a.place.line).cmp(&(&b.place.file, b.place.line)));
    Ok((Thesaurus::new(concepts, None), remarks))
}

/// Sorted by id. A table may repeat a concept's row for each synonym or broader term.
fn one_for_each_id(entries: Vec<Entry>) -> Result<Vec<Entry>, VocabularyFault> {
    let mut by_id = BTreeMap::<String, Entry>::new();
    let mut ids_of_terms = HashMap::<String, String>::default();
    for mut entry in entries {
        if entry.id.is_empty() {
            let Some(term) = entry.preferred().next().map(|placed| placed.name.text.clone()) else {
                return Err(VocabularyFault::NoTerm { place: entry.place });
            };
            entry.id = ids_of_terms.entry(accented_key(&term)).or_insert(term).clone();
        }
        let Some(first) = by_id.get_mut(&entry.id) else {
            by_id.insert(entry.id.clone(), entry);
            continue;
        };
        for later in entry.preferred() {
            if let Some(earlier) = first.preferred().find(|earlier| are_rivals(earlier, later)) {
                return Err(VocabularyFault::RepeatedId {
                    id: entry.id.clone(),
                    terms: [earlier, later].map(|placed| placed.name.text.clone()).into(),
                    first: earlier.place.clone(),
                    second: later.place.clone(),
                });
            }
        }
        first.codes.append(&mut entry.codes);
        first.names.append(&mut entry.names);
        first.references.append(&mut entry.references);
        first.is_retired |= entry.is_retired;
    }
    Ok(by_id.into_values().collect())
}

/// Two different preferred terms in one language.
fn are_rivals(one: &PlacedName, other: &PlacedName) -> bool {
    one.name.language == other.name.language
        && one.name.text != other.name.text
        && accented_key(&one.name.text) != accented_key(&other.name.text)
}

fn unlinked_concept(entry: &Entry, remarks: &mut Vec<RecordFault>) -> Concept {
    let mut preferred: Vec<&PlacedName> = entry.preferred().collect();
    preferred.sort_by_key(|placed| &placed.name);
    for pair in preferred.windows(2).filter(|pair| are_rivals(pair[0], pair[1])) {
        let detail = format!(
            "the id {} is repeated, with '{}' here and '{}' at {}; both are read as names of one concept",
            entry.id, pair[1].name.text, pair[0].name.text, pair[0].place
        );
        remarks.push(RecordFault { place: pair[1].place.clone(), detail });
    }
    let mut names: Vec<ConceptName> = entry.names.iter().map(|it| it.name.clone()).collect();
    names.sort_unstable();
    names.dedup();
    let mut codes = entry.codes.clone();
    codes.sort_unstable();
    codes.dedup();
    Concept { id: entry.id.clone(), codes, names, ..Concept::default() }
}

#[derive(Default)]
struct Links<'a> {
    broader: Vec<PlacedLink<'a>>,
    successors: Vec<PlacedLink<'a>>,
}

fn links<'a>(entries: &'a [Entry], all: &Thesaurus, remarks: &mut Vec<RecordFault>) -> Links<'a> {
    let mut links = Links::default();
    for (own, entry) in (0..).zip(entries) {
        for reference in &entry.references {
            let place = &reference.place;
            let meaning = all.find(&reference.target);
            let Meaning::Concept(other) = meaning else {
                let fault = match meaning {
                    Meaning::Ambiguous(..) => "fits several concepts, so write its id",
                    _ => "is not in the vocabulary",
                };
                let detail = format!(
                    "'{}' refers to '{}', which {fault}; that link is left out",
                    all.term(own),
                    reference.target
                );
                remarks.push(RecordFault { place: place.clone(), detail });
                continue;
            };
            let (list, from, to) = match reference.relation {
                Relation::Broader => (&mut links.broader, own, other),
                Relation::Narrower => (&mut links.broader, other, own),
                Relation::Successor => (&mut links.successors, own, other),
                Relation::Predecessor => (&mut links.successors, other, own),
            };
            list.push(PlacedLink { from, to, place });
        }
    }
    links
}

fn ensure_no_cycle(
    links: &[PlacedLink],
    all: &Thesaurus,
    relation: &'static str,
) -> Result<(), VocabularyFault> {
    let pairs: Vec<(u32, u32)> = links.iter().map(|link| (link.to, link.from)).collect();
    let Some(at) = link_in_cycle(&pairs) else { return Ok(()) };
    let PlacedLink { from, to, place } = links[at];
    Err(VocabularyFault::Cycle {
        place: place.clone(),
        from: all.term(from).into(),
        to: all.term(to).into(),
        relation,
    })
}

/// Follows each chain of replacements to its current concepts. There is no cycle.
fn add_successors(concepts: &mut [Concept], links: &[PlacedLink]) {
    let mut waiting_for = vec![0; concepts.len()];
    let mut replaces = vec![Vec::new(); concepts.len()];
    for link in links {
        concepts[link.from as usize].is_retired = true;
        waiting_for[link.from as usize] += 1;
        replaces[link.to as usize].push(link.from as usize);
    }
    let mut settled: Vec<usize> = (0..concepts.len()).filter(|&at| waiting_for[at] == 0).collect();
    while let Some(at) = settled.pop() {
        let concept = &mut concepts[at];
        concept.successors.sort_unstable();
        concept.successors.dedup();
        // Two are enough to show that a label cannot be replaced unasked.
        concept.successors.truncate(2);
        let current = if concept.is_retired { concept.successors.clone() } else { vec![at as u32] };
        for &earlier in &replaces[at] {
            concepts[earlier].successors.extend(&current);
            waiting_for[earlier] -= 1;
            if waiting_for[earlier] == 0 {
                settled.push(earlier);
            }
        }
    }
}

/// A broader concept that was replaced gives way to its successor.
fn add_broader(concepts: &mut [Concept], links: &[PlacedLink]) {
    for &PlacedLink { from, to, .. } in links {
        let current = concepts[to as usize].meaning(to).concept();
        concepts[from as usize].broader.extend(current.filter(|&current| current != from));
    }
    for concept in concepts {
        concept.broader.sort_unstable();
        concept.broader.dedup();
    }
}

/// Names that two current concepts have in one language.
fn remark_on_shared_names(entries: &[Entry], concepts: &[Concept], remarks: &mut Vec<RecordFault>) {
    let mut holders = HashMap::<(&str, String), (&Entry, &PlacedName)>::default();
    let current = entries.iter().zip(concepts).filter(|(_, concept)| !concept.is_retired);
    for (entry, _) in current {
        for placed in &entry.names {
            let key = (placed.name.language.as_str(), accented_key(&placed.name.text));
            let &mut (other, earlier) = holders.entry(key).or_insert((entry, placed));
            if other.id == entry.id {
                continue;
            }
            let result = match (earlier.name.is_synonym, placed.name.is_synonym) {
                (true, true) => "a document with this synonym gets neither",
                (false, false) => "documents must give the id",
                _ => "it means the one whose preferred term it is",
            };
            let detail = format!(
                "'{}' is ambiguous: it names {} here and {} at {}; {result}",
                placed.name.text, entry.id, other.id, earlier.place
            );
            remarks.push(RecordFault { place: placed.place.clone(), detail });
        }
    }
}
