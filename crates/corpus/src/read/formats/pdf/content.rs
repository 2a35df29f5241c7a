//! Following the operators that draw a page's text.

use std::rc::Rc;

use foldhash::HashMap;
use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::faults::{damaged, refusal};
use super::font::{Font, resolved};
use super::lines::{Lines, Placement};
use super::matrix::Matrix;
use super::streams::{page_content, unpacked};
use crate::limits::{self, Allowance};
use crate::refusal::{Refusal, SetAsideReason};

/// Forms within forms.
const FORM_NESTING: usize = 16;
/// What opening a page, a form or a font counts for, so that many empty ones reach the limit too.
const BYTES_PER_PART: usize = 1024;
/// Ours, put after a page's own: the library stops without a word at what it cannot parse.
const LAST_OPERATOR: &str = "lexcat";

/// What `q` saves and `Q` restores.
#[derive(Clone)]
struct Style<'a> {
    transform: Matrix,
    font: Option<Rc<Font<'a>>>,
    size: f32,
    character_spacing: f32,
    word_spacing: f32,
    stretch: f32,
    leading: f32,
}

/// The state within one page or form.
struct Canvas<'a> {
    resources: Vec<&'a Dictionary>,
    forms_around: usize,
    style: Style<'a>,
    saved: Vec<Style<'a>>,
    line_start: Matrix,
    pen: Matrix,
}

impl<'a> Canvas<'a> {
    fn new(resources: Vec<&'a Dictionary>, style: Style<'a>, forms_around: usize) -> Self {
        let origin = Matrix::IDENTITY;
        Self { resources, forms_around, style, saved: Vec::new(), line_start: origin, pen: origin }
    }

    fn start_line(&mut self, start: Matrix) {
        self.line_start = start;
        self.pen = start;
    }

    fn next_line(&mut self) {
        self.start_line(self.line_start.moved(0.0, -self.style.leading));
    }

    /// Follows an operator that only changes where or how text is drawn.
    fn adjust(&mut self, operator: &str, numbers: &[f32]) {
        let style = &mut self.style;
        match (operator, numbers) {
            ("q", _) if self.saved.len() < limits::NESTING => self.saved.push(style.clone()),
            ("Q", _) => *style = self.saved.pop().unwrap_or_else(|| style.clone()),
            ("cm", &[a, b, c, d, e, f]) => {
                style.transform = Matrix([a, b, c, d, e, f]).within(style.transform)
            }
            ("Tc", &[spacing]) => style.character_spacing = spacing,
            ("Tw", &[spacing]) => style.word_spacing = spacing,
            ("Tz", &[percent]) => style.stretch = percent / 100.0,
            ("TL", &[leading]) => style.leading = leading,
            ("Tf", &[size]) => style.size = size,
            ("BT", _) => self.start_line(Matrix::IDENTITY),
            ("Tm", &[a, b, c, d, e, f]) => self.start_line(Matrix([a, b, c, d, e, f])),
            ("Td", &[x, y]) => self.start_line(self.line_start.moved(x, y)),
            ("TD", &[x, y]) => {
                style.leading = -y;
                self.start_line(self.line_start.moved(x, y));
            }
            ("T*" | "'", _) => self.next_line(),
            ("\"", &[word, character]) => {
                (style.word_spacing, style.character_spacing) = (word, character);
                self.next_line();
            }
            _ => {}
        }
    }
}

pub(super) struct ContentReader<'a> {
    document: &'a Document,
    /// By the address of their dictionaries, since a font need not have a number.
    fonts: HashMap<*const Dictionary, Rc<Font<'a>>>,
    lines: Lines,
    may_unpack: Allowance,
}

impl<'a> ContentReader<'a> {
    pub fn new(document: &'a Document, may_unpack: Allowance) -> Self {
        Self { document, fonts: HashMap::default(), lines: Lines::default(), may_unpack }
    }

    pub fn finish(self) -> String {
        self.lines.finish()
    }

    pub fn read_page(&mut self, page: ObjectId) -> Result<(), Refusal> {
        let document = self.document;
        let (own, referred) = document.get_page_resources(page).map_err(refusal)?;
        let referred = referred.into_iter().filter_map(|id| document.get_dictionary(id).ok());
        let style = Style {
            transform: Matrix::IDENTITY,
            font: None,
            size: 0.0,
            character_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
        };
        let canvas = Canvas::new(own.into_iter().chain(referred).collect(), style, 0);
        self.read(page_content(document, page)?, canvas)?;
        self.lines.end_page();
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Refusal> {
        Ok(self.may_unpack.spend((bytes + BYTES_PER_PART) as u64)?)
    }

    fn read(&mut self, mut content: Vec<u8>, mut canvas: Canvas<'a>) -> Result<(), Refusal> {
        self.spend(content.len())?;
        content.extend(format!("\n{LAST_OPERATOR}\n").bytes());
        let mut numbers = Vec::new();
        let mut text_ends = 0;
        let mut is_read_whole = false;
        for operation in Content::decode_iter(&content) {
            let Operation { operator, operands } = operation.map_err(refusal)?;
            numbers.clear();
            numbers.extend(operands.iter().filter_map(|operand| operand.as_float().ok()));
            canvas.adjust(&operator, &numbers);
            match (operator.as_str(), &operands[..]) {
                ("Tf", [name, _]) => canvas.style.font = self.font(&canvas, name)?,
                ("Tj" | "'" | "\"", [.., text]) => self.show(text, &mut canvas)?,
                ("TJ", [Object::Array(items)]) => {
                    items.iter().try_for_each(|item| self.show(item, &mut canvas))?
                }
                ("Do", [name]) => self.read_form(&canvas, name)?,
                ("BMC" | "BDC", _) => self.lines.begin_mark(replacement(&operands)),
                ("EMC", _) => self.lines.end_mark(),
                ("ET", _) => text_ends += 1,
                (LAST_OPERATOR, _) => is_read_whole = true,
                _ => {}
            }
        }
        if !is_read_whole && text_ends < stated_text_ends(&content) {
            return Err(damaged("a page cannot be read to its end"));
        }
        Ok(())
    }

    /// One that is listed must be there.
    fn resource(
        &self,
        canvas: &Canvas<'a>,
        kind: &[u8],
        name: &Object,
    ) -> Result<Option<&'a Object>, Refusal> {
        let listed = canvas.resources.iter().find_map(|resources| {
            let of_kind = self.document.get_dict_in_dict(resources, kind).ok()?;
            of_kind.get(name.as_name().ok()?).ok()
        });
        let found = listed.map(|it| self.document.dereference(it)).transpose().map_err(refusal)?;
        Ok(found.map(|(_, object)| object))
    }

    fn font(
        &mut self,
        canvas: &Canvas<'a>,
        name: &Object,
    ) -> Result<Option<Rc<Font<'a>>>, Refusal> {
        let Some(Object::Dictionary(font)) = self.resource(canvas, b"Font", name)? else {
            return Ok(None);
        };
        let address = std::ptr::from_ref(font);
        if !self.fonts.contains_key(&address) {
            let letters = font.get_deref(b"ToUnicode", self.document).and_then(Object::as_stream);
            self.spend(letters.map_or(Ok(Vec::new()), unpacked)?.len())?;
            self.fonts.insert(address, Rc::new(Font::new(font, self.document)));
        }
        Ok(self.fonts.get(&address).cloned())
    }

    fn read_form(&mut self, canvas: &Canvas<'a>, name: &Object) -> Result<(), Refusal> {
        let Some(Object::Stream(form)) = self.resource(canvas, b"XObject", name)? else {
            return Ok(());
        };
        if form.dict.get(b"Subtype").and_then(Object::as_name).ok() != Some(b"Form") {
            return Ok(());
        }
        if canvas.forms_around == FORM_NESTING {
            let detail = format!("its forms are nested deeper than the limit of {FORM_NESTING}");
            return Err(Refusal::new(SetAsideReason::OverLimit, detail));
        }
        let mut style = canvas.style.clone();
        if let Ok(listed) = form.dict.get(b"Matrix").and_then(Object::as_array) {
            let numbers =
                listed.iter().filter_map(|it| resolved(it, self.document).as_float().ok());
            let own = Vec::from_iter(numbers).try_into().map_or(Matrix::IDENTITY, Matrix);
            style.transform = own.within(style.transform);
        }
        let own = self.document.get_dict_in_dict(&form.dict, b"Resources").ok();
        let resources = own.into_iter().chain(canvas.resources.iter().copied()).collect();
        let content = unpacked(form)?;
        self.read(content, Canvas::new(resources, style, canvas.forms_around + 1))
    }

    /// A string is drawn, and a number moves the pen back by thousandths of the font's size.
    fn show(&mut self, item: &Object, canvas: &mut Canvas) -> Result<(), Refusal> {
        let Canvas { style, pen, .. } = canvas;
        let Object::String(codes, _) = item else {
            let back = item.as_float().unwrap_or(0.0) / 1000.0;
            *pen = pen.moved(-back * style.size * style.stretch, 0.0);
            return Ok(());
        };
        let Some(font) = &style.font else {
            let is_blank = codes.trim_ascii().is_empty();
            return if is_blank { Ok(()) } else { Err(damaged("a font is missing")) };
        };
        for code in codes.chunks(font.code_bytes) {
            let glyph = font.glyph(code);
            let word_spacing = if code == b" " { style.word_spacing } else { 0.0 };
            let advance = glyph.width * style.size + style.character_spacing + word_spacing;
            let start = pen.within(style.transform);
            *pen = pen.moved(advance * style.stretch, 0.0);
            let end = pen.within(style.transform).origin();
            let em = start.along().map(|unit| unit * style.size);
            self.lines.add(&glyph.text, Placement { start: start.origin(), end, em })?;
        }
        Ok(())
    }
}

fn stated_text_ends(content: &[u8]) -> usize {
    content.split(u8::is_ascii_whitespace).filter(|word| *word == b"ET").count()
}

/// What stands for the glyphs within a mark: the letters of a ligature, or nothing for the header or
/// footer of a page.
fn replacement(operands: &[Object]) -> Option<String> {
    let properties = operands.get(1)?.as_dict().ok()?;
    if properties.has_type(b"Pagination") {
        return Some(String::new());
    }
    lopdf::decode_text_string(properties.get(b"ActualText").ok()?).ok()
}
