//! The lines that all formats share: blanks, comments and markup.

pub(super) enum Structure<'a> {
    NewDocument {
        id: Option<&'a str>,
    },
    NewSentence,
    /// A comment, or markup that means nothing to lexcat.
    Ignored,
}

impl<'a> Structure<'a> {
    /// `None` for a line that should hold a word.
    pub fn of(line: &'a str) -> Option<Self> {
        let trimmed = line.trim();
        if let Some(rest) = after_newdoc(trimmed) {
            let id = rest.split_once('=').map(|(_, id)| id.trim());
            return Some(Self::NewDocument { id });
        }
        if matches!(trimmed, "" | "<s>" | "</s>") {
            return Some(Self::NewSentence);
        }
        if let Some(tag) = markup(trimmed) {
            return Some(match document_id(tag) {
                Some(id) => Self::NewDocument { id: Some(id) },
                None => Self::Ignored,
            });
        }
        is_comment(line).then_some(Self::Ignored)
    }
}

/// What follows CoNLL-U's `# newdoc`.
fn after_newdoc(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start().strip_prefix("newdoc")
}

/// What stands between angle brackets, unless the line is a word with columns or a lemma.
fn markup(line: &str) -> Option<&str> {
    let tag = line.strip_circumfix('<', '>')?;
    let is_word = tag.contains('\t') || tag.contains(" [");
    (!is_word).then_some(tag)
}

/// The id in `<doc id="…">`, `<text id="…">` or `<DOCNO.valor=…>`.
fn document_id(tag: &str) -> Option<&str> {
    if let Some(id) = tag.strip_prefix("DOCNO.valor=") {
        return Some(id);
    }
    let (name, attributes) = tag.split_once(' ')?;
    if !matches!(name.to_lowercase().as_str(), "doc" | "text") {
        return None;
    }
    let (_, value) = attributes.split_once("id=")?;
    match value.chars().next()? {
        quote @ ('"' | '\'') => value.split(quote).nth(1),
        _ => value.split(' ').next(),
    }
}

/// A word may be a hash sign, but then its columns follow at once.
fn is_comment(line: &str) -> bool {
    if !line.starts_with('#') {
        return false;
    }
    let is_key_and_value = line.starts_with("# ") && line.contains(" = ");
    is_key_and_value || !line.contains(['\t', '['])
}
