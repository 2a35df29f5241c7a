//! A parent and its child in a hierarchy's file.

pub(crate) struct Link {
    pub child: String,
    pub parent: String,
    pub line: usize,
}
