//! Records inside one JSON object, such as `{"data": [...]}`.

use std::io::Read;

use serde_json::Value;

use super::json_object::next_object;
use crate::limits;
use crate::read::fields::exports::has_text;
use crate::read::fields::gathered::Object;
use crate::read::fields::names::{Fields, Role};

/// A wrapper says a few things about its records before it lists them.
const MOST_LISTS_BEFORE: usize = 20;

/// Where the array of records begins, if the file is a wrapper.
pub(in crate::read) fn find(head: &[u8], fields: &Fields) -> Option<usize> {
    if !head.trim_ascii_start().starts_with(b"{") {
        return None;
    }
    // A record of its own may list paragraphs or passages, before its text or after it.
    let mut after = head.trim_ascii_start();
    if let Some(whole) = next_object(&mut after).ok()? {
        let whole: Object = serde_json::from_slice(&whole.bytes?).ok()?;
        let has_labels = whole.keys().any(|name| fields.has_role(name, Role::Labels));
        let has_path = whole.keys().any(|name| fields.begins_a_path(name));
        let is_one_document = has_path || (has_labels && whole.contains_key("id"));
        if is_one_document
            || is_record(&without_lists(whole), fields)
            || !after.trim_ascii().is_empty()
        {
            return None;
        }
    }
    let holds_objects = |&at: &usize| head[at + 1..].trim_ascii_start().starts_with(b"{");
    let mut lists = memchr::memchr_iter(b'[', head).filter(holds_objects).take(MOST_LISTS_BEFORE);
    lists.find(|&at| {
        let wrapper = serde_json::from_slice(&[&head[..at], b"[{}]}"].concat());
        wrapper.is_ok_and(|wrapper| !is_record(&without_lists(wrapper), fields))
            && begins_with_record(head[at + 1..].trim_ascii_start(), fields)
    })
}

/// The list of records may be called "content" or "document", as a text may.
fn without_lists(mut object: Object) -> Object {
    object.retain(|_, value| !value[0].is_object());
    object
}

fn is_record(object: &Object, fields: &Fields) -> bool {
    let has_named = object.keys().any(|name| fields.find(name).is_some_and(|it| it.is_named()));
    let holds_path = object.keys().any(|name| fields.begins_a_path(name));
    let is_task = object.get("data").or(object.get("row")).is_some_and(Value::is_object);
    has_text(object, fields) || has_named || is_task || holds_path
}

/// One that runs on beyond the head is far longer than any description of the records.
fn begins_with_record(mut items: &[u8], fields: &Fields) -> bool {
    let Ok(Some(first)) = next_object(&mut items) else { return true };
    let first = serde_json::from_slice(&first.bytes.unwrap_or_default());
    first.is_ok_and(|first| is_record(&first, fields))
}

/// Reads from the array's closing bracket to the end of the file.
pub(super) fn ends_without_records(rest: impl Read, fields: &Fields) -> bool {
    let whole = br#"{"": ["#.chain(rest).take(limits::DOCUMENT_BYTES as u64);
    let Ok(rest) = serde_json::from_reader::<_, Object>(whole) else { return false };
    let lists_records =
        |value: &Value| value[0].as_object().is_some_and(|it| is_record(it, fields));
    !rest.values().any(lists_records)
}
