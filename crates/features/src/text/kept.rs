//! What is left of a document without its sections of weight 0.

use std::ops::Range;

use lexcat_annotation::{Tagged, Word};
use lexcat_corpus::Section;

use super::input::Input;
use crate::settings::VectorizeSettings;

fn is_dropped(section: &Section, settings: &VectorizeSettings) -> bool {
    settings.section_weights.get(&section.role) == Some(&0)
}

/// The stretches of a text that lie outside every dropped section, in order.
pub(super) struct Kept(Vec<Range<usize>>);

impl Kept {
    pub fn of(input: Input, settings: &VectorizeSettings) -> Self {
        let text = input.text;
        let mut dropped: Vec<&Section> =
            input.sections.iter().filter(|section| is_dropped(section, settings)).collect();
        dropped.sort_by_key(|section| section.start);
        let mut stretches = Vec::new();
        let mut start = 0;
        // The white space around a dropped section goes with it.
        for section in dropped {
            let before = &text[..text.floor_char_boundary(section.start as usize)];
            let after = &text[text.floor_char_boundary(section.end as usize)..];
            stretches.push(start..before.trim_end().len());
            start = start.max(text.len() - after.trim_start().len());
        }
        stretches.push(start..text.len());
        stretches.retain(|stretch| !stretch.is_empty());
        Self(stretches)
    }

    pub fn stretches(&self) -> &[Range<usize>] {
        &self.0
    }

    /// The stretch that holds a byte of the text, unless that byte is dropped.
    pub fn stretch_at(&self, byte: usize) -> Option<&Range<usize>> {
        let next = self.0.partition_point(|stretch| stretch.end <= byte);
        self.0.get(next).filter(|stretch| stretch.contains(&byte))
    }
}

/// How long a document would be had it never had the dropped sections.
pub(crate) fn kept_bytes(input: Input, settings: &VectorizeSettings) -> usize {
    Abridged::of(input, settings).map_or(input.text.len(), |abridged| abridged.text.len())
}

/// A document as it would be had it never had the dropped sections. Whatever is measured on it,
/// such as the introduction's length, then owes nothing to them.
pub(super) struct Abridged {
    text: String,
    sections: Vec<Section>,
    tagged: Option<Tagged>,
    /// In the bytes of the whole document.
    pub kept: Kept,
    /// Where each kept stretch starts in `text`.
    starts: Vec<usize>,
}

impl Abridged {
    /// `None` if the document has no section to drop.
    pub fn of(input: Input, settings: &VectorizeSettings) -> Option<Self> {
        if !input.sections.iter().any(|section| is_dropped(section, settings)) {
            return None;
        }
        let mut abridged = Self::join(input.text, Kept::of(input, settings));
        for section in input.sections.iter().filter(|section| !is_dropped(section, settings)) {
            let start = abridged.moved(section.start);
            let end = abridged.moved(section.end);
            abridged.sections.push(Section { role: section.role.clone(), start, end });
        }
        abridged.tagged = input.tagged.map(|whole| abridged.kept_words(whole));
        Some(abridged)
    }

    /// The kept stretches of a text, with a line break between them.
    fn join(whole: &str, kept: Kept) -> Self {
        let mut text = String::new();
        let mut starts = Vec::new();
        for stretch in kept.stretches() {
            if !text.is_empty() {
                text.push('\n');
            }
            starts.push(text.len());
            text.push_str(&whole[stretch.clone()]);
        }
        Self { text, sections: Vec::new(), tagged: None, kept, starts }
    }

    fn kept_words(&self, whole: &Tagged) -> Tagged {
        let mut tagged = Tagged::default();
        for word in whole.words() {
            if self.kept.stretch_at(word.span.start as usize).is_some() {
                let span = self.moved(word.span.start)..self.moved(word.span.end);
                tagged.push(&Word { span, ..word });
            }
        }
        tagged
    }

    /// Where a byte of the whole document lies here. A place within a dropped section moves to
    /// the end of the stretch before it.
    fn moved(&self, byte: u32) -> u32 {
        let stretches = self.kept.stretches();
        let begun = stretches.partition_point(|stretch| stretch.start <= byte as usize);
        let Some(last) = begun.checked_sub(1) else { return 0 };
        let stretch = &stretches[last];
        (self.starts[last] + stretch.end.min(byte as usize) - stretch.start) as u32
    }

    /// Turns the places of words here into their places in the whole document.
    pub fn move_back(&self, words: &mut [Range<usize>]) {
        for word in words {
            let begun = self.starts.partition_point(|&start| start <= word.start);
            let Some(last) = begun.checked_sub(1) else { continue };
            let start = self.kept.stretches()[last].start + (word.start - self.starts[last]);
            *word = start..start + word.len();
        }
    }

    pub fn input(&self) -> Input<'_> {
        Input { text: &self.text, sections: &self.sections, tagged: self.tagged.as_ref() }
    }
}
