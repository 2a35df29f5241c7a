//! Putting glyphs together as words and lines, by where they stand.

use unicode_normalization::char::compose;

use crate::limits;
use crate::refusal::Refusal;

/// Distances, as shares of the font's size. Kerning stays below a space, and a footnote's mark
/// below a line.
const SPACE: f32 = 0.15;
const RAISED: f32 = 0.2;
const NEW_LINE: f32 = 0.7;
const LONG_WAY_BACK: f32 = -1.5;
/// Longer numbers are no page's.
const PAGE_NUMBER_DIGITS: usize = 4;

/// TeX draws an accent, and then its letter under it.
const ACCENTS: [(char, char); 6] = [
    ('´', '\u{301}'),
    ('`', '\u{300}'),
    ('ˆ', '\u{302}'),
    ('˜', '\u{303}'),
    ('¨', '\u{308}'),
    ('¸', '\u{327}'),
];

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub start: [f32; 2],
    pub end: [f32; 2],
    /// The font's size, in the direction of writing.
    pub em: [f32; 2],
}

impl Placement {
    /// How far it starts ahead of another's end, and how far beside that one's line.
    fn distances_from(self, last: Self) -> (f32, f32) {
        let square = |[x, y]: [f32; 2]| x * x + y * y;
        let em = if square(self.em) > square(last.em) { self.em } else { last.em };
        let [x, y] = [self.start[0] - last.end[0], self.start[1] - last.end[1]];
        ((x * em[0] + y * em[1]) / square(em), ((y * em[0] - x * em[1]) / square(em)).abs())
    }
}

#[derive(Default)]
pub(super) struct Lines {
    text: String,
    last: Option<Placement>,
    open_marks: usize,
    /// What is left to write for the glyphs of a mark, and how many marks lie around that one.
    replacement: Option<(String, usize)>,
}

impl Lines {
    pub fn begin_mark(&mut self, replacement: Option<String>) {
        if self.replacement.is_none() {
            self.replacement = replacement.map(|text| (text, self.open_marks));
        }
        self.open_marks += 1;
    }

    pub fn end_mark(&mut self) {
        self.open_marks = self.open_marks.saturating_sub(1);
        self.replacement.take_if(|(_, around)| *around == self.open_marks);
    }

    pub fn add(&mut self, glyph: &str, placement: Placement) -> Result<(), Refusal> {
        let replaced = self.replacement.as_mut().map(|(text, _)| std::mem::take(text));
        let glyph = replaced.as_deref().unwrap_or(glyph);
        let last = self.last.replace(placement);
        let (ahead, beside) = last.map_or((0.0, 0.0), |last| placement.distances_from(last));
        if beside > NEW_LINE || ahead < LONG_WAY_BACK {
            self.end_line();
        } else if ahead < -SPACE && self.put_under_accent(glyph) {
            return Ok(());
        } else if ahead > SPACE || beside > RAISED {
            self.add_space();
        }
        if glyph == " " {
            self.add_space()
        } else {
            self.text.push_str(glyph)
        }
        if self.text.len() > limits::DOCUMENT_BYTES { Err(Refusal::too_large()) } else { Ok(()) }
    }

    fn put_under_accent(&mut self, glyph: &str) -> bool {
        let accent = ACCENTS.iter().find(|(drawn, _)| self.text.ends_with(*drawn));
        let letter = glyph.replace('ı', "i").parse::<char>().ok();
        let Some(accented) = letter.zip(accent).and_then(|(letter, it)| compose(letter, it.1))
        else {
            return false;
        };
        self.text.pop();
        self.text.push(accented);
        true
    }

    fn add_space(&mut self) {
        if self.text.ends_with(|last| last != ' ' && last != '\n') {
            self.text.push(' ');
        }
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        self.text.push('\n');
    }

    /// Leaves out a page's number at its foot, where it may stand between two halves of a word.
    pub fn end_page(&mut self) {
        let whole = self.text.trim_end();
        let before = whole.trim_end_matches(|last: char| last.is_ascii_digit());
        if before.ends_with("-\n") && whole.len() - before.len() <= PAGE_NUMBER_DIGITS {
            self.text.truncate(before.len());
        }
        self.end_line();
        *self = Self { text: std::mem::take(&mut self.text), ..Self::default() };
    }

    pub fn finish(self) -> String {
        self.text
    }
}
