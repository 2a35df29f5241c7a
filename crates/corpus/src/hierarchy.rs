//! Which labels are parents of which.

/// Rechtspraak's law areas, each with its children.
const LAW_AREAS: [(&str, &str); 4] = [
    (
        "Bestuursrecht",
        "Ambtenarenrecht,Belastingrecht,Bestuursprocesrecht,Bestuursstrafrecht,Europees bestuursrecht,\
         Mededingingsrecht,Omgevingsrecht,Socialezekerheidsrecht,Vreemdelingenrecht",
    ),
    (
        "Civiel recht",
        "Aanbestedingsrecht,Arbeidsrecht,Burgerlijk procesrecht,Europees civiel recht,Goederenrecht,\
         Insolventierecht,Intellectueel-eigendomsrecht,Internationaal privaatrecht,Mededingingsrecht,\
         Ondernemingsrecht,Personen- en familierecht,Verbintenissenrecht",
    ),
    (
        "Strafrecht",
        "Europees strafrecht,Internationaal strafrecht,Materieel strafrecht,Penitentiair strafrecht,\
         Strafprocesrecht",
    ),
    ("Internationaal publiekrecht", "Mensenrechten,Volkenrecht"),
];

pub fn is_law_area_of(child: &str, parent: &str) -> bool {
    let mut children = LAW_AREAS
        .iter()
        .filter(|area| area.0.eq_ignore_ascii_case(parent))
        .flat_map(|area| area.1.split(','));
    children.any(|known| known.eq_ignore_ascii_case(child))
}

/// Each label's parents and children.
#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    pub parents: Vec<Vec<u32>>,
    pub children: Vec<Vec<u32>>,
}

impl Hierarchy {
    /// From child and parent pairs.
    pub fn new(labels: usize, pairs: &[(u32, u32)]) -> Self {
        let mut hierarchy =
            Self { parents: vec![Vec::new(); labels], children: vec![Vec::new(); labels] };
        for &(child, parent) in pairs {
            hierarchy.parents[child as usize].push(parent);
            hierarchy.children[parent as usize].push(child);
        }
        hierarchy
    }

    /// The parents among a document's labels that come without any of their children.
    pub fn unrefined<'a>(&'a self, labels: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        labels.iter().copied().filter(|&label| {
            let children = &self.children[label as usize];
            !children.is_empty()
                && !labels.iter().any(|other| self.parents[*other as usize].contains(&label))
        })
    }

    /// The labels that a document may well lack only because nobody refined its parent label.
    pub fn undecided<'a>(&'a self, labels: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        self.unrefined(labels).flat_map(|parent| self.children[parent as usize].iter().copied())
    }
}
