//! A document as the analyzer takes it.

use lexcat_annotation::Tagged;
use lexcat_corpus::Section;

/// A text, with its marked sections and its tagged words if it has any.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub text: &'a str,
    pub sections: &'a [Section],
    pub tagged: Option<&'a Tagged>,
}
