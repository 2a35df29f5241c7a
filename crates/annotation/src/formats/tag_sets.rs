//! The universal class of each tagger's own tags. `None` is for a tag that is not known.

use crate::pos::Pos::{self, *};

/// The CGN tags that Frog gives.
pub(super) fn from_cgn(tag: &str) -> Option<Pos> {
    let (class, features) = tag.split_once('(')?;
    let has = |feature: &str| features.split([',', ')']).any(|other| other == feature);
    Some(match class {
        "N" if has("eigen") => Propn,
        "N" => Noun,
        "SPEC" if has("deeleigen") => Propn,
        "SPEC" if has("symb") => Sym,
        "SPEC" => X,
        "WW" => Verb,
        "ADJ" => Adj,
        "TW" if has("rang") => Adj,
        "TW" => Num,
        "BW" => Adv,
        "VZ" => Adp,
        "LID" => Det,
        "VNW" if has("det") && !has("bez") => Det,
        "VNW" => Pron,
        "VG" if has("onder") => Sconj,
        "VG" => Cconj,
        "TSW" => Intj,
        "LET" => Punct,
        _ => return None,
    })
}

/// The classes of PALAVRAS, and those printed by Gonçalves and Quaresma (2005).
pub(super) fn from_palavras(tag: &str) -> Option<Pos> {
    Some(match tag {
        "N" => Noun,
        "PROP" => Propn,
        "V" => Verb,
        "ADJ" => Adj,
        "ADV" => Adv,
        "DET" | "ART" | "<pron-det>" => Det,
        "PERS" | "SPEC" | "INDP" | "PRON" | "<pron-pers>" | "<pron-indp>" => Pron,
        "PRP" | "PREP" | "<prep>" => Adp,
        "KC" | "CONJ" => Cconj,
        "KS" => Sconj,
        "NUM" => Num,
        "IN" => Intj,
        "PU" => Punct,
        "EC" => X,
        _ => return None,
    })
}

/// How TreeTagger's Dutch, English (Penn), German (STTS), French and Portuguese (EAGLES) tags begin.
const TREETAGGER_PREFIXES: [(Pos, &str); 17] = [
    (Noun, "noun NN NC NOM"),
    (Propn, "nounprop NP NNP NE NAM"),
    (Verb, "verb V"),
    (Aux, "MD"),
    (Adj, "adj num__ord JJ ADJ AQ AO"),
    (Adv, "adv pronadv RB WRB ADV PAV PROAV PWAV RG RN"),
    (Det, "det DT PDT WDT ART PIAT PDAT PPOSAT DET DA DD DI DP"),
    (Pron, "pron P WP EX"),
    (Adp, "prep IN APP APZR SP PRP"),
    (Cconj, "conj CC KO CONJ"),
    (Sconj, "conjsubo IN/that KOU CS"),
    (Num, "num CD CARD NUM Z"),
    (Part, "part TO RP POS PTK"),
    (Intj, "int UH ITJ INT"),
    (Punct, "punc $ SENT PUN VIRG QUOTE F , : ( ) `` '' ."),
    (Sym, "SYM #"),
    (X, "FW FM LS XY TRUNC ABR"),
];

pub(super) fn from_treetagger(tag: &str, lemma: &str) -> Option<Pos> {
    // PRP is a preposition in Portuguese and French, but a pronoun in the original Penn set.
    const ENGLISH_PRONOUNS: &str =
        "i you he she it we they me him her us them my your his its our their";
    let is_pronoun = || {
        tag.ends_with('$')
            || lemma.ends_with("self")
            || ENGLISH_PRONOUNS.split(' ').any(|word| word.eq_ignore_ascii_case(lemma))
    };
    match tag {
        "PRP" | "PRP$" if is_pronoun() => Some(Pron),
        "I" => Some(Intj),
        _ => Pos::from_name(tag).or_else(|| by_longest_prefix(tag)),
    }
}

fn by_longest_prefix(tag: &str) -> Option<Pos> {
    let mut longest = 0;
    let mut class = None;
    for (pos, prefixes) in TREETAGGER_PREFIXES {
        for prefix in prefixes.split(' ') {
            if tag.starts_with(prefix) && prefix.len() >= longest {
                longest = prefix.len();
                class = Some(pos);
            }
        }
    }
    class
}
