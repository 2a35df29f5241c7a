//! What the calibrator knows of one label in one document.
//!
//! To add an input, add a field at the **end** of the list below, and a function with its name.
//! Scale it to about 1, since one prior serves all. A stored model has no coefficient for a newer
//! input, and so ignores it.

use super::evidence::Evidence;
use super::name_matches::NameMatch;
use super::name_records::NameRecord;
use super::statistics::LabelStatistics;

/// Makes the struct [`Inputs`], in which each field is the value of the function with its name.
macro_rules! inputs {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Inputs {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Inputs {
            pub const COUNT: usize = [$(stringify!($name)),*].len();

            pub fn of(candidate: &Candidate) -> Self {
                Self { $($name: $name(candidate),)* }
            }

            /// In the order of the calibrator's coefficients.
            pub fn to_array(self) -> [f32; Self::COUNT] {
                [$(self.$name),*]
            }
        }
    };
}

inputs! {
    /// Always 1. It must be the first.
    constant,
    svm_score,
    /// With the next, it bends the curve: gentle above the hyperplane, steep among the hopeless.
    score_above_hyperplane,
    score_among_hopeless,
    /// The score of the best other label.
    rival_score,
    /// How often the label comes with the document's best other labels.
    support,
    /// How many training documents carry the label.
    label_size,
    text_length,
    /// How much of the label's name stands in the text as it is.
    exact_name_share,
    /// How much of it stands there in any form.
    loose_name_share,
    name_prominence,
    has_exact_name,
    rarity_if_named,
    size_if_named,
    score_by_loose_name,
    has_loose_name,
    size_among_hopeless,
    /// How much commoner the label is in the document's source, and around its year.
    group_lift,
    year_lift,
    /// With the next, it lets a document without a known source go by its text alone.
    has_group,
    score_if_grouped,
    /// How near the text's beginning the name stands.
    name_earliness,
    /// Whether the name's words stand together.
    has_name_as_phrase,
    /// Whether it is part of a longer name that stands there too.
    has_name_in_longer,
    /// How much shorter the text is than the training texts.
    shortness,
    score_if_short,
    rival_if_short,
    /// How often the label is right when its name stands in a text.
    name_merit,
    score_by_name_merit,
    /// If its name is absent: how often it stands in the documents that have the label.
    name_missed,
    score_by_group_lift,
    score_by_size,
}

/// Below this score lie the many labels that hardly ever apply.
const HOPELESS_BELOW: f32 = -0.6;
/// Stands in for the score of a label without examples. With the calibrator's prior, it makes a name
/// right about one time in five.
const UNSEEN_SCORE: f32 = -0.5;
/// How many of a document's best labels vouch for others that they often come with.
const SPONSORS: usize = 4;
/// A sponsor counts from this score, and fully from one margin above it.
const SPONSORS_FROM: f32 = -0.8;
/// These bring their inputs to about 1.
const USUAL_LOG_SIZE: f32 = 3.0;
const USUAL_LOG_TERMS: f32 = 5.0;
const PROMINENCE_SCALE: f32 = 3.0;
const USUAL_RARITY: f32 = 5.0;
const GREATEST_RARITY: f32 = 15.0;
/// A name after this many different words is half as early as one at the start.
const EARLY_WORDS: f32 = 10.0;
/// A name's words stand together if at most this many others lie between them.
const PHRASE_SLACK: u32 = 2;

/// A label that might be predicted for the document whose evidence is in hand.
pub struct Candidate<'a> {
    label: u32,
    evidence: &'a Evidence,
    statistics: &'a LabelStatistics,
    /// It goes by its name alone, whatever examples it has.
    is_unseen: bool,
    /// Several inputs need it, and a logarithm is slow.
    log_size: f32,
}

impl<'a> Candidate<'a> {
    pub fn new(label: u32, evidence: &'a Evidence, statistics: &'a LabelStatistics) -> Self {
        let log_size = libm::logf(1.0 + statistics.sizes[label as usize] as f32);
        Self { label, evidence, statistics, is_unseen: false, log_size }
    }

    /// As if no training document had the label.
    pub fn unseen(label: u32, evidence: &'a Evidence, statistics: &'a LabelStatistics) -> Self {
        Self { label, evidence, statistics, is_unseen: true, log_size: 0.0 }
    }

    /// What its examples tell, if they count.
    fn if_seen<T: Default>(&self, from_examples: impl FnOnce() -> T) -> T {
        let is_hidden = self.is_unseen && self.statistics.has_examples(self.label);
        if is_hidden { T::default() } else { from_examples() }
    }

    fn name(&self) -> NameMatch {
        self.evidence.names.of(self.label)
    }

    fn name_record(&self) -> NameRecord {
        self.if_seen(|| self.statistics.name_record(self.label))
    }

    /// The document's other labels, best first.
    fn rivals(&self) -> impl Iterator<Item = u32> {
        self.evidence.ranked.iter().copied().filter(|&other| other != self.label)
    }
}

fn constant(_: &Candidate) -> f32 {
    1.0
}

fn svm_score(candidate: &Candidate) -> f32 {
    if candidate.is_unseen { UNSEEN_SCORE } else { candidate.evidence.svm_score(candidate.label) }
}

fn score_above_hyperplane(candidate: &Candidate) -> f32 {
    svm_score(candidate).max(0.0)
}

fn score_among_hopeless(candidate: &Candidate) -> f32 {
    (svm_score(candidate) - HOPELESS_BELOW).min(0.0)
}

/// Between the two margins, or on the lower one if there is no other label.
fn rival_score(candidate: &Candidate) -> f32 {
    let best = candidate.rivals().next();
    best.map_or(-1.0, |rival| candidate.evidence.svm_score(rival).min(1.0))
}

fn support(candidate: &Candidate) -> f32 {
    let vouching = |sponsor: u32| {
        let standing = (candidate.evidence.svm_score(sponsor) - SPONSORS_FROM).clamp(0.0, 1.0);
        standing * candidate.statistics.share_with(sponsor, candidate.label)
    };
    candidate.if_seen(|| candidate.rivals().take(SPONSORS).map(vouching).sum::<f32>().sqrt())
}

fn label_size(candidate: &Candidate) -> f32 {
    candidate.log_size / USUAL_LOG_SIZE - 1.0
}

fn text_length(candidate: &Candidate) -> f32 {
    libm::logf(1.0 + candidate.evidence.known_terms as f32) - USUAL_LOG_TERMS
}

fn exact_name_share(candidate: &Candidate) -> f32 {
    candidate.name().exact
}

fn loose_name_share(candidate: &Candidate) -> f32 {
    candidate.name().loose
}

fn name_prominence(candidate: &Candidate) -> f32 {
    candidate.name().prominence * PROMINENCE_SCALE
}

fn has_exact_name(candidate: &Candidate) -> f32 {
    f32::from(candidate.name().is_exact())
}

fn rarity_if_named(candidate: &Candidate) -> f32 {
    has_exact_name(candidate) * candidate.name().rarity.min(GREATEST_RARITY) / USUAL_RARITY
}

fn size_if_named(candidate: &Candidate) -> f32 {
    has_exact_name(candidate) * label_size(candidate)
}

fn score_by_loose_name(candidate: &Candidate) -> f32 {
    loose_name_share(candidate) * svm_score(candidate)
}

fn has_loose_name(candidate: &Candidate) -> f32 {
    f32::from(candidate.name().is_loose())
}

fn size_among_hopeless(candidate: &Candidate) -> f32 {
    label_size(candidate) * score_among_hopeless(candidate)
}

fn group_lift(candidate: &Candidate) -> f32 {
    let Candidate { label, evidence, statistics, .. } = candidate;
    candidate.if_seen(|| statistics.groups.lift(*label, evidence.group))
}

fn year_lift(candidate: &Candidate) -> f32 {
    let Candidate { label, evidence, statistics, .. } = candidate;
    candidate.if_seen(|| statistics.years.lift(*label, &evidence.year))
}

fn has_group(candidate: &Candidate) -> f32 {
    f32::from(candidate.evidence.group.is_some())
}

fn score_if_grouped(candidate: &Candidate) -> f32 {
    has_group(candidate) * svm_score(candidate)
}

fn name_earliness(candidate: &Candidate) -> f32 {
    has_loose_name(candidate) * EARLY_WORDS / (EARLY_WORDS + candidate.name().last as f32)
}

fn has_name_as_phrase(candidate: &Candidate) -> f32 {
    let name = candidate.name();
    let is_together = name.words > 1 && name.last - name.first < name.words + PHRASE_SLACK;
    f32::from(name.is_loose() && is_together)
}

fn has_name_in_longer(candidate: &Candidate) -> f32 {
    let name = candidate.name();
    let found = &candidate.evidence.names;
    f32::from(name.is_loose() && found.exact.iter().any(|&other| name.lies_within(found.of(other))))
}

fn shortness(candidate: &Candidate) -> f32 {
    candidate.evidence.shortness
}

fn score_if_short(candidate: &Candidate) -> f32 {
    shortness(candidate) * svm_score(candidate)
}

fn rival_if_short(candidate: &Candidate) -> f32 {
    shortness(candidate) * rival_score(candidate)
}

fn name_merit(candidate: &Candidate) -> f32 {
    if candidate.name().is_loose() { candidate.name_record().merit() } else { 0.0 }
}

fn score_by_name_merit(candidate: &Candidate) -> f32 {
    name_merit(candidate) * svm_score(candidate)
}

fn name_missed(candidate: &Candidate) -> f32 {
    let size = candidate.statistics.sizes[candidate.label as usize];
    (1.0 - has_loose_name(candidate)) * candidate.name_record().share_named(size)
}

fn score_by_group_lift(candidate: &Candidate) -> f32 {
    group_lift(candidate) * svm_score(candidate)
}

fn score_by_size(candidate: &Candidate) -> f32 {
    label_size(candidate) * svm_score(candidate)
}
