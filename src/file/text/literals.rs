//! Strings and numbers, read and written. The errors are causes, to which the caller adds a line.

use super::syntax::Syntax;
use crate::piece::Data;
use ron::{Number, Value};
use serde::de::IgnoredAny;

pub(crate) const BACKSLASH: &str = "a backslash in a string starts an escape; write / between folders";

/// Decodes a whole string, with its quotes.
pub(super) fn read_string(token: &str, syntax: Syntax) -> Result<String, &'static str> {
    match syntax {
        Syntax::Json if token.contains(|letter| letter < ' ') => {
            Err(r"a string in JSON cannot hold a tab or another control character; write an escape such as \t")
        }
        Syntax::Json => serde_json::from_str(token).map_err(|_| BACKSLASH),
        Syntax::Ron => ron::from_str(token).map_err(|_| BACKSLASH),
    }
}

pub(super) fn write_string(text: &str, syntax: Syntax) -> String {
    match syntax {
        Syntax::Json => serde_json::Value::from(text).to_string(),
        // RON has Rust's escapes. Its own writer would also escape each apostrophe.
        Syntax::Ron => format!("{text:?}"),
    }
}

pub(super) fn read_number(word: &str, syntax: Syntax) -> Result<Data, String> {
    let number = match syntax {
        // serde_json checks the spelling. Its own conversion can be off in the last digit.
        Syntax::Json => serde_json::from_str::<IgnoredAny>(word).ok().and_then(|_| word.parse().ok()).map(Data::Number),
        Syntax::Ron => ron::from_str(word).ok().map(Data::Number).or_else(|| read_typed_number(word)),
    };
    match number {
        Some(Data::Number(number)) if syntax == Syntax::Json && number.is_infinite() => {
            Err(format!("{} is too large a number", quoted(word)))
        }
        Some(number) => Ok(number),
        None if word.contains("..") => Err(format!("{} is not a number; write a range as [1, 2]", quoted(word))),
        None => Err(format!("{} is not a number; write one as in 2, -0.5 or 1e3", quoted(word))),
    }
}

/// Reads a number with a base or a suffix, such as `0x10` or `1f32`.
fn read_typed_number(word: &str) -> Option<Data> {
    match ron::from_str(word).ok()? {
        Value::Number(Number::F32(number)) => Some(number.get().into()),
        Value::Number(number) => Some(Data::Number(number.into_f64())),
        _ => None,
    }
}

pub(super) fn write_number(number: f64, syntax: Syntax) -> String {
    match syntax {
        Syntax::Json if number.is_nan() => "null".into(),
        // JSON has no infinity, but this becomes one as an `f32`.
        Syntax::Json if number.is_infinite() => format!("{:e}", 1e39_f64.copysign(number)),
        _ if number == 0.0 || (1e-6..1e16).contains(&number.abs()) => number.to_string(),
        _ => format!("{number:e}"),
    }
}

/// A word in backticks. A long one is cut, so that the advice after it is not.
pub(super) fn quoted(word: &str) -> String {
    match word.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &word[..end]),
        None => format!("`{word}`"),
    }
}
