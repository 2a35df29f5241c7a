//! The review page: one HTML file that needs nothing else, and can send nothing anywhere.

use std::collections::HashSet;
use std::io::Write;

use lexcat_artifact::Digest;
use lexcat_corpus::LabelConcepts;
use serde::Serialize;

use super::order::Standing;
use crate::error::{Error, Result};
use crate::predictions::queue::QueueTable;

/// What a browser opens in a few seconds, and more than anyone reviews in a month.
const MOST_DOCUMENTS: usize = 10_000;
const MOST_BYTES: usize = 200 << 20;

const BODY: &str = include_str!("assets/page.html");
const STYLE: &str = include_str!("assets/page.css");
/// Each uses those before it.
const SCRIPTS: [&str; 7] = [
    include_str!("assets/words.js"),
    include_str!("assets/progress.js"),
    include_str!("assets/completion.js"),
    include_str!("assets/marks.js"),
    include_str!("assets/saving.js"),
    include_str!("assets/view.js"),
    include_str!("assets/controls.js"),
];
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; form-action 'none'";

/// What a page says besides its documents.
pub(crate) struct PageSubject<'a> {
    /// Of the artifact that the suggestions come from.
    pub source: Option<Digest>,
    /// Of the texts.
    pub language: Option<&'a str>,
    pub concepts: Option<&'a LabelConcepts>,
    /// To complete from, without a vocabulary.
    pub labels: Vec<&'a str>,
    pub has_probabilities: bool,
}

#[derive(Serialize)]
struct PageFacts<'a> {
    /// Progress is kept under this name, which differs for any two queues.
    queue: String,
    of_mistakes: bool,
    total: usize,
    language: Option<&'a str>,
    separator: char,
    has_probabilities: bool,
    has_vocabulary: bool,
    concepts: Vec<PageConcept<'a>>,
}

#[derive(Default, Serialize)]
struct PageConcept<'a> {
    term: &'a str,
    /// Its synonyms, codes and id.
    also: Vec<&'a str>,
    broader: Vec<&'a str>,
}

impl PageSubject<'_> {
    fn to_complete_from(&self) -> Vec<PageConcept<'_>> {
        let Some(LabelConcepts { thesaurus, .. }) = self.concepts else {
            return self
                .labels
                .iter()
                .map(|&term| PageConcept { term, ..Default::default() })
                .collect();
        };
        let mut concepts = Vec::new();
        let names = thesaurus.names_by_concept();
        for number in thesaurus.current() {
            let concept = &thesaurus.concepts()[number as usize];
            let term = thesaurus.term(number);
            let ids = concept.codes.iter().chain([&concept.id]).map(String::as_str);
            let mut seen = HashSet::from([term]);
            let also = names[number as usize].iter().copied().chain(ids);
            concepts.push(PageConcept {
                term,
                also: also.filter(|name| seen.insert(name)).collect(),
                broader: concept.broader.iter().map(|&broader| thesaurus.term(broader)).collect(),
            });
        }
        concepts
    }
}

pub(crate) struct PageWriter<'a> {
    out: &'a mut dyn Write,
    documents: usize,
    total: usize,
    bytes: usize,
}

impl<'a> PageWriter<'a> {
    /// `all` has the queue's documents.
    pub fn new(
        out: &'a mut dyn Write,
        subject: &PageSubject,
        all: &[Standing],
        table: &QueueTable,
    ) -> Result<Self> {
        let texts: Vec<String> =
            all.iter().map(|standing| format!("{:x}", standing.text)).collect();
        let source = subject.source.map(|digest| digest.to_string());
        let facts = PageFacts {
            queue: Digest::of_json(&(source, texts)).short(),
            of_mistakes: table.layout.has_advice,
            total: all.len(),
            language: subject.language,
            separator: table.separator.into(),
            has_probabilities: subject.has_probabilities,
            has_vocabulary: subject.concepts.is_some(),
            concepts: subject.to_complete_from(),
        };
        let mut page = Self { out, documents: 0, total: all.len(), bytes: 0 };
        page.write(&format!(
            "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>lexcat</title><style>\n{STYLE}</style></head><body>\n{BODY}"
        ))?;
        page.write_data("facts", &facts)?;
        Ok(page)
    }

    pub fn has_room(&self) -> bool {
        self.documents < MOST_DOCUMENTS && self.bytes < MOST_BYTES
    }

    pub fn add(&mut self, document: &impl Serialize) -> Result<()> {
        self.documents += 1;
        self.write_data("document", document)
    }

    pub fn finish(mut self) -> Result<()> {
        let Self { documents, total, .. } = self;
        if documents < total {
            log::warn!(
                "the page is full with the first {documents} of {total} documents; the CSV has all"
            );
        }
        self.write(&format!(
            "<script>\n\"use strict\";\n{}</script></body></html>\n",
            SCRIPTS.concat()
        ))
    }

    /// Without a `<`, no text can end the element that holds it.
    fn write_data(&mut self, class: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).expect("maps have string keys");
        let json = json.replace('<', "\\u003c");
        self.write(&format!(
            "<script type=\"application/json\" class=\"{class}\">{json}</script>\n"
        ))
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.bytes += text.len();
        self.out.write_all(text.as_bytes()).map_err(Error::Write)
    }
}
