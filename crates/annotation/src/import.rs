//! The round trip through a tagger that runs elsewhere: texts out, tagged output in.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};
use foldhash::HashMap;
use lexcat_artifact::map_in_order;
use lexcat_corpus::{Corpus, files_in, text_digest};
use lexcat_output::{OutputFolder, Purpose, TextKind};
use rayon::prelude::*;

use crate::align::align;
use crate::store::Store;
use crate::tags::Origin;
use crate::{AnnotateSettings, TaggedDocument, Tags, read_tagged};

/// An id as a file name that every system accepts. Different ids give different names.
fn file_stem(id: &str) -> String {
    let is_plain =
        |at: usize, byte: u8| byte.is_ascii_alphanumeric() || (at > 0 && b"-_.".contains(&byte));
    let escaped = id.bytes().enumerate().map(|(at, byte)| {
        if is_plain(at, byte) { char::from(byte).into() } else { format!("%{byte:02X}") }
    });
    let stem: String = escaped.collect();
    if stem.len() <= 200 { stem } else { format!("{}~{:032x}", &stem[..160], text_digest(id)) }
}

pub static TEXTS_FOR_TAGGER: TextKind = TextKind::new("a text for a tagger", Purpose::Copies);

/// Writes each document as a text file whose name [`import`] knows again.
pub fn export_texts(corpus: &Corpus, folder: &OutputFolder) -> Result<()> {
    let documents = &corpus.catalogue.documents;
    let name = |at: usize| file_stem(&documents[at].id) + ".txt";
    folder.check((0..documents.len()).map(name))?;
    let mut writer = folder.writer()?;
    corpus.for_each_text(|at, text| {
        Ok(writer.write(&name(at), format!("{}\n", text.text).as_bytes())?)
    })?;
    writer.finish();
    Ok(())
}

/// Matches tagged output to a corpus's documents, and checks it against their texts.
pub fn import(corpus: &Corpus, inputs: &[PathBuf], settings: &AnnotateSettings) -> Result<Tags> {
    let documents = &corpus.catalogue.documents;
    let mut names = HashMap::default();
    for spell in [|id: &str| id.replace([':', '/'], "_"), file_stem, str::to_owned] {
        names.extend(documents.iter().enumerate().map(|(at, document)| (spell(&document.id), at)));
    }
    let files: Vec<PathBuf> =
        inputs.iter().flat_map(|input| files_in(input)).collect::<Result<_>>()?;

    // Output comes in any order, so it waits on disk under a running number.
    let (unaligned, next) = (Store::temporary()?, AtomicUsize::new(0));
    let read = |path: &PathBuf| {
        let mut found = Vec::new();
        read_tagged(
            path,
            &settings.tag_map,
            &mut |TaggedDocument { id, line, tagged, is_marked, .. }| {
                let key = next.fetch_add(1, Ordering::Relaxed) as u128;
                found.push((key, id, line, is_marked));
                unaligned.insert(key, &tagged)
            },
        )?;
        Ok(found)
    };
    let mut matched: Vec<Option<(u128, String)>> = vec![None; documents.len()];
    let (mut extra, mut repeated, mut in_order) = (Vec::new(), Vec::new(), 0..documents.len());
    for (path, found) in files.iter().zip(files.par_iter().map(read).collect::<Vec<Result<_>>>()) {
        let found = found?;
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        // Taggers add endings of their own, as in name.txt.out.
        let mut stems =
            std::iter::successors(Some(&*file_name), |name| Some(name.rsplit_once('.')?.0));
        let by_file = stems.find_map(|stem| names.get(stem)).filter(|_| found.len() == 1).copied();
        for (key, id, line, is_marked) in found {
            let place = format!("{}:{line}", path.display());
            let by_id = id.as_ref().and_then(|id| names.get(id)).copied();
            match by_id
                .or(by_file)
                .or_else(|| (is_marked && id.is_none()).then(|| in_order.next()).flatten())
            {
                Some(at) if matched[at].is_some() => {
                    repeated.push(format!("{} ({place})", documents[at].id))
                }
                Some(at) => matched[at] = Some((key, place)),
                None => extra.push(format!("{} ({place})", id.as_deref().unwrap_or(&file_name))),
            }
        }
    }

    let (store, mut shifted) = (Store::temporary()?, Vec::new());
    let check = |block: usize| {
        let (mut buffer, mut shifted) = (Vec::new(), Vec::new());
        let mut aligned = Vec::new();
        for (at, text) in corpus.block_range(block).zip(corpus.texts(block, &mut buffer)?) {
            let Some((key, place)) = &matched[at] else { continue };
            let mut tagged = unaligned.get(*key)?.unwrap_or_default();
            match align(&mut tagged, text.text) {
                Ok(()) => aligned.push((documents[at].text_digest, tagged)),
                Err(how) => shifted.push(format!("{} ({place}: {how})", documents[at].id)),
            }
        }
        Ok((aligned, shifted))
    };
    map_in_order(0..corpus.blocks(), check, |(aligned, more)| {
        shifted.extend(more);
        aligned.iter().try_for_each(|(digest, tagged)| store.insert(*digest, tagged))
    })?;

    let missing = documents
        .iter()
        .zip(&matched)
        .filter(|(_, found)| found.is_none())
        .map(|(document, _)| document.id.clone());
    let faults = [
        ("missing", missing.collect()),
        ("not in the corpus", extra),
        ("given twice", repeated),
        ("with other words than their text", shifted),
    ];
    let listed: Vec<String> = (faults.iter().filter(|(_, list)| !list.is_empty()))
        .map(|(what, list)| {
            format!(
                "{} {what}: {}{}",
                list.len(),
                list[..list.len().min(5)].join(", "),
                if list.len() > 5 { ", …" } else { "" }
            )
        })
        .collect();
    if !listed.is_empty() {
        bail!(
            "the tagged documents do not match {} ({}); tag the files that lexcat export --for-tagger writes, and keep their names",
            corpus.artifact.path.display(),
            listed.join("; ")
        );
    }
    Ok(Tags { source: "imported".into(), origin: Origin::Store(store) })
}
