//! Putting text together from markup without gluing or splitting words.

/// It only says where a word may be broken.
const SOFT_HYPHEN: char = '\u{ad}';
/// The last byte of a no-break space in UTF-8.
const NO_BREAK_SPACE_END: u8 = 0xa0;

#[derive(Default)]
pub(super) struct TextBuilder {
    text: String,
    /// Something without text of its own, such as a footnote mark, stands between two words.
    has_gap: bool,
}

impl TextBuilder {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), has_gap: false }
    }

    fn at_line_start(&self) -> bool {
        self.text.as_bytes().last().is_none_or(|&last| last == b'\n')
    }

    pub fn push(&mut self, mut piece: &str) {
        if self.at_line_start() {
            // Indentation is mostly ASCII, which is quicker to pass.
            piece = piece.trim_ascii_start().trim_start();
        }
        if self.has_gap && self.would_glue(piece) {
            self.text.push(' ');
        }
        self.has_gap = false;
        if !piece.is_ascii() && piece.contains(SOFT_HYPHEN) {
            self.text.extend(piece.split(SOFT_HYPHEN));
        } else {
            self.text.push_str(piece);
        }
    }

    /// For markup in which only elements break lines.
    pub fn push_unbroken(&mut self, piece: &str) {
        if memchr::memchr3(b'\n', b'\t', NO_BREAK_SPACE_END, piece.as_bytes()).is_some() {
            self.push(&piece.replace(['\n', '\t', '\u{a0}'], " "));
        } else {
            self.push(piece);
        }
    }

    fn would_glue(&self, piece: &str) -> bool {
        piece.starts_with(char::is_alphanumeric)
            && self.text.ends_with(|c: char| !c.is_whitespace())
    }

    /// Keeps the words on either side apart.
    pub fn gap(&mut self) {
        self.has_gap = true;
    }

    /// Ends the line, and returns where the next begins.
    pub fn end_line(&mut self) -> usize {
        if !self.at_line_start() {
            self.text.truncate(self.text.trim_end().len());
            self.text.push('\n');
        }
        self.text.len()
    }

    pub fn position(&self) -> usize {
        self.text.len()
    }

    pub fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_end().len());
        self.text
    }
}
