//! Setting a value with the fewest changes to its text.

use super::curve::JOIN_NAMES;
use super::{path, spelling};
use crate::error::Result;
use motes::file::Document;
use motes::piece::Data;

/// Leaves alone the items of a list that stay the same, and so the comments between them.
pub fn set(document: &mut Document, path: &str, new: Data) -> Result {
    let old = document.get(path).unwrap_or_default();
    let joins = JOIN_NAMES.map(|(_, name)| name);
    let old_join = joins.into_iter().find(|join| spelling::after(&old, join).is_some_and(spelling::is_list));
    match (old_join, new) {
        (Some(join), Data::Wrapped(name, keys)) if name == join => set(document, &path::field(path, join), *keys),
        (Some(join), new) => {
            document.remove_wrapper(path, join)?;
            set(document, path, new)
        }
        (None, Data::Wrapped(name, keys)) if joins.contains(&&*name) && spelling::is_list(&old) => {
            set(document, path, *keys)?;
            Ok(document.wrap(path, &name)?)
        }
        (None, Data::List(items)) if spelling::is_list(&old) && !items.is_empty() => {
            match_length(document, path, old.items(), &items)?;
            set_items(document, path, items)
        }
        (None, Data::Tuple(items)) if spelling::is_list(&old) && old.items().len() == items.len() => {
            set_items(document, path, items)
        }
        (None, new) => Ok(document.set(path, new)?),
    }
}

fn set_items(document: &mut Document, path: &str, items: Vec<Data>) -> Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| set(document, &path::entry(path, index), item))
}

/// Adds or removes keys where the two lists differ. A key is known by its value, since it can gain or lose its place.
fn match_length(document: &mut Document, path: &str, old: &[Data], new: &[Data]) -> Result {
    let value = |key: &Data| if let [_, value] = key.items() { value.clone() } else { key.clone() };
    let (longer, shorter) = if old.len() > new.len() { (old, new) } else { (new, old) };
    let mut surplus = longer.len() - shorter.len();
    let mut matched = 0;
    for (index, key) in longer.iter().enumerate() {
        if surplus == 0 || shorter.get(matched).is_some_and(|other| value(other) == value(key)) {
            matched += 1;
            continue;
        }
        surplus -= 1;
        match old.len() > new.len() {
            true => document.remove(&path::entry(path, matched))?,
            false => document.insert(&path::entry(path, index), key.clone())?,
        }
    }
    Ok(())
}
