//! RON's identifiers, read and written.

use serde::de::IgnoredAny;

/// The words that are numbers although they start with a letter.
pub(super) const NUMBER_WORDS: [&str; 6] = ["inf", "inff32", "inff64", "NaN", "NaNf32", "NaNf64"];
const KEYWORDS: [&str; 4] = ["true", "false", "None", "Some"];

/// The name that a word spells, if it is a plain or a raw identifier.
pub(super) fn read_name(word: &str) -> Option<&str> {
    match word.strip_prefix("r#") {
        Some(name) => fits_raw(name).then_some(name),
        None => fits_plain(word).then_some(word),
    }
}

/// Whether a word before named fields is the name of a struct, which says nothing.
pub(super) fn is_struct_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

/// A field's name as an identifier, if it can be one.
pub(super) fn write_key(key: &str) -> Option<String> {
    if fits_plain(key) { Some(key.into()) } else { write_raw(key) }
}

/// A value's name as an identifier, if it can be one. It is raw if it would otherwise read as something else.
pub(super) fn write_name(name: &str, has_fields: bool) -> Option<String> {
    let is_taken = KEYWORDS.contains(&name) || NUMBER_WORDS.contains(&name) || has_fields && is_struct_name(name);
    if is_taken { write_raw(name) } else { write_key(name) }
}

fn write_raw(name: &str) -> Option<String> {
    fits_raw(name).then(|| format!("r#{name}"))
}

fn fits_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_') && fits(name, "_", "")
}

fn fits_raw(name: &str) -> bool {
    !name.is_empty() && fits(name, "_.+-", "r#")
}

fn fits(name: &str, marks: &str, prefix: &str) -> bool {
    // The standard library has no table of the letters that Unicode allows in identifiers, so ron decides those.
    name.chars().all(|letter| letter.is_alphanumeric() || marks.contains(letter))
        && (name.is_ascii() || ron::from_str::<IgnoredAny>(&format!("{prefix}{name}")).is_ok())
}
