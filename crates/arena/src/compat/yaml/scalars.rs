//! YAML as JSON values, in which every scalar keeps the text that was typed.
//!
//! `1.10` may be a number or a folder's name, and only its key can tell. So a number or a boolean that JSON
//! would spell otherwise is kept as a string, and a key that wants a number asks for its [`meaning`].

use std::fmt;

use serde::de::{
    Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor,
};
use serde_json::{Map, Value};

/// `off` and `no` stay words, since they are common choices; a key that takes a boolean reads them as one.
fn options() -> serde_saphyr::Options {
    serde_saphyr::options! { strict_booleans: true }
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, serde_saphyr::Error> {
    serde_saphyr::from_str_with_options(text, options())
}

pub fn parse_as_typed(text: &str) -> Result<Value, serde_saphyr::Error> {
    let Meant(meant) = parse(text)?;
    serde_saphyr::with_deserializer_from_str_with_options(text, options(), |yaml| {
        AsTyped(&meant).deserialize(yaml)
    })
}

/// `value` with the numbers and booleans that were kept as text, such as `1e6` and `False`, read as such.
pub fn meaning(value: &Value) -> Value {
    match value {
        Value::String(text) if !text.contains(char::is_whitespace) => match parse(text) {
            Ok(meant @ (Value::Number(_) | Value::Bool(_))) if !is_spelled(&meant, text) => meant,
            _ => value.clone(),
        },
        Value::Array(list) => list.iter().map(meaning).collect(),
        Value::Object(map) => map.iter().map(|(name, entry)| (name, meaning(entry))).collect(),
        _ => value.clone(),
    }
}

fn is_spelled(value: &Value, text: &str) -> bool {
    let spelling = value.to_string();
    spelling == text
}

/// `value` as the text of a YAML file.
pub fn to_yaml(value: &Value) -> String {
    serde_saphyr::to_string(value).expect("YAML holds all that JSON does")
}

/// A value as YAML means it. A whole number that is too long for JSON is rounded, where [`Value`] would refuse it.
#[derive(Default)]
struct Meant(Value);

impl<'de> Deserialize<'de> for Meant {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        yaml.deserialize_any(Self::default())
    }
}

macro_rules! scalars {
    ($($method:ident($kind:ty) $(as $rounded:ty)?),*) => {
        $(fn $method<E>(self, scalar: $kind) -> Result<Self, E> {
            Ok(Self(Value::from(scalar $(as $rounded)?)))
        })*
    };
}

impl<'de> Visitor<'de> for Meant {
    type Value = Self;

    scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));
    scalars!(visit_i128(i128) as f64, visit_u128(u128) as f64);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("YAML")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_none<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        let mut list = Vec::new();
        while let Some(Self(item)) = items.next_element()? {
            list.push(item);
        }
        Ok(Self(list.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut map = Map::new();
        while let Some((name, Self(value))) = entries.next_entry()? {
            map.insert(name, value);
        }
        Ok(Self(map.into()))
    }
}

/// Reads again the YAML that gave this value.
struct AsTyped<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for AsTyped<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Array(_) | Value::Object(_) => yaml.deserialize_any(self),
            Value::Number(_) | Value::Bool(_) => match String::deserialize(yaml) {
                Ok(text) if !is_spelled(self.0, &text) => Ok(text.into()),
                // The reader passes over a scalar with a tag such as `!!int`, and refuses to give it as text.
                Ok(_) | Err(_) => Ok(self.0.clone()),
            },
            Value::String(_) | Value::Null => Value::deserialize(yaml),
        }
    }
}

impl<'de> Visitor<'de> for AsTyped<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(AsTyped(&self.0[list.len()]))? {
            list.push(item);
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(name) = entries.next_key::<String>()? {
            let value = entries.next_value_seed(AsTyped(&self.0[&name]))?;
            map.insert(name, value);
        }
        Ok(map.into())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_tagged_scalar_is_what_its_tag_says_and_the_others_stay_as_typed() {
        let text = "a: 1.10\nb: !!int 12\nc: [007, !!float 1.50, False, !!bool true]\nd: &x !!int 3\ne: *x\nf: 2.0e0";

        let typed =
            json!({ "a": "1.10", "b": 12, "c": ["007", 1.5, "False", true], "d": 3, "e": 3, "f": "2.0e0" });
        assert_eq!(parse_as_typed(text).unwrap(), typed);
    }

    #[test]
    fn a_number_of_any_length_is_the_text_that_was_typed_and_is_saved_as_that() {
        for number in
            ["12345678901234567890123", "-12345678901234567890123", "0x1234567890abcdef1234", &"9".repeat(60)]
        {
            let read = parse_as_typed(&format!("Seed: {number}")).unwrap();

            assert_eq!(read, json!({ "Seed": number }));
            assert_eq!(parse_as_typed(&to_yaml(&read)).unwrap(), read);
        }
    }
}
