//! Labels that are probably another label in a different form.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::labels::fold_accents;

/// Articles, prepositions and "and" in Portuguese, Dutch and English, without accents.
const SMALL_WORDS: &str = "a o as os ao aos de do da dos das em no na nos nas e por pelo pela para \
    het een van en in op the of and for to on";
/// A plural's ending, and its singular's. In these languages, without accents.
const PLURALS: [(&str, &str); 14] = [
    ("oes", "ao"),
    ("aes", "ao"),
    ("ais", "al"),
    ("eis", "el"),
    ("eis", "il"),
    ("is", "il"),
    ("ns", "m"),
    ("ies", "y"),
    ("heden", "heid"),
    ("ken", "ak"),
    ("es", ""),
    ("en", ""),
    ("n", ""),
    ("s", ""),
];
const SHORTEST_SINGULAR: usize = 3;
/// In a shorter label, one other letter usually makes another word.
const SHORTEST_WITH_TYPO: usize = 7;
const LONGEST_WITH_TYPO: usize = 120;
/// A typing error is at least this many times rarer than the right spelling, unless it stands once.
const TYPO_RARITY: usize = 4;
const FEWEST_INITIALS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Likeness {
    Wording,
    Plural,
    Abbreviation,
    Typo,
}

impl Likeness {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wording => "wording",
            Self::Plural => "plural",
            Self::Abbreviation => "abbreviation",
            Self::Typo => "typo",
        }
    }
}

struct Label {
    /// In lower case, without accents.
    words: Vec<String>,
    /// Those that are not small.
    telling: Vec<String>,
    has_stop: bool,
    documents: usize,
}

impl Label {
    fn new(name: &str, documents: usize) -> Self {
        let plain = fold_accents(&name.to_lowercase());
        // The signs of `C++` and `C#` are part of the word.
        let words = plain.split(|c: char| !c.is_alphanumeric() && !"+#".contains(c));
        let words: Vec<String> = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
        let is_spelt_out = words.iter().all(|word| word.len() == 1);
        let is_small = |(at, word): &(usize, &String)| {
            // The last word of "vitamin A" is none.
            let may_be = !is_spelt_out && at + 1 < words.len();
            may_be && SMALL_WORDS.split(' ').any(|small| small == *word)
        };
        let telling = words.iter().enumerate().filter(|word| !is_small(word));
        let telling = telling.map(|(_, word)| word.clone()).collect();
        Self { words, telling, has_stop: name.contains('.'), documents }
    }

    fn letters(&self) -> String {
        self.words.concat()
    }

    fn initials(&self) -> String {
        self.telling.iter().filter_map(|word| word.chars().next()).collect()
    }
}

/// For each label, any other that it is probably a duplicate of. Following those never goes round.
pub(super) fn likely_duplicates(
    names: &[String],
    sizes: &[usize],
) -> Vec<Option<(usize, Likeness)>> {
    let labels: Vec<Label> =
        names.iter().zip(sizes).map(|(name, &size)| Label::new(name, size)).collect();
    let mut commonest_first: Vec<usize> = (0..labels.len()).collect();
    commonest_first.sort_by_key(|&at| Reverse(labels[at].documents));

    let mut found = vec![None; labels.len()];
    let mut originals = Originals { labels: &labels, ..Originals::default() };
    for &at in &commonest_first {
        found[at] = originals.of(&labels[at]);
        if found[at].is_none() {
            originals.add(at);
        }
    }
    // The long form is the original even if it is the rarer.
    for (at, label) in labels.iter().enumerate() {
        if found[at].is_none() {
            found[at] = originals.long_form_of(label).map(|long| (long, Likeness::Abbreviation));
        }
    }
    found
}

/// The labels so far that are no duplicates. Each list has the commonest first.
#[derive(Default)]
struct Originals<'a> {
    labels: &'a [Label],
    by_wording: HashMap<String, usize>,
    by_singular: HashMap<String, Vec<usize>>,
    by_initials: HashMap<String, Vec<usize>>,
    /// By their letters, whole and with each left out in turn.
    by_near_spelling: HashMap<String, Vec<usize>>,
}

impl Originals<'_> {
    fn add(&mut self, at: usize) {
        let label = &self.labels[at];
        for wording in [label.letters(), label.telling.concat()] {
            self.by_wording.entry(wording).or_insert(at);
        }
        self.by_singular.entry(beginnings(label)).or_default().push(at);
        self.by_initials.entry(label.initials()).or_default().push(at);
        for spelling in near_spellings(label) {
            self.by_near_spelling.entry(spelling).or_default().push(at);
        }
    }

    fn of(&self, label: &Label) -> Option<(usize, Likeness)> {
        let wordings = [label.letters(), label.telling.concat()];
        let same_words = wordings.iter().filter(|wording| !wording.is_empty());
        let same_words = same_words.filter_map(|wording| self.by_wording.get(wording).copied());
        let mut same_words = same_words.filter(|&at| numbers(&self.labels[at]) == numbers(label));
        if let Some(original) = same_words.next() {
            return Some((original, Likeness::Wording));
        }
        if let Some(original) = self.first(&self.by_singular, &beginnings(label), |other| {
            label.telling.iter().zip(&other.telling).all(|(a, b)| differ_in_number(a, b))
        }) {
            return Some((original, Likeness::Plural));
        }
        let spellings = near_spellings(label).into_iter();
        let originals = spellings.filter_map(|spelling| {
            self.first(&self.by_near_spelling, &spelling, |other| is_typo_of(label, other))
        });
        let original = originals.max_by_key(|&at| (self.labels[at].documents, Reverse(at)))?;
        Some((original, Likeness::Typo))
    }

    /// For initials such as `IVA`, and for cut words such as `Proc. civil`.
    fn long_form_of(&self, label: &Label) -> Option<usize> {
        let letters = label.letters();
        let is_one_word = label.words.len() == 1 || label.words.len() == letters.len();
        if is_one_word && letters.len() >= FEWEST_INITIALS && !letters.contains(char::is_numeric) {
            let is_longer = |other: &Label| other.letters().len() > letters.len();
            let mut fitting = self.by_initials.get(&letters).into_iter().flatten().copied();
            let first = fitting.find(|&at| is_longer(&self.labels[at]));
            // Two initials fit too many labels by chance.
            let is_sure = letters.len() > FEWEST_INITIALS || fitting.next().is_none();
            if first.is_some() && is_sure {
                return first;
            }
        }
        self.first(&self.by_initials, &label.initials(), |other| {
            let mut pairs = label.telling.iter().zip(&other.telling);
            label.has_stop
                && !other.has_stop
                && numbers(label) == numbers(other)
                && label.telling != other.telling
                && pairs.all(|(short, long)| long.starts_with(short.as_str()))
                && label.words.len() < letters.len()
        })
    }

    fn first(
        &self,
        lists: &HashMap<String, Vec<usize>>,
        key: &str,
        fits: impl Fn(&Label) -> bool,
    ) -> Option<usize> {
        lists.get(key)?.iter().copied().find(|&at| fits(&self.labels[at]))
    }
}

/// The words with a digit, and any last letter on its own: what tells the items of a series apart.
fn numbers(label: &Label) -> Vec<&String> {
    let is_roman = |word: &str| word.chars().all(|c| "ivx".contains(c));
    let is_number = |word: &&String| word.contains(char::is_numeric) || is_roman(word);
    let mut numbers: Vec<&String> = label.words.iter().filter(is_number).collect();
    if label.words.iter().all(|word| word.len() == 1 && !word.contains(char::is_numeric)) {
        return Vec::new();
    }
    numbers.extend(label.words.last().filter(|word| word.len() == 1));
    numbers
}

/// Equal for a singular and its plural.
fn beginnings(label: &Label) -> String {
    let beginning = |word: &String| {
        let length =
            if word.contains(char::is_numeric) { word.len() } else { SHORTEST_SINGULAR - 1 };
        word.chars().take(length).collect::<String>()
    };
    label.telling.iter().map(beginning).collect::<Vec<_>>().join(" ")
}

/// Whether two words are the same but for being singular or plural.
fn differ_in_number(one: &str, other: &str) -> bool {
    let is_plural_of = |plural: &str, singular: &str| {
        let has_endings = |(of_plural, of_singular): &(&str, &str)| {
            let stem = plural.strip_suffix(of_plural);
            stem.is_some() && stem == singular.strip_suffix(of_singular)
        };
        singular.len() >= SHORTEST_SINGULAR && PLURALS.iter().any(has_endings)
    };
    one == other || is_plural_of(one, other) || is_plural_of(other, one)
}

/// Two labels that differ by one letter, or by a swap of two, share one of these.
fn near_spellings(label: &Label) -> Vec<String> {
    let letters = label.letters();
    if !(SHORTEST_WITH_TYPO - 1..=LONGEST_WITH_TYPO).contains(&letters.len()) {
        return Vec::new();
    }
    let without =
        |(at, letter): (usize, char)| [&letters[..at], &letters[at + letter.len_utf8()..]].concat();
    let mut spellings: Vec<String> = letters.char_indices().map(without).collect();
    spellings.push(letters);
    spellings.dedup();
    spellings
}

fn is_typo_of(label: &Label, other: &Label) -> bool {
    let is_rare = label.documents == 1 || TYPO_RARITY * label.documents <= other.documents;
    // A first letter more or less makes an opposite: "ilegal" is no "legal".
    let begins_alike = label.initials() == other.initials();
    is_rare
        && begins_alike
        && other.letters().len() >= SHORTEST_WITH_TYPO
        && numbers(label) == numbers(other)
        && strsim::damerau_levenshtein(&label.letters(), &other.letters()) == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of the second label, which is the rarer.
    fn likeness(common: &str, rare: &str) -> Option<Likeness> {
        let found = likely_duplicates(&[common.into(), rare.into()], &[20, 1]);
        assert_eq!(found[0], None, "{common}");
        found[1].map(|(_, likeness)| likeness)
    }

    #[test]
    fn finds_other_forms_of_a_label() {
        for (common, rare, expected) in [
            ("CONTRATO DE TRABALHO", "Contrato trabalho", Likeness::Wording),
            ("MÁ FÉ", "MA-FE", Likeness::Wording),
            ("DANO MORAL", "DANOS MORAIS", Likeness::Plural),
            ("PRESTAÇÕES", "PRESTAÇÃO", Likeness::Plural),
            ("Uitkering", "Uitkeringen", Likeness::Plural),
            ("ARRENDAMENTO", "ARRENDAMNETO", Likeness::Typo),
            ("Huurrecht", "Huurecht", Likeness::Typo),
            ("IMPOSTO SOBRE VEÍCULOS", "ISV", Likeness::Abbreviation),
            ("CÓDIGO DE PROCESSO CIVIL", "C.P.C.", Likeness::Abbreviation),
            ("PROCESSO CIVIL", "PROC. CIVIL", Likeness::Abbreviation),
        ] {
            assert_eq!(likeness(common, rare), Some(expected), "{rare}");
        }
    }

    #[test]
    fn leaves_opposites_and_series_apart() {
        for (common, rare) in [
            ("LEGITIMIDADE", "ILEGITIMIDADE"),
            ("Artikel 11", "Artikel 12"),
            ("Artikel 1 2", "Artikel 12"),
            ("Bijlage II", "Bijlage III"),
            ("Categoria A", "Categoria B"),
            ("DANO", "DONO"),
            ("C", "C++"),
        ] {
            assert_eq!(likeness(common, rare), None, "{rare}");
        }
    }
}
