//! The names of systems and parameters, and keeping their uses right.

use super::format::{Format, Node};
use super::parameter::{self, Binding};
use super::path;
use crate::error::{Error, Result};
use motes::file::Document;
use motes::piece::{Data, Referent};

/// The lists whose entries have names that others use.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Systems,
    Parameters,
}

impl Named {
    pub fn of_list(list: &str) -> Option<Self> {
        [Self::Systems, Self::Parameters].into_iter().find(|named| named.list() == list)
    }

    pub fn list(self) -> &'static str {
        if self == Self::Systems { "systems" } else { "parameters" }
    }

    fn noun(self) -> &'static str {
        if self == Self::Systems { "system" } else { "parameter" }
    }

    pub fn names(self, format: &Format, document: &Document) -> Vec<String> {
        format.entries(document, self.list()).iter().map(|entry| name_of(format, entry)).collect()
    }

    /// `wanted` if no entry has that name, and otherwise that with a number.
    pub fn free_name(self, format: &Format, document: &Document, wanted: &str) -> String {
        free_name(wanted, &self.names(format, document))
    }

    /// Makes the uses of the entry at `index` follow it to a new name.
    pub fn rename_uses(self, format: &Format, document: &mut Document, index: usize, new: &str) -> Result {
        let mut names = self.names(format, document);
        let old = names.remove(index);
        if new.trim().is_empty() {
            return Err(Error::Nameless(self.noun()));
        }
        if names.iter().any(|name| name == new) {
            return Err(Error::NameTaken(self.noun(), new.into()));
        }
        let changes: Vec<_> = match self {
            Self::Systems => links_to(format, document, &old).into_iter().map(|path| (path, new.into())).collect(),
            Self::Parameters => {
                let renamed = |(path, binding)| (path, Binding { name: new.into(), ..binding }.to_data());
                parameter::uses(document.data(), "", &old).into_iter().map(renamed).collect()
            }
        };
        Ok(changes.into_iter().try_for_each(|(path, data)| document.set(&path, data))?)
    }

    /// Removes the sub-emitters that feed a system, or puts a parameter's default in place of its uses.
    pub fn remove_uses(self, format: &Format, document: &mut Document, index: usize) -> Result {
        let Some(name) = self.names(format, document).into_iter().nth(index) else { return Ok(()) };
        if self == Self::Systems {
            for field in links_to(format, document, &name).iter().rev() {
                document.remove(&field[..=field.rfind(']').unwrap_or_default()])?;
            }
            return Ok(());
        }
        let declared = parameter::declared(format, document);
        for (path, binding) in parameter::uses(document.data(), "", &name) {
            binding.value(&declared).map_or(Ok(()), |value| document.set(&path, value))?;
        }
        Ok(())
    }
}

/// A system with no name is called by its index.
pub fn name_of(format: &Format, entry: &Node<'_>) -> String {
    let given = format.child(entry, "name").and_then(|name| name.data.as_word().map(String::from));
    given.unwrap_or_else(|| path::split_entry(&entry.path).map_or(0, |(_, index)| index).to_string())
}

pub fn free_name(wanted: &str, taken: &[String]) -> String {
    let stem = wanted.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    let mut names = [wanted.into()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// Writes down the names of the systems that have none, which would change with their order.
pub fn pin_system_names(format: &Format, document: &mut Document) -> Result {
    let systems = format.entries(document, "systems");
    let unnamed = systems.iter().filter_map(|system| Some((system, format.child(system, "name")?)));
    let unnamed = unnamed.filter(|(_, name)| !name.is_given).map(|(system, name)| (name.path, name_of(format, system)));
    Ok(Vec::from_iter(unnamed).into_iter().try_for_each(|(path, name)| document.set(&path, Data::Text(name)))?)
}

/// The paths of the fields that name a system.
pub fn links_to(format: &Format, document: &Document, name: &str) -> Vec<String> {
    let names_it =
        |node: &Node<'_>| node.field.refers_to == Some(Referent::System) && node.data.as_word() == Some(name);
    format.all(document).into_iter().filter(names_it).map(|node| node.value_path).collect()
}
