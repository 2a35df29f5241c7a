//! JSON that is written straight into a buffer.

use serde::{Serialize, Serializer};

pub(crate) fn push_value(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("maps have string keys");
}

pub(crate) fn push_line(out: &mut Vec<u8>, value: &impl Serialize) {
    push_value(out, value);
    out.push(b'\n');
}

/// An object whose keys keep their order. Unlike a `Value`, it leaves an `f32` its shortest spelling.
pub(crate) struct Object<I>(pub I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}
