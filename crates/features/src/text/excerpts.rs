//! Cutting a long document into parts that are counted like documents.

use std::ops::Range;

use lexcat_annotation::{Tagged, Word};
use lexcat_corpus::Section;

use super::analyzer::opens_gap;
use super::input::Input;
use super::kept::Kept;
use crate::settings::VectorizeSettings;

/// A stretch of a document, with the sections and tags that lie in it.
pub struct Excerpt<'a> {
    text: &'a str,
    sections: Vec<Section>,
    tagged: Option<Tagged>,
}

impl Excerpt<'_> {
    pub fn input(&self) -> Input<'_> {
        Input { text: self.text, sections: &self.sections, tagged: self.tagged.as_ref() }
    }
}

/// The whole document, in excerpts of `words` words. Sections of weight 0 do not count.
pub fn excerpts<'a>(
    input: Input<'a>,
    settings: &VectorizeSettings,
    words: usize,
) -> impl Iterator<Item = Excerpt<'a>> + use<'a> {
    let mut tagged_words = input.tagged.map(|tagged| tagged.words().peekable());
    cuts(input, settings, words).into_iter().map(move |bytes| {
        let moved =
            |byte: u32| byte.clamp(bytes.start as u32, bytes.end as u32) - bytes.start as u32;
        let mut sections = Vec::new();
        for section in input.sections.iter().filter(|it| moved(it.start) < moved(it.end)) {
            let role = section.role.clone();
            sections.push(Section { role, start: moved(section.start), end: moved(section.end) });
        }
        let tagged = tagged_words.as_mut().map(|words| {
            let mut tagged = Tagged::default();
            while let Some(word) = words.next_if(|word| (word.span.start as usize) < bytes.end) {
                tagged.push(&Word { span: moved(word.span.start)..moved(word.span.end), ..word });
            }
            tagged
        });
        Excerpt { text: &input.text[bytes.clone()], sections, tagged }
    })
}

/// Words are told as [`length_in_words`](super::analyzer::length_in_words) tells them.
fn cuts(input: Input, settings: &VectorizeSettings, words: usize) -> Vec<Range<usize>> {
    let kept = Kept::of(input, settings);
    let word_ends = kept.stretches().iter().flat_map(|stretch| {
        let bytes = input.text.as_bytes();
        let gaps =
            (stretch.start + 1..stretch.end).filter(|&at| opens_gap(bytes[at - 1], bytes[at]));
        gaps.chain([stretch.end])
    });
    let kept_end = kept.stretches().last().map_or(0, |stretch| stretch.end);
    let mut cuts = Vec::new();
    let mut start = 0;
    for end in word_ends.skip(words - 1).step_by(words).filter(|&end| end < kept_end) {
        cuts.push(start..end);
        start = end;
    }
    cuts.push(start..input.text.len());
    cuts
}
