//! What is left of a document without its sections of weight 0.

use std::ops::Range;

use lexcat_annotation::{Tagged, Word};
use lexcat_corpus::Section;

use crate::{Input, VectorizeSettings};

fn is_dropped(section: &Section, settings: &VectorizeSettings) -> bool {
    settings.section_weights.get(&section.role) == Some(&0)
}

/// The stretches of a text that lie outside every dropped section, in order.
pub struct Kept(Vec<Range<usize>>);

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

/// A document as it would be had it never had the dropped sections. Whatever is measured on it,
/// such as the introduction's length, then owes nothing to them.
pub struct Abridged {
    text: String,
    sections: Vec<Section>,
    tagged: Option<Tagged>,
}

impl Abridged {
    /// `None` if the document has no section to drop.
    pub fn of(input: Input, settings: &VectorizeSettings) -> Option<Self> {
        if !input.sections.iter().any(|section| is_dropped(section, settings)) {
            return None;
        }
        let kept = Kept::of(input, settings);
        let mut text = String::new();
        let mut new_starts = Vec::new();
        for stretch in kept.stretches() {
            if !text.is_empty() {
                text.push('\n');
            }
            new_starts.push(text.len());
            text.push_str(&input.text[stretch.clone()]);
        }
        // A place within a dropped section moves to the end of the stretch before it.
        let moved = |byte: u32| {
            let begun = kept.0.partition_point(|stretch| stretch.start <= byte as usize);
            let Some(last) = begun.checked_sub(1) else { return 0 };
            let stretch = &kept.0[last];
            (new_starts[last] + stretch.end.min(byte as usize) - stretch.start) as u32
        };

        let mut sections = input.sections.to_vec();
        sections.retain(|section| !is_dropped(section, settings));
        for section in &mut sections {
            section.start = moved(section.start);
            section.end = moved(section.end);
        }
        let abridge_tags = |whole: &Tagged| {
            let mut tagged = Tagged::default();
            for word in whole.words() {
                if kept.stretch_at(word.span.start as usize).is_some() {
                    let span = moved(word.span.start)..moved(word.span.end);
                    tagged.push(&Word { span, ..word });
                }
            }
            tagged
        };
        Some(Self { text, sections, tagged: input.tagged.map(abridge_tags) })
    }

    pub fn input(&self) -> Input<'_> {
        Input { text: &self.text, sections: &self.sections, tagged: self.tagged.as_ref() }
    }
}
