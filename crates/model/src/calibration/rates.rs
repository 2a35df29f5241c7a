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
}

impl ClassCounts {
    fn new(task: &Task, classes: usize, documents: &[(u32, u32)]) -> Self {
        let mut sizes = vec![0; classes];
        let mut by_label = vec![BTreeMap::<u32, u32>::new(); task.labels.len()];
        for &(document, class) in documents {
            sizes[class as usize] += 1;
            for &label in task.labels_of(document) {
                *by_label[label as usize].entry(class).or_default() += 1;
            }
        }
        Self {
            shares: sizes.iter().map(|&size| size as f32 / documents.len() as f32).collect(),
            by_label: by_label.into_iter().map(Vec::from_iter).collect(),
        }
    }

    /// The logarithm of how much commoner a label is near a document than overall.
    pub fn lift(&self, label: u32, nearness: &Nearness) -> f32 {
        if nearness.is_unknown() {
            return 0.0;
        }
        let mut near = 0.0;
        let mut all = 0;
        for &(class, count) in &self.by_label[label as usize] {
            near += nearness.by_class[class as usize] * count as f32;
            all += count;
        }
        libm::logf((near + DOUBT) / (nearness.share * all as f32 + DOUBT))
    }

    fn set_nearness(&self, nearness: &mut Nearness, of_class: impl Fn(usize) -> f32) {
        nearness.by_class.clear();
        nearness.by_class.extend((0..self.shares.len()).map(of_class));
        nearness.share = self.shares.iter().zip(&nearness.by_class).map(|(a, b)| a * b).sum();
    }
}

/// How much each class counts for one document, from 0 to 1.
#[derive(Default)]
pub struct Nearness {
    by_class: Vec<f32>,
    /// Of all training documents, so counted.
    share: f32,
}

impl Nearness {
    pub fn is_unknown(&self) -> bool {
        self.share == 0.0
    }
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
        Self { counts: ClassCounts::new(task, keys.len(), &grouped), keys }
    }

    pub fn find(&self, group: Option<&str>, nearness: &mut Nearness) {
        match group.and_then(|name| self.keys.binary_search(&label_key(name)).ok()) {
            Some(own) => self.counts.set_nearness(nearness, |group| f32::from(group == own)),
            None => nearness.share = 0.0,
        }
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
        Self { counts: ClassCounts::new(task, years.len(), &dated), years }
    }

    /// A document without a date, or from after the training documents, is like the latest of them.
    pub fn find(&self, year: Option<u16>, nearness: &mut Nearness) {
        let Some((&first, &last)) = self.years.first().zip(self.years.last()) else {
            nearness.share = 0.0;
            return;
        };
        let own = year.map_or(last, |year| year.clamp(first, last));
        // Each year further away counts half as much.
        let fading = |class: usize| libm::ldexpf(1.0, -i32::from(self.years[class].abs_diff(own)));
        self.counts.set_nearness(nearness, fading);
    }
}
