//! The vectorize stage.
//!
//! Blocks are counted in rounds. Within a round the vocabulary stands still and each block numbers
//! its new terms by itself; then those join the vocabulary in block order. So terms are numbered
//! by first occurrence, however many threads there are.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use lexcat_annotation::{Annotations, Tagger};
use lexcat_artifact::{Block, Kind, Writer, progress};
use lexcat_corpus::Corpus;
use rayon::prelude::*;

use crate::counts::{CATALOGUE, LAYOUT, Layout, Size, encode_rows, terms_section};
use crate::{Analysis, Counter, Family, Input, Suffix, Summary, VectorizeSettings, Vocabulary};

const BLOCKS_A_THREAD: usize = 16;

/// One family in one block.
#[derive(Default)]
struct Counted {
    entries: Vec<(u32, u32)>,
    row_ends: Vec<usize>,
    new_terms: crate::Terms,
    /// The numbers that the new terms got in the end.
    numbers: Vec<u32>,
}

pub fn vectorize(
    corpus: &Corpus,
    annotations: Option<&Annotations>,
    settings: &VectorizeSettings,
    output: &Path,
) -> Result<Summary> {
    let mut analysis =
        Analysis::resolve(settings, corpus.summary.language.as_deref(), corpus.summary.text_bytes)?;
    check_sections(corpus, settings)?;
    let annotations =
        settings.needs_annotations().then(|| usable(annotations, corpus, settings)).transpose()?;
    let mut writer = Writer::create(output, Kind::Counts)?;
    let mut provenance = corpus.artifact.as_input("corpus").with_settings("vectorize", settings);
    if let Some(annotations) = annotations {
        analysis.tagger = Some(annotations.summary.source.clone());
        provenance = provenance.with_settings(
            "annotate",
            &annotations.artifact.settings::<serde_json::Value>("annotate")?,
        );
        provenance = provenance.with_input("annotations", annotations.artifact.digest);
        Tagger::copy(&annotations.artifact, &mut writer)?;
    }

    let families = analysis.families();
    let threads = rayon::current_num_threads();
    let workers: Vec<_> = (0..threads)
        .map(|_| Mutex::new((Counter::new(&analysis, &families), Vec::new())))
        .collect();
    let mut known: Vec<Vocabulary> = families.iter().map(|_| Vocabulary::default()).collect();
    let (mut layout, mut non_zeros) = (Layout::default(), vec![0; families.len()]);
    let mut unwritten: Vec<(Family, Block)> = Vec::new();
    let mut write = |blocks: Vec<(Family, Block)>| {
        blocks.iter().try_for_each(|(family, block)| writer.push(family.name(), block))
    };
    let bar = progress("blocks", Some(corpus.blocks()));
    let mut round = 0..0;
    while round.end < corpus.blocks() {
        // Early rounds are short, as nearly every term in them is new.
        round = round.end
            ..corpus
                .blocks()
                .min(round.end + (2 * round.len()).clamp(threads, BLOCKS_A_THREAD * threads));
        let count = |block: usize| {
            let mut worker = workers[rayon::current_thread_index().unwrap_or(0)]
                .lock()
                .expect("no holder panics");
            let (counter, buffer) = &mut *worker;
            count_block(corpus, annotations, block, &known, counter, buffer)
        };
        let (written, counted) = rayon::join(
            || write(unwritten),
            || round.clone().into_par_iter().with_max_len(1).map(count).collect::<Result<Vec<_>>>(),
        );
        written?;
        let (mut counted, words): (Vec<Vec<Counted>>, Vec<Vec<u32>>) = counted?.into_iter().unzip();
        layout.words.extend(words.into_iter().flatten());
        layout.block_ends.extend(round.clone().map(|block| corpus.block_range(block).end as u32));

        let old: Vec<u32> = known.iter().map(|known| known.len() as u32).collect();
        for (family, part) in counted.iter_mut().flat_map(|block| block.iter_mut().enumerate()) {
            ensure!(
                known[family].terms.has_room(),
                "there are over 200 million different {}; count shorter n-grams",
                families[family].name()
            );
            part.numbers = known[family].add_terms(std::mem::take(&mut part.new_terms));
            non_zeros[family] += part.entries.len() as u64;
        }
        let encode = |(family, part): (usize, Counted)| {
            let number = |term: u32| {
                term.checked_sub(old[family]).map_or(term, |new| part.numbers[new as usize])
            };
            (families[family], encode_rows(&part.entries, &part.row_ends, number))
        };
        unwritten = counted
            .into_par_iter()
            .flat_map_iter(|block| block.into_iter().enumerate().map(encode))
            .collect();
        bar.set_position(round.end as u64);
    }
    write(unwritten)?;
    drop((bar, workers));

    let mut summary = Summary {
        documents: layout.words.len(),
        language: corpus.summary.language.clone(),
        ..Summary::default()
    };
    for ((&family, known), non_zeros) in families.iter().zip(known).zip(non_zeros) {
        let Vocabulary { terms, .. } = known;
        summary.families.insert(family, Size { terms: terms.len(), non_zeros });
        writer.push(&terms_section(family), &Block::encode(&terms))?;
    }
    writer.push(CATALOGUE, &Block::encode(&corpus.catalogue))?;
    writer.push(LAYOUT, &Block::encode(&layout))?;
    analysis.write(&mut writer)?;
    writer.finish(&provenance, &summary)?;
    Ok(summary)
}

/// A block's rows by family, and each document's length in words.
fn count_block(
    corpus: &Corpus,
    annotations: Option<&Annotations>,
    block: usize,
    known: &[Vocabulary],
    counter: &mut Counter,
    buffer: &mut Vec<u8>,
) -> Result<(Vec<Counted>, Vec<u32>)> {
    let tagged = annotations.map(|annotations| annotations.block(block)).transpose()?;
    let mut new: Vec<Vocabulary> = known.iter().map(|_| Vocabulary::default()).collect();
    let mut parts: Vec<Counted> = known
        .iter()
        .map(|_| Counted { entries: Vec::with_capacity(32 << 10), ..Counted::default() })
        .collect();
    let mut words = Vec::new();
    for (at, text) in corpus.texts(block, buffer)?.iter().enumerate() {
        let tagged = tagged.as_ref().map(|all| &all[at]);
        let input = Input { text: text.text, sections: &text.sections, tagged };
        counter.count(input, known, &mut new);
        for (family, part) in parts.iter_mut().enumerate() {
            part.entries.extend(counter.drain(family));
            part.row_ends.push(part.entries.len());
        }
        words.push(counter.analyzer().length_in_words(input));
    }
    parts.iter_mut().zip(new).for_each(|(part, new)| part.new_terms = new.terms);
    Ok((parts, words))
}

fn usable<'a>(
    annotations: Option<&'a Annotations>,
    corpus: &Corpus,
    settings: &VectorizeSettings,
) -> Result<&'a Annotations> {
    let annotations = annotations.context("the recipe asks for lemmas or parts of speech; run lexcat-annotate, and give its output with --annotations")?;
    annotations.check_belongs_to(corpus)?;
    ensure!(
        settings.suffix != Suffix::Chunk || annotations.summary.has_chunks,
        "{} has no chunks; annotate with --tagger frog --set annotate.chunks=true",
        annotations.artifact.path.display()
    );
    Ok(annotations)
}

fn check_sections(corpus: &Corpus, settings: &VectorizeSettings) -> Result<()> {
    if settings.needs_sections() {
        let (marked, all) = (
            corpus.catalogue.documents.iter().filter(|document| document.has_sections).count(),
            corpus.summary.documents,
        );
        ensure!(
            marked > 0,
            "no document in {} has marked sections; ingest the rulings' XML, or weigh a share of the text",
            corpus.artifact.path.display()
        );
        log::info!(
            "{marked} of {all} documents have marked sections; the others are counted unweighted"
        );
    }
    Ok(())
}
