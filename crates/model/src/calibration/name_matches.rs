//! How much of each label's name stands in one document, and where. Of several names, the one
//! that stands there best counts.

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
    pub name: u32,
    /// How unlikely the name's words are to stand in a document by chance.
    pub rarity: f32,
}

impl NameMatch {
    pub fn is_exact(self) -> bool {
        self.exact > WHOLE
    }

    pub fn is_loose(self) -> bool {
        self.loose > WHOLE
    }

    fn is_better_than(self, other: Self) -> bool {
        let rank = |it: Self| (it.is_exact(), it.loose.min(WHOLE), it.rarity);
        rank(self) > rank(other)
    }

    /// Whether another name has all of its words, and more.
    pub fn lies_within(self, other: Self) -> bool {
        self.words < other.words && self.stems & !other.stems == 0
    }
}

/// One thread's buffers, which hold the latest document.
#[derive(Default)]
pub struct NameMatches {
    by_name: Vec<NameMatch>,
    /// The names of which some word was found.
    touched_names: Vec<u32>,
    /// By label: the best of its touched names.
    best_names: Vec<Option<u32>>,
    /// The labels that have one.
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
        let best = self.best_names.get(label as usize).copied().flatten();
        best.map_or_else(NameMatch::default, |name| self.by_name[name as usize])
    }

    /// The labels whose whole name stands there in some form.
    pub fn loose(&self) -> impl Iterator<Item = u32> {
        self.touched.iter().copied().filter(|&label| self.of(label).is_loose())
    }

    /// A row has its words in the order in which they first occur.
    pub fn find(&mut self, names: &NameIndex, row: &[Entry]) {
        for name in self.touched_names.drain(..) {
            self.by_name[name as usize] = NameMatch::default();
        }
        self.by_name.resize(names.rarities.len(), NameMatch::default());
        let form = |(place, &entry): (u32, &Entry)| {
            Some(Form { stem: names.stem_of(entry.column)?, place, entry })
        };
        let mut forms: Vec<Form> = (0..).zip(row).filter_map(form).collect();
        forms.sort_by_key(|form| form.stem);
        for (number, alike) in (0..).zip(forms.chunk_by(|a, b| a.stem == b.stem)) {
            self.add(names, alike, 1 << (number % u64::BITS));
        }
        self.choose_best_names(names);
        let mut exact = std::mem::take(&mut self.exact);
        exact.clear();
        exact.extend(self.touched.iter().filter(|&&label| self.of(label).is_exact()));
        exact.sort_unstable();
        self.exact = exact;
    }

    fn choose_best_names(&mut self, names: &NameIndex) {
        for label in self.touched.drain(..) {
            self.best_names[label as usize] = None;
        }
        self.best_names.resize(names.labels.last().map_or(0, |&last| last as usize + 1), None);
        for &name in &self.touched_names {
            let label = names.labels[name as usize];
            let found = self.by_name[name as usize];
            let best = &mut self.best_names[label as usize];
            match *best {
                None => self.touched.push(label),
                Some(other) if found.is_better_than(self.by_name[other as usize]) => {}
                Some(_) => continue,
            }
            *best = Some(name);
        }
    }

    /// For each entry of the latest row: its share in a label's name, if the whole name stands there.
    pub fn shares_in(&self, names: &NameIndex, row: &[Entry], label: u32) -> Vec<f32> {
        let found = self.of(label);
        let share = |entry: &Entry| {
            let parts = &names.parts[names.stem_of(entry.column)? as usize];
            let part = parts.iter().find(|part| part.name == found.name && found.is_loose())?;
            Some(part.share)
        };
        row.iter().map(|entry| share(entry).unwrap_or(0.0)).collect()
    }

    /// Takes all forms of one stem.
    fn add(&mut self, names: &NameIndex, alike: &[Form], stem_bit: u64) {
        let Form { stem, place, .. } = alike[0];
        let prominence = alike.iter().map(|form| form.entry.value).sum::<f32>().sqrt();
        for part in &names.parts[stem as usize] {
            let is_as_spelt = alike.iter().any(|form| Some(form.entry.column) == part.column);
            let found = &mut self.by_name[part.name as usize];
            if found.words == 0 {
                self.touched_names.push(part.name);
                found.name = part.name;
                found.rarity = names.rarities[part.name as usize];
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
