//! Plain data as JSON, with nothing lost.
//!
//! JSON's keys are text and its numbers finite. So any other key is written as a JSON list of one (`"[5]"`), as is
//! text that would look like one, and a number such as `math.huge` is `{ "[]": "inf" }`.

use serde_json::{Value, json};

use crate::base::Data;

const ODD_NUMBER: &str = "[]";

pub fn to_json(data: &Data) -> Value {
    let key = |key: &Data| match key {
        Data::Text(text) if !text.starts_with('[') => text.clone(),
        other => json!([to_json(other)]).to_string(),
    };
    match data {
        Data::Nil | Data::Link(_) => Value::Null,
        Data::Bool(flag) => json!(flag),
        Data::Integer(integer) => json!(integer),
        Data::Number(number) if number.is_finite() => json!(number),
        Data::Number(number) => json!({ ODD_NUMBER: number.to_string() }),
        Data::Text(text) => json!(text),
        Data::List(items) => items.iter().map(to_json).collect(),
        Data::Map(pairs) => Value::Object(pairs.iter().map(|(name, value)| (key(name), to_json(value))).collect()),
    }
}

/// None if [`to_json`] could not have written it.
pub fn from_json(value: &Value) -> Option<Data> {
    let key = |key: &str| match key.starts_with('[') {
        true => from_json(&serde_json::from_str::<[Value; 1]>(key).ok()?[0]).filter(|key| match key {
            Data::Number(number) => !number.is_nan(),
            other => matches!(other, Data::Bool(_) | Data::Integer(_) | Data::Text(_)),
        }),
        false => Some(Data::Text(key.to_owned())),
    };
    Some(match value {
        Value::Null => Data::Nil,
        Value::Bool(flag) => Data::Bool(*flag),
        Value::Number(number) => number.as_i64().map(Data::Integer).or(number.as_f64().map(Data::Number))?,
        Value::String(text) => Data::Text(text.clone()),
        Value::Array(items) => Data::List(items.iter().map(from_json).collect::<Option<_>>()?),
        Value::Object(pairs) => match pairs.get(ODD_NUMBER) {
            Some(number) => Data::Number(number.as_str()?.parse().ok()?),
            None => Data::Map(pairs.iter().map(|(k, value)| key(k).zip(from_json(value))).collect::<Option<_>>()?),
        },
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::proptests::repeatable())]

        #[test]
        fn any_key_and_value_come_back_exactly(key in scalar(), value in scalar()) {
            let data = Data::Map(vec![(key, Data::List(vec![value, Data::Map(Vec::new())]))]);
            let text = to_json(&data).to_string();
            prop_assert_eq!(from_json(&serde_json::from_str(&text).unwrap()), Some(data));
        }
    }

    fn scalar() -> impl Strategy<Value = Data> {
        prop_oneof![
            any::<bool>().prop_map(Data::Bool),
            any::<i64>().prop_map(Data::Integer),
            any::<f64>().prop_map(Data::Number),
            prop::sample::select(vec![1.0, 1e18, f64::INFINITY, f64::NEG_INFINITY]).prop_map(Data::Number),
            "[\\[\\]5\"é\\n]{0,3}".prop_map(Data::Text),
        ]
    }
}
