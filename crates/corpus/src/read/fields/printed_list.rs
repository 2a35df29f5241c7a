//! A list as JSON, Python or NumPy prints it.

use std::str::Chars;

use serde_json::Value;

const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// `None` for a cell that is no list, tuple, set or dictionary.
pub(super) fn parse(cell: &str) -> Option<Value> {
    if cell == "set()" {
        return Some(Value::Array(Vec::new()));
    }
    let between = |(open, close): (char, char)| cell.strip_circumfix(open, close);
    let inside = BRACKETS.into_iter().find_map(between)?;
    if let Ok(value) = serde_json::from_str(cell) {
        return Some(value);
    }
    // A label may be called "(1)".
    let may_be_numbers = !cell.starts_with('(') || inside.contains(',');
    texts(inside)
        .or_else(|| numbers(inside).filter(|_| may_be_numbers))
        .or_else(|| serde_json::from_str(&cell.replace('\'', "\"")).ok())
}

fn is_between_items(character: char) -> bool {
    character == ',' || character.is_whitespace()
}

fn texts(inside: &str) -> Option<Value> {
    let mut items = Vec::new();
    let mut characters = inside.chars();
    while let Some(opening) = characters.find(|&c| !is_between_items(c)) {
        items.push(quoted(opening, &mut characters)?);
    }
    Some(items.into())
}

fn numbers(inside: &str) -> Option<Value> {
    inside.split(is_between_items).filter(|item| !item.is_empty()).map(number).collect()
}

fn number(item: &str) -> Option<Value> {
    // NumPy 2 prints the items of a list as np.int64(3).
    let typed = item.strip_circumfix("np.", ')').and_then(|it| it.split_once('('));
    match typed.map_or(item, |(_, number)| number) {
        "True" => Some(true.into()),
        "False" => Some(false.into()),
        digits => digits
            .parse::<i64>()
            .map(Value::from)
            .ok()
            .or_else(|| digits.parse::<f64>().ok().filter(|it| it.is_finite()).map(Value::from)),
    }
}

/// Reads up to the quote that closes `opening`.
pub(in crate::read) fn quoted(opening: char, characters: &mut Chars) -> Option<String> {
    let closing = match opening {
        '\'' | '"' => opening,
        '‘' => '’',
        '“' => '”',
        _ => return None,
    };
    let mut item = String::new();
    loop {
        match characters.next()? {
            '\\' => item.push(escaped(characters)?),
            character if character == closing => return Some(item),
            character => item.push(character),
        }
    }
}

/// Reads what follows a backslash.
fn escaped(characters: &mut Chars) -> Option<char> {
    let length = match characters.next()? {
        'x' => 2,
        'u' => 4,
        'n' | 'r' | 't' => return Some(' '),
        other => return Some(other),
    };
    let digits: String = characters.take(length).collect();
    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
}
