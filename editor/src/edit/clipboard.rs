//! Entries and records as text, which can be pasted into another effect or a text editor.

use super::edit::Edit;
use super::format::{Format, Node};
use super::names::{Named, name_of};
use super::{parameter, path};
use crate::error::{Error, Result};
use motes::file::Document;
use motes::piece::{Data, Kind};

/// A small document, whose one field says where its value belongs: `(update: [drag(2)])`.
///
/// The parameters that it uses follow as a second field.
pub fn copy(format: &Format, document: &Document, path: &str) -> Result<String> {
    let node = format.find(document, path).ok_or_else(|| Error::NoSuchPlace(path.into()))?;
    let value = document.get(&node.value_path).unwrap_or_else(|| node.data.clone());
    let is_used = |entry: &Node<'_>| !parameter::uses(&value, "", &name_of(format, entry)).is_empty();
    let used =
        Vec::from_iter(format.entries(document, "parameters").into_iter().filter(is_used).map(|it| it.data.clone()));
    let mut fields = vec![(node.field.name, if node.is_entry() { Data::List(vec![value]) } else { value })];
    fields.extend((!used.is_empty()).then_some(("parameters", Data::List(used))));
    Ok(Document::new(&Data::record(fields), document.syntax())?.text().into())
}

/// Puts it in the nearest place to the selection that has its name. An entry goes after the selected one.
pub fn paste(format: &Format, document: &Document, selected: &str, text: &str) -> Result<Vec<Edit>> {
    let copied = Document::parse(text).map_err(|_| Error::NothingToPaste)?;
    let (name, value, used) = match copied.data().fields() {
        [(name, value)] => (name, value, Vec::new()),
        [(name, value), (second, _)] if second == "parameters" => (name, value, format.entries(&copied, second)),
        _ => return Err(Error::NothingToPaste),
    };
    let declared = Named::Parameters.names(format, document);
    let missing = used.iter().filter(|entry| !declared.contains(&name_of(format, entry)));
    let declare =
        |(index, entry): (usize, &Node<'_>)| Edit::Insert(path::entry("parameters", index), entry.data.clone());
    let declarations = (declared.len()..).zip(missing).map(declare);
    let trail = format.ancestors(document, selected);
    let mut nearby = trail.iter().rev().flat_map(|node| format.children(node)).chain(format.top(document));
    let place = nearby.find(|node| !node.is_entry() && node.field.name == name).ok_or(Error::NothingToPaste)?;
    if !matches!(place.kind, Kind::List(_)) {
        return Ok(declarations.chain([Edit::Set(place.value_path, value.clone())]).collect());
    }
    let index_in_place =
        |node: &Node<'_>| path::split_entry(&node.path).filter(|(list, _)| *list == place.value_path).map(|it| it.1);
    let first = trail.iter().find_map(index_in_place).map_or(place.data.items().len(), |index| index + 1);
    let insert = |(index, item): (usize, &Data)| Edit::Insert(path::entry(&place.value_path, index), item.clone());
    Ok(declarations.chain((first..).zip(value.items()).map(insert)).collect())
}
