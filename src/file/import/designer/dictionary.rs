//! Binary property lists and Particle Designer's JSON, which are both one flat dictionary.

use super::settings::{Player, Settings, Value};
use crate::file::error::{FileError, Result};
use crate::file::limits::{FILE_BYTES, Limit, NESTING, SETTINGS};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;

const LIMITS: [Limit; 3] = [SETTINGS, FILE_BYTES, NESTING];

thread_local! {
    /// The limit at which reading stopped. The plist crate takes no state in, and passes only a message out.
    static EXCEEDED: Cell<Option<Limit>> = const { Cell::new(None) };
}

pub fn read_binary_plist(bytes: &[u8]) -> Result<Settings> {
    let damaged = |error| FileError::syntax(format!("the binary property list is damaged: {error}"));
    into_settings(plist::from_bytes(bytes).map_err(damaged))
}

pub fn read_json(text: &str) -> Result<Settings> {
    into_settings(serde_json::from_str(text).map_err(|error| FileError::syntax(&error).on_line(error.line())))
}

fn into_settings(parsed: Result<Dictionary>) -> Result<Settings> {
    if let Some(limit) = EXCEEDED.take() {
        return Err(limit.exceeded());
    }
    let mut settings = Settings::new(Player::Cocos);
    for (key, value) in parsed?.entries {
        if let Value::Text(key) = key {
            settings.insert(key, value, None);
        }
    }
    Ok(settings)
}

#[derive(Default)]
struct Dictionary {
    entries: Vec<(Value, Value)>,
    values: usize,
    bytes: usize,
    depth: usize,
}

impl Dictionary {
    /// A binary plist can refer to one object many times, so the limits apply to what is read, not to the file.
    fn count<E: de::Error>(&mut self) -> Result<(), E> {
        self.values += 1;
        let mut counts = LIMITS.into_iter().zip([self.values / 2, self.bytes, self.depth]);
        let Some((limit, _)) = counts.find(|(limit, count)| *count > limit.max) else { return Ok(()) };
        EXCEEDED.set(Some(limit));
        Err(E::custom(limit.what))
    }
}

impl<'de> Deserialize<'de> for Dictionary {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut dictionary = Self::default();
        (&mut dictionary).deserialize(deserializer)?;
        Ok(dictionary)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Dictionary {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.depth += 1;
        self.count()?;
        let value = deserializer.deserialize_any(&mut *self)?;
        self.depth -= 1;
        Ok(value)
    }
}

macro_rules! as_text {
    ($($visit:ident($scalar:ty)),*) => {$(
        fn $visit<E: de::Error>(self, value: $scalar) -> Result<Value, E> {
            let text = value.to_string();
            self.bytes += text.len();
            Ok(Value::Text(text))
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Dictionary {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a setting")
    }

    as_text!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Text(String::new()))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Value, E> {
        self.bytes += bytes.len();
        Ok(Value::Bytes(bytes.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        while list.next_element_seed(&mut *self)?.is_some() {}
        Ok(Value::Nested)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        while let Some(key) = map.next_key_seed(&mut *self)? {
            let value = map.next_value_seed(&mut *self)?;
            if self.depth == 1 {
                self.entries.push((key, value));
            }
        }
        Ok(Value::Nested)
    }
}
