//! Parquet's values as those of JSON, with the names that Hugging Face gives to class numbers.

use jiff::Timestamp;
use parquet::record::{Field, Row};
use serde_json::Value;

use crate::read::fields::gathered::Object;

const SECONDS_A_DAY: i64 = 86_400;
/// What any value counts for, so that endless empty rows reach the limit too.
const BYTES_PER_VALUE: usize = 8;

/// `features` describes the row's columns. Adds its size to `bytes`.
pub(super) fn object_of(row: Row, features: &Value, bytes: &mut usize) -> Object {
    let column = |(name, field): (String, Field)| {
        let value = value_of(field, &features[&name], bytes);
        (name, value)
    };
    row.into_columns().into_iter().map(column).collect()
}

fn value_of(field: Field, feature: &Value, bytes: &mut usize) -> Value {
    *bytes += BYTES_PER_VALUE;
    let day = |seconds: i64| {
        let moment = Timestamp::from_second(seconds).ok();
        moment.map(|it| it.strftime("%Y-%m-%d").to_string()).into()
    };
    let value: Value = match field {
        Field::Str(text) => text.into(),
        Field::Bytes(text) => text.as_utf8().ok().into(),
        Field::Bool(flag) => flag.into(),
        Field::Byte(number) => class(number.into(), feature),
        Field::Short(number) => class(number.into(), feature),
        Field::Int(number) => class(number.into(), feature),
        Field::Long(number) => class(number, feature),
        Field::UByte(number) => number.into(),
        Field::UShort(number) => number.into(),
        Field::UInt(number) => number.into(),
        Field::ULong(number) => number.into(),
        Field::Float16(number) => number.to_f32().into(),
        Field::Float(number) => number.into(),
        Field::Double(number) => number.into(),
        Field::Date(days) => day(i64::from(days) * SECONDS_A_DAY),
        Field::TimestampMillis(time) => day(time.div_euclid(1000)),
        Field::TimestampMicros(time) => day(time.div_euclid(1_000_000)),
        Field::Group(row) => {
            object_of(row, feature.get("feature").unwrap_or(feature), bytes).into()
        }
        Field::ListInternal(list) => {
            let of_items = feature.get("feature").or(feature.get(0)).unwrap_or(feature);
            let items = list.elements().iter().map(|item| value_of(item.clone(), of_items, bytes));
            items.filter(|item| !item.is_null()).collect()
        }
        Field::MapInternal(map) => {
            let entry = |(key, value): &(Field, Field)| {
                let key = if let Field::Str(key) = key { key.clone() } else { key.to_string() };
                (key, value_of(value.clone(), &Value::Null, bytes))
            };
            map.entries().iter().map(entry).collect()
        }
        Field::Null => Value::Null,
        other => other.to_string().into(),
    };
    *bytes += value.as_str().map_or(0, str::len);
    value
}

/// A class of -1 is unknown, as in a test split whose labels are withheld.
fn class(number: i64, feature: &Value) -> Value {
    let Some(names) = feature["names"].as_array() else { return number.into() };
    let Ok(place) = usize::try_from(number) else { return Value::Null };
    names.get(place).cloned().unwrap_or(number.into())
}
