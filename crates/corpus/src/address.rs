//! Labels and ids that are URIs.

pub fn is_address(text: &str) -> bool {
    text.contains("://") || without_brackets(text).starts_with("urn:")
}

/// Annif writes a URI between `<` and `>`.
pub(crate) fn without_brackets(text: &str) -> &str {
    text.strip_circumfix('<', '>').unwrap_or(text)
}
