//! How much commoner than usual a label is in one source, and around one year.

use std::collections::BTreeMap;

use lexcat_corpus::label_key;

use crate::task::Task;

/// A source with fewer documents tells nothing, and its name stays out of the model.
const FEWEST_IN_GROUP: usize = 5;
/// As if a label were seen and expected this many more times, so that a few documents prove little.
const DOUBT: f32 = 1.0;

/// How the training documents spread over some classes.
#[derive(Clone, Default)]
pub struct ClassCounts {
    /// By class: its share of the documents that have a class.
    pub shares: Vec<f32>,
    /// By label: its classes, rising, each with its number of documents.
    pub by_label: Vec<Vec<(u32, u32)>>,
    /// By label, in all classes.
    totals: Vec<u32>,
}

impl ClassCounts {
    fn of(task: &Task, classes: usize, documents: &[(u32, u32)]) -> Self {
        let mut sizes = vec![0; classes];
        let mut by_label = vec![BTreeMap::<u32, u32>::new(); task.labels.len()];
        for &(document, class) in documents {
            sizes[class as usize] += 1;
            for &label in task.labels_of(document) {
                *by_label[label as usize].entry(class).or_default() += 1;
            }
        }
        let shares = sizes.iter().map(|&size| size as f32 / documents.len() as f32).collect();
        Self::new(shares, by_label.into_iter().map(Vec::from_iter).collect())
    }

    pub fn new(shares: Vec<f32>, by_label: Vec<Vec<(u32, u32)>>) -> Self {
        let total = |classes: &Vec<(u32, u32)>| classes.iter().map(|&(_, count)| count).sum();
        Self { totals: by_label.iter().map(total).collect(), shares, by_label }
    }

    /// The logarithm of how much commoner a label is in a `share` of the documents, `seen` of which
    /// have it, than overall.
    fn lift(&self, label: u32, seen: f32, share: f32) -> f32 {
        let expected = share * self.totals[label as usize] as f32;
        libm::logf((seen + DOUBT) / (expected + DOUBT))
    }
}

/// How much each year counts for one document, from 0 to 1.
#[derive(Default)]
pub struct YearWeights {
    by_year: Vec<f32>,
    /// Of all training documents, so counted.
    share: f32,
}

#[derive(Clone, Default)]
pub struct GroupRates {
    /// Sorted.
    pub keys: Vec<String>,
    pub counts: ClassCounts,
}

impl GroupRates {
    pub fn new(task: &Task, documents: &[u32]) -> Self {
        let names = &task.counts.catalogue.groups;
        let mut members = vec![Vec::new(); names.len()];
        for &document in documents {
            if let Some(group) = task.document(document).group {
                members[group as usize].push(document);
            }
        }
        let mut keys = Vec::new();
        let mut grouped = Vec::new();
        for (name, members) in names.iter().zip(members) {
            if members.len() >= FEWEST_IN_GROUP {
                grouped.extend(members.into_iter().map(|document| (document, keys.len() as u32)));
                keys.push(label_key(name));
            }
        }
        Self { counts: ClassCounts::of(task, keys.len(), &grouped), keys }
    }

    /// A source's number, if it is known.
    pub fn find(&self, group: Option<&str>) -> Option<u32> {
        Some(self.keys.binary_search(&label_key(group?)).ok()? as u32)
    }

    pub fn lift(&self, label: u32, group: Option<u32>) -> f32 {
        let Some(group) = group else { return 0.0 };
        let counts = &self.counts.by_label[label as usize];
        let found = counts.binary_search_by_key(&group, |&(group, _)| group);
        let seen = found.map_or(0, |at| counts[at].1);
        self.counts.lift(label, seen as f32, self.counts.shares[group as usize])
    }
}

#[derive(Clone, Default)]
pub struct YearRates {
    /// Those that some training document has, rising.
    pub years: Vec<u16>,
    pub counts: ClassCounts,
}

impl YearRates {
    pub fn new(task: &Task, documents: &[u32]) -> Self {
        let with_year = |&document: &u32| Some((document, task.document(document).date?.year()));
        let dated: Vec<(u32, u16)> = documents.iter().filter_map(with_year).collect();
        let mut years: Vec<u16> = dated.iter().map(|&(_, year)| year).collect();
        years.sort_unstable();
        years.dedup();
        let class = |year: u16| years.partition_point(|&other| other < year) as u32;
        let dated: Vec<_> = dated.iter().map(|&(document, year)| (document, class(year))).collect();
        Self { counts: ClassCounts::of(task, years.len(), &dated), years }
    }

    /// A document without a date, or from after the training documents, is like the latest of them.
    pub fn weigh(&self, year: Option<u16>, weights: &mut YearWeights) {
        weights.by_year.clear();
        let Some((&first, &last)) = self.years.first().zip(self.years.last()) else { return };
        let own = year.map_or(last, |year| year.clamp(first, last));
        // Each year further away counts half as much.
        let fading = |other: &u16| libm::ldexpf(1.0, -i32::from(other.abs_diff(own)));
        weights.by_year.extend(self.years.iter().map(fading));
        let shares = self.counts.shares.iter().zip(&weights.by_year);
        weights.share = shares.map(|(share, weight)| share * weight).sum();
    }

    pub fn lift(&self, label: u32, weights: &YearWeights) -> f32 {
        if self.years.is_empty() {
            return 0.0;
        }
        let weighed = |&(year, count): &(u32, u32)| weights.by_year[year as usize] * count as f32;
        let seen = self.counts.by_label[label as usize].iter().map(weighed).sum();
        self.counts.lift(label, seen, weights.share)
    }
}
