//! How much of each label's name stands in one document, and where.

use lexcat_svm::Entry;

use super::names::NameIndex;

/// The shares of all of a name's words add up to this, whatever the rounding.
const WHOLE: f32 = 0.999;

#[derive(Clone, Copy, Default)]
pub struct NameMatch {
    /// The share that stands there as it is.
    pub exact: f32,
    /// The share that stands there in any form.
    pub loose: f32,
    /// How much those words weigh in the document.
    pub prominence: f32,
    /// How many of its words were found.
    pub words: u32,
    /// How many different words the text has before the first of those, and before the last.
    pub first: u32,
    pub last: u32,
    /// A bit for each of them. In a text with many names, some words share a bit.
    stems: u64,
}

impl NameMatch {
    pub fn is_exact(self) -> bool {
        self.exact > WHOLE
    }

    pub fn is_loose(self) -> bool {
        self.loose > WHOLE
    }

    /// Whether another name has all of its words, and more.
    pub fn lies_within(self, other: Self) -> bool {
        self.words < other.words && self.stems & !other.stems == 0
    }
}

/// One thread's buffers, which hold the latest document.
#[derive(Default)]
pub struct NameMatches {
    by_label: Vec<NameMatch>,
    /// The labels of which some word was found.
    touched: Vec<u32>,
    /// Those whose whole name stands there as it is. Sorted.
    pub exact: Vec<u32>,
}

/// A word of the text that has the stem of some name's word.
struct Form {
    stem: u32,
    place: u32,
    entry: Entry,
}

impl NameMatches {
    pub fn of(&self, label: u32) -> NameMatch {
        self.by_label[label as usize]
    }

    /// The labels whose whole name stands there in some form.
    pub fn loose(&self) -> impl Iterator<Item = u32> {
        self.touched.iter().copied().filter(|&label| self.of(label).is_loose())
    }

    /// A row has its words in the order in which they first occur.
    pub fn find(&mut self, names: &NameIndex, row: &[Entry]) {
        for label in self.touched.drain(..) {
            self.by_label[label as usize] = NameMatch::default();
        }
        self.by_label.resize(names.rarities.len(), NameMatch::default());
        let form = |(place, &entry): (u32, &Entry)| {
            Some(Form { stem: names.stem_of(entry.column)?, place, entry })
        };
        let mut forms: Vec<Form> = (0..).zip(row).filter_map(form).collect();
        forms.sort_by_key(|form| form.stem);
        for (number, alike) in (0..).zip(forms.chunk_by(|a, b| a.stem == b.stem)) {
            self.add(names, alike, 1 << (number % u64::BITS));
        }
        let is_exact = |label: &&u32| self.by_label[**label as usize].is_exact();
        self.exact.clear();
        self.exact.extend(self.touched.iter().filter(is_exact));
        self.exact.sort_unstable();
    }

    /// Takes all forms of one stem.
    fn add(&mut self, names: &NameIndex, alike: &[Form], stem_bit: u64) {
        let Form { stem, place, .. } = alike[0];
        let prominence = alike.iter().map(|form| form.entry.value).sum::<f32>().sqrt();
        for part in &names.parts[stem as usize] {
            let is_as_spelt = alike.iter().any(|form| Some(form.entry.column) == part.column);
            let found = &mut self.by_label[part.label as usize];
            if found.words == 0 {
                self.touched.push(part.label);
                found.first = place;
            }
            found.exact += part.share * f32::from(is_as_spelt);
            found.loose += part.share;
            found.prominence += part.share * prominence;
            found.words += 1;
            found.first = found.first.min(place);
            found.last = found.last.max(place);
            found.stems |= stem_bit;
        }
    }
}
