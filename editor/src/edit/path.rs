//! The paths of a document, such as `systems[0].birth[2].sphere.radius`.

use motes::file::Document;

pub fn field(path: &str, name: &str) -> String {
    if path.is_empty() { name.into() } else { format!("{path}.{name}") }
}

pub fn entry(list: &str, index: usize) -> String {
    format!("{list}[{index}]")
}

/// The list and the index, if it is the path of an entry.
pub fn split_entry(path: &str) -> Option<(&str, usize)> {
    let (list, index) = path.strip_suffix(']')?.rsplit_once('[')?;
    Some((list, index.parse().ok()?))
}

/// Whether `path` is `outer`, or leads through it.
pub fn is_within(path: &str, outer: &str) -> bool {
    outer.is_empty() || path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

/// The system or the parameter that a path leads through. It is empty for the rest of the effect.
pub fn item(path: &str) -> &str {
    let is_listed = path.starts_with("systems[") || path.starts_with("parameters[");
    path.find(']').filter(|_| is_listed).map_or("", |end| &path[..=end])
}

/// The last two names of a path, as words: "sphere radius".
pub fn label(path: &str) -> String {
    let names = path.split('.').filter_map(|step| step.split('[').next());
    let names = Vec::from_iter(names.filter(|name| *name != Document::SWITCHED_OFF));
    let index = split_entry(path).map(|(_, index)| format!(" {}", index + 1));
    names[names.len().saturating_sub(2)..].join(" ").replace('_', " ") + &index.unwrap_or_default()
}

/// A name of the format as a heading: "Color over life".
pub fn title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
