//! Which parts of a text count how many times.

use std::ops::Range;

use lexcat_corpus::Section;

use super::input::Input;
use crate::settings::{Introduction, VectorizeSettings};

pub(super) struct Passage {
    pub bytes: Range<usize>,
    /// What each term in it adds to its count.
    pub weight: u32,
}

/// Fills `passages` with those that cover the text, in order. The introduction comes last, with
/// the weight that it adds.
pub(super) fn find_passages(
    input: Input,
    settings: &VectorizeSettings,
    passages: &mut Vec<Passage>,
) {
    let text = input.text;
    let passage = |bytes, weight| Passage { bytes, weight };
    passages.clear();
    let mut done = 0;
    for section in input.sections {
        let Some(&weight) = settings.section_weights.get(&section.role) else { continue };
        let start = text.floor_char_boundary(section.start as usize).max(done);
        let end = text.floor_char_boundary(section.end as usize).max(done);
        passages.push(passage(done..start, 1));
        passages.push(passage(start..end, weight));
        done = end;
    }
    passages.push(passage(done..text.len(), 1));
    if settings.introduction_weight > 1 {
        passages.push(Passage {
            bytes: 0..introduction_end(input, settings),
            weight: settings.introduction_weight - 1,
        });
    }
    passages.retain(|passage| !passage.bytes.is_empty() && passage.weight > 0);
}

fn introduction_end(input: Input, settings: &VectorizeSettings) -> usize {
    let text = input.text;
    let share_of = |count: usize| (count as f64 * settings.introduction_share) as usize;
    match settings.introduction {
        Introduction::Characters => after_characters(text, share_of(text.chars().count())),
        Introduction::Words => after_words(text, share_of(text.split_whitespace().count())),
        Introduction::Sections => text.floor_char_boundary(before_reasoning(input.sections)),
    }
}

/// A word that the cut falls in is taken whole, so that no half word becomes a term.
fn after_characters(text: &str, count: usize) -> usize {
    let cut = text.char_indices().nth(count).map_or(text.len(), |(at, _)| at);
    if !text[..cut].ends_with(char::is_alphanumeric) {
        return cut;
    }
    let rest_of_word = text[cut..].find(|c: char| !c.is_alphanumeric());
    rest_of_word.map_or(text.len(), |rest| cut + rest)
}

fn after_words(text: &str, count: usize) -> usize {
    let next = text.split_whitespace().nth(count);
    next.map_or(text.len(), |word| offset_in(text, word))
}

/// The end of the heading and the course of the proceedings.
fn before_reasoning(sections: &[Section]) -> usize {
    if let Some(proceedings) = sections.iter().find(|section| section.role == "procesverloop") {
        return proceedings.end as usize;
    }
    let is_heading = |section: &Section| matches!(section.role.as_str(), "info" | "summary");
    match sections.iter().find(|section| !is_heading(section)) {
        Some(first_of_body) => first_of_body.start as usize,
        None => sections.last().map_or(0, |section| section.end as usize),
    }
}

/// Where a slice of `text` starts in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    text.substr_range(part).expect("it is a slice of the text").start
}
