//! Which parts of a text count how many times.

use std::ops::Range;

use lexcat_corpus::Section;

use crate::{Introduction, VectorizeSettings};

/// Byte ranges with their weights. The introduction comes last, with the weight that it adds.
pub fn passages(
    text: &str,
    sections: &[Section],
    settings: &VectorizeSettings,
    out: &mut Vec<(Range<usize>, u32)>,
) {
    out.clear();
    let mut done = 0;
    for section in sections {
        if let Some(&weight) = settings.section_weights.get(&section.role) {
            let [start, end] = [section.start, section.end]
                .map(|at| text.floor_char_boundary(at as usize).max(done));
            out.extend([(done..start, 1), (start..end, weight)]);
            done = end;
        }
    }
    out.push((done..text.len(), 1));
    if settings.introduction_weight > 1 {
        out.push((0..introduction_end(text, sections, settings), settings.introduction_weight - 1));
    }
    out.retain(|(range, weight)| !range.is_empty() && *weight > 0);
}

fn introduction_end(text: &str, sections: &[Section], settings: &VectorizeSettings) -> usize {
    let share = |count: usize| (count as f64 * settings.introduction_share) as usize;
    match settings.introduction {
        Introduction::Characters => {
            let cut = text
                .char_indices()
                .nth(share(text.chars().count()))
                .map_or(text.len(), |(at, _)| at);
            // A word that the cut falls in is taken whole, so that no half word becomes a term.
            let in_word = text[..cut].ends_with(char::is_alphanumeric);
            if in_word {
                text[cut..]
                    .find(|c: char| !c.is_alphanumeric())
                    .map_or(text.len(), |rest| cut + rest)
            } else {
                cut
            }
        }
        Introduction::Words => {
            let next = text.split_whitespace().nth(share(text.split_whitespace().count()));
            next.map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr())
        }
        // The heading and the course of the proceedings: what comes before the court's reasoning.
        Introduction::Sections => {
            let proceedings = sections
                .iter()
                .find(|section| section.role == "procesverloop")
                .map(|section| section.end);
            let first = sections
                .iter()
                .find(|section| !["info", "summary"].contains(&section.role.as_str()));
            let end = proceedings
                .or(first.map(|section| section.start))
                .or(sections.last().map(|section| section.end));
            text.floor_char_boundary(end.unwrap_or(0) as usize)
        }
    }
}
