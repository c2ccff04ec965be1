//! Entries and records as text, which can be pasted into another effect or a text editor.

use super::edit::Edit;
use super::format::{Format, Node};
use super::path;
use crate::error::{Error, Result};
use motes::file::Document;
use motes::piece::{Data, Kind};

/// A small document, whose one field says where its value belongs: `(update: [drag(2)])`.
pub fn copy(format: &Format, document: &Document, path: &str) -> Result<String> {
    let node = format.find(document, path).ok_or_else(|| Error::NoSuchPlace(path.into()))?;
    let value = document.get(&node.value_path).unwrap_or_else(|| node.data.clone());
    let value = if node.is_entry() { Data::List(vec![value]) } else { value };
    Ok(Document::new(&Data::record([(node.field.name, value)]), document.syntax())?.text().into())
}

/// Puts it in the nearest place to the selection that has its name. An entry goes after the selected one.
pub fn paste(format: &Format, document: &Document, selected: &str, text: &str) -> Result<Vec<Edit>> {
    let copied = Document::parse(text).map_err(|_| Error::NothingToPaste)?;
    let [(name, value)] = copied.data().fields() else { return Err(Error::NothingToPaste) };
    let trail = format.trail(document, selected);
    let mut nearby = trail.iter().rev().flat_map(|node| format.children(node)).chain(format.top(document));
    let place = nearby.find(|node| !node.is_entry() && node.field.name == name).ok_or(Error::NothingToPaste)?;
    if !matches!(place.kind, Kind::List(_)) {
        return Ok(vec![Edit::Set(place.value_path, value.clone())]);
    }
    let index_in_place =
        |node: &Node<'_>| path::split_entry(&node.path).filter(|(list, _)| *list == place.value_path).map(|it| it.1);
    let first = trail.iter().find_map(index_in_place).map_or(place.data.items().len(), |index| index + 1);
    let insert = |(index, item): (usize, &Data)| Edit::Insert(path::entry(&place.value_path, index), item.clone());
    Ok((first..).zip(value.items()).map(insert).collect())
}
