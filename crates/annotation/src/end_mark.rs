//! Keeping documents apart in a stream that passes through a tagger.

/// The word that follows each document in a stream sent to a tagger, and so in its output.
pub const END_MARK: &str = "Lexcatendofdocument";

/// A text as it is sent to a tagger.
pub fn with_end_mark(text: &str) -> String {
    // A text that mentions the mark must not end there.
    let text = text.replace(END_MARK, &END_MARK.to_lowercase());
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
    format!("{text}\n\n{END_MARK}\n\n")
}
