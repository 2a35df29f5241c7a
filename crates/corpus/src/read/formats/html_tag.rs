//! What an HTML start tag says about its element.

const NEVER_TEXT: [&[u8]; 10] = [
    b"script",
    b"style",
    b"title",
    b"nav",
    b"noscript",
    b"template",
    b"svg",
    b"select",
    b"button",
    b"iframe",
];
/// These must have an end tag, so leaving one out cannot swallow the rest of the page.
const CONTAINERS: [&[u8]; 9] =
    [b"div", b"ul", b"ol", b"span", b"header", b"footer", b"aside", b"section", b"form"];
/// As a role, a class or an id.
const NAVIGATION: [&[u8]; 10] = [
    b"navigation",
    b"nav",
    b"navbar",
    b"menu",
    b"menubar",
    b"breadcrumb",
    b"breadcrumbs",
    b"banner",
    b"contentinfo",
    b"search",
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Attribute {
    Kind,
    Link,
    #[default]
    Other,
}

/// The tokenizer gives a tag piece by piece.
#[derive(Default)]
pub(super) struct Tag {
    pub name: Vec<u8>,
    attribute: Attribute,
    is_no_content: bool,
    pub is_field_label: bool,
    /// Such as the mark of a footnote.
    pub is_link_within_page: bool,
}

impl Tag {
    pub fn begin(&mut self, name: &[u8]) {
        *self = Self { name: std::mem::take(&mut self.name), ..Self::default() };
        self.name.clear();
        self.name.extend_from_slice(name);
    }

    pub fn name_attribute(&mut self, name: &[u8]) {
        self.is_no_content |= name == b"hidden";
        self.attribute = match name {
            b"role" | b"class" | b"id" => Attribute::Kind,
            b"href" => Attribute::Link,
            _ => Attribute::Other,
        };
    }

    pub fn give_value(&mut self, value: &[u8]) {
        self.is_link_within_page |= self.attribute == Attribute::Link && value.starts_with(b"#");
        if self.attribute == Attribute::Kind {
            for word in value.split(u8::is_ascii_whitespace) {
                self.is_no_content |= NAVIGATION.contains(&word);
                self.is_field_label |= word == b"field__label" || word == b"field-label";
            }
        }
    }

    pub fn is_left_out(&self) -> bool {
        let name = self.name.as_slice();
        NEVER_TEXT.contains(&name) || (self.is_no_content && CONTAINERS.contains(&name))
    }
}
