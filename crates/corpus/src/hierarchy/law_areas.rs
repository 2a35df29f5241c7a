//! Rechtspraak's law areas.

struct LawArea {
    name: &'static str,
    children: &'static [&'static str],
}

const LAW_AREAS: [LawArea; 4] = [
    LawArea {
        name: "Bestuursrecht",
        children: &[
            "Ambtenarenrecht",
            "Belastingrecht",
            "Bestuursprocesrecht",
            "Bestuursstrafrecht",
            "Europees bestuursrecht",
            "Mededingingsrecht",
            "Omgevingsrecht",
            "Socialezekerheidsrecht",
            "Vreemdelingenrecht",
        ],
    },
    LawArea {
        name: "Civiel recht",
        children: &[
            "Aanbestedingsrecht",
            "Arbeidsrecht",
            "Burgerlijk procesrecht",
            "Europees civiel recht",
            "Goederenrecht",
            "Insolventierecht",
            "Intellectueel-eigendomsrecht",
            "Internationaal privaatrecht",
            "Mededingingsrecht",
            "Ondernemingsrecht",
            "Personen- en familierecht",
            "Verbintenissenrecht",
        ],
    },
    LawArea {
        name: "Strafrecht",
        children: &[
            "Europees strafrecht",
            "Internationaal strafrecht",
            "Materieel strafrecht",
            "Penitentiair strafrecht",
            "Strafprocesrecht",
        ],
    },
    LawArea { name: "Internationaal publiekrecht", children: &["Mensenrechten", "Volkenrecht"] },
];

pub(crate) fn is_law_area_of(child: &str, parent: &str) -> bool {
    let area = LAW_AREAS.iter().find(|area| area.name.eq_ignore_ascii_case(parent));
    area.is_some_and(|area| area.children.iter().any(|known| known.eq_ignore_ascii_case(child)))
}
