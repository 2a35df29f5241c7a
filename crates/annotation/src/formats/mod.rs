//! The output of outside taggers, cut into documents.

mod conllu;
mod frog;
mod palavras;
mod treetagger;

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

pub use self::conllu::write_conllu;
use crate::{Pos, Tagged, Word};

/// The word that follows each document in a stream sent to a tagger, and so in its output.
pub const END_MARK: &str = "Lexcatendofdocument";
const LONGEST_LINE: u64 = lexcat_corpus::limits::DOCUMENT_BYTES as u64;

/// A text as it is sent to a tagger.
pub fn with_end_mark(text: &str) -> String {
    let text = text
        .replace(END_MARK, &END_MARK.to_lowercase())
        .replace(|c: char| c.is_control() && c != '\n', " ");
    format!("{text}\n\n{END_MARK}\n\n")
}

#[derive(Default)]
pub struct TaggedDocument {
    pub id: Option<String>,
    pub line: u64,
    pub tagged: Tagged,
    /// It ended with [`END_MARK`].
    pub is_marked: bool,
    unknown_tags: usize,
}

/// Parses a line into words, or returns `None` if it is not in this format.
type Format = fn(&str, &mut Sink) -> Option<()>;

const FORMATS: [(&str, Format); 4] = [
    ("Frog", frog::line),
    ("CoNLL-U", conllu::line),
    ("PALAVRAS", palavras::line),
    ("TreeTagger", treetagger::line),
];

/// Where a format puts what it reads.
struct Sink<'a> {
    tag_map: &'a BTreeMap<String, Pos>,
    current: TaggedDocument,
    finished: Vec<TaggedDocument>,
    line: u64,
    starts_sentence: bool,
    /// A CoNLL-U range line's form, and how many of its words are still to come.
    contraction: (String, usize),
    unknown_tags: BTreeMap<String, usize>,
}

impl Sink<'_> {
    /// `pos` is `None` for a tag that lexcat does not know.
    fn word(&mut self, word: Word, pos: Option<Pos>) {
        if word.form == END_MARK {
            return self.end_document(true);
        }
        let pos = self.tag_map.get(word.tag).copied().or(pos);
        if pos.is_none() {
            *self.unknown_tags.entry(word.tag.to_owned()).or_default() += 1;
            self.current.unknown_tags += 1;
        }
        let starts_sentence = std::mem::take(&mut self.starts_sentence);
        let lemma = if word.lemma.is_empty() { word.form } else { word.lemma };
        self.current.tagged.push(&Word {
            pos: pos.unwrap_or_default(),
            starts_sentence,
            lemma,
            ..word
        });
    }

    fn end_document(&mut self, is_marked: bool) {
        let next = TaggedDocument { line: self.line, ..Default::default() };
        let document = TaggedDocument { is_marked, ..std::mem::replace(&mut self.current, next) };
        if is_marked || document.id.is_some() || !document.tagged.is_empty() {
            self.finished.push(document);
        }
        self.starts_sentence = true;
    }

    fn about_unknown_tags(&self) -> String {
        let tags: Vec<_> = self.unknown_tags.keys().take(8).map(String::as_str).collect();
        format!("the tags {} are unknown; give their classes in annotate.tag_map", tags.join(", "))
    }

    /// A document in an unknown tag set stops here, before any cache can keep it.
    fn hand_over(
        &mut self,
        name: &str,
        visit: &mut dyn FnMut(TaggedDocument) -> Result<()>,
    ) -> Result<()> {
        std::mem::take(&mut self.finished).into_iter().try_for_each(|document| {
            ensure!(
                2 * document.unknown_tags <= document.tagged.len() + 1,
                "{name}:{}: {}",
                document.line,
                self.about_unknown_tags()
            );
            visit(document)
        })
    }

    fn begin_document(&mut self, id: Option<&str>) {
        self.end_document(false);
        self.current.id = id.map(str::to_owned);
    }

    /// Takes the lines that all formats share: blanks, comments and markup.
    fn structure(&mut self, line: &str) -> bool {
        let trimmed = line.trim();
        if let Some(rest) =
            trimmed.strip_prefix('#').and_then(|rest| rest.trim_start().strip_prefix("newdoc"))
        {
            self.begin_document(rest.split_once('=').map(|(_, id)| id.trim()));
        } else if trimmed.is_empty() || trimmed == "<s>" || trimmed == "</s>" {
            self.starts_sentence = true;
        } else if trimmed.starts_with('<')
            && trimmed.ends_with('>')
            && !trimmed.contains('\t')
            && !trimmed.contains(" [")
        {
            if let Some(id) = markup_id(&trimmed[1..trimmed.len() - 1]) {
                self.begin_document(Some(id));
            }
        } else {
            // A word may be a hash sign, but then its columns follow at once.
            return line.starts_with('#')
                && (line.starts_with("# ") && line.contains(" = ") || !line.contains(['\t', '[']));
        }
        true
    }
}

/// The id in `<doc id="…">`, `<text id="…">` or `<DOCNO.valor=…>`.
fn markup_id(tag: &str) -> Option<&str> {
    if let Some(id) = tag.strip_prefix("DOCNO.valor=") {
        return Some(id);
    }
    let (name, attributes) = tag.split_once(' ')?;
    let value = attributes
        .split_once("id=")
        .filter(|_| ["doc", "text"].contains(&name.to_lowercase().as_str()))?
        .1;
    match value.chars().next()? {
        quote @ ('"' | '\'') => value.split(quote).nth(1),
        _ => value.split(' ').next(),
    }
}

pub fn read_tagged(
    path: &Path,
    tag_map: &BTreeMap<String, Pos>,
    visit: &mut dyn FnMut(TaggedDocument) -> Result<()>,
) -> Result<()> {
    read_stream(&path.to_string_lossy(), lexcat_corpus::open_text(path)?, tag_map, visit)
}

/// The first line with a word settles the format.
pub fn read_stream(
    name: &str,
    mut reader: impl BufRead,
    tag_map: &BTreeMap<String, Pos>,
    visit: &mut dyn FnMut(TaggedDocument) -> Result<()>,
) -> Result<()> {
    let mut sink = Sink {
        tag_map,
        current: TaggedDocument { line: 1, ..Default::default() },
        finished: Vec::new(),
        line: 0,
        starts_sentence: true,
        contraction: Default::default(),
        unknown_tags: BTreeMap::new(),
    };
    let (mut buffer, mut format) = (String::new(), None::<(&str, Format)>);
    loop {
        buffer.clear();
        sink.line += 1;
        let number = sink.line;
        let read = std::io::Read::take(&mut reader, LONGEST_LINE).read_line(&mut buffer);
        match read.with_context(|| {
            format!("{name}:{number} cannot be read; tagged output should be UTF-8")
        })? as u64
        {
            0 => break,
            LONGEST_LINE => {
                bail!("{name}:{number} is longer than the limit of {} MiB", LONGEST_LINE >> 20)
            }
            _ => {}
        }
        let line = buffer.trim_end_matches(['\n', '\r']);
        ensure!(
            format.is_some() || !line.contains("<FoLiA"),
            "{name} is FoLiA XML, which lexcat does not read; ask Frog for its columns with -o FILE or --outputdir, in place of -X or --xmldir"
        );
        if !sink.structure(line) {
            let excerpt = || line.chars().take(60).collect::<String>();
            match format {
                Some((known, parse)) => parse(line, &mut sink).ok_or_else(|| anyhow!("{name}:{number} is not a line of {known} output, as the lines before it are: {:?}", excerpt()))?,
                None => {
                    let found = FORMATS.into_iter().find(|(_, parse)| parse(line, &mut sink).is_some());
                    format = Some(found.ok_or_else(|| anyhow!("{name}:{number} is not CoNLL-U, nor output of Frog, PALAVRAS or TreeTagger: {:?}", excerpt()))?);
                }
            }
        }
        sink.hand_over(name, visit)?;
    }
    sink.end_document(false);
    sink.hand_over(name, visit)?;
    if !sink.unknown_tags.is_empty() {
        log::warn!(
            "{name}: {} words have the class X: {}",
            sink.unknown_tags.values().sum::<usize>(),
            sink.about_unknown_tags()
        );
    }
    Ok(())
}

/// The tab-separated columns of a line, if there are from `least` to `N`.
fn columns<const N: usize>(line: &str, least: usize) -> Option<[&str; N]> {
    let (mut parts, mut found, mut count) = (line.split('\t'), [""; N], 0);
    for (column, part) in found.iter_mut().zip(&mut parts) {
        (*column, count) = (part.trim_matches(' '), count + 1);
    }
    (count >= least && parts.all(str::is_empty)).then_some(found)
}
