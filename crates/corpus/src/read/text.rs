//! Putting text together from markup without gluing or splitting words.

#[derive(Default)]
pub struct TextBuilder {
    text: String,
    /// Something without text of its own, such as a footnote mark, stands between two words.
    gap: bool,
}

impl TextBuilder {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), gap: false }
    }

    fn at_line_start(&self) -> bool {
        self.text.as_bytes().last().is_none_or(|&last| last == b'\n')
    }

    pub fn push(&mut self, piece: &str) {
        let piece =
            if self.at_line_start() { piece.trim_ascii_start().trim_start() } else { piece };
        if std::mem::take(&mut self.gap)
            && piece.starts_with(char::is_alphanumeric)
            && self.text.ends_with(|c: char| !c.is_whitespace())
        {
            self.text.push(' ');
        }
        // A soft hyphen only says where a word may be broken.
        if !piece.is_ascii() && piece.contains('\u{ad}') {
            self.text.extend(piece.split('\u{ad}'));
        } else {
            self.text.push_str(piece);
        }
    }

    pub fn gap(&mut self) {
        self.gap = true;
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

pub fn unix_lines(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
