//! The changes that the editor makes to a document.

use super::format::{Format, Node};
use super::names::{self, Named};
use super::{differences, initial, path};
use crate::error::{Error, Result};
use motes::file::Document;
use motes::piece::{Data, Kind};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// The uses of a system or a parameter follow its name.
    Set(String, Data),
    /// A field goes back to its default. An entry goes with whatever depends on it.
    Remove(String),
    /// Adds a new entry to a list. The name is that of a choice, a piece or a template.
    Add(String, Option<String>),
    /// Puts a copy at an index of a list. A system or a parameter gets a free name.
    Insert(String, Data),
    /// Moves an entry to this index of its list.
    Move(String, usize),
    Switch(String, bool),
}

impl Edit {
    /// The changed document, and the path of the entry that is new or has moved.
    pub fn apply(self, format: &Format, document: &Document) -> Result<(Document, Option<String>)> {
        let mut editing = Editing { format, document: document.clone() };
        let entry = editing.apply(self)?;
        if editing.document != *document {
            editing.raise_version()?;
        }
        Ok((editing.document, entry))
    }
}

struct Editing<'a> {
    format: &'a Format,
    document: Document,
}

impl Editing<'_> {
    fn apply(&mut self, edit: Edit) -> Result<Option<String>> {
        match edit {
            Edit::Set(path, data) => self.set(&path, data).map(|()| None),
            Edit::Remove(path) => self.remove(&path).map(|()| None),
            Edit::Add(list, name) => self.add(&list, name.as_deref()).map(Some),
            Edit::Insert(path, data) => self.insert(path, data).map(Some),
            Edit::Move(path, to) => {
                let (list, from) = self.prepare_entry(&path)?;
                self.document.move_entry(list, from, to)?;
                Ok(Some(path::entry(list, to)))
            }
            Edit::Switch(path, is_on) => {
                self.write_defaults(&path, true)?;
                match (self.node(&path)?.is_off, is_on) {
                    (true, true) => self.document.remove_wrapper(&path, Document::SWITCHED_OFF)?,
                    (false, false) => {
                        self.check_not_last_system(&path)?;
                        self.document.wrap(&path, Document::SWITCHED_OFF)?;
                    }
                    _ => {}
                }
                Ok(None)
            }
        }
    }

    fn set(&mut self, path: &str, data: Data) -> Result {
        if let Some((named, index)) = self.name_field(path) {
            named.rename_uses(self.format, &mut self.document, index, data.as_word().unwrap_or_default())?;
        }
        self.write_defaults(path, false)?;
        differences::set(&mut self.document, path, data)
    }

    fn check_not_last_system(&self, path: &str) -> Result {
        let systems = self.format.entries(&self.document, "systems");
        let is_last = systems.iter().filter(|system| !system.is_off).map(|system| &system.path).eq([path]);
        if is_last { Err(Error::LastSystem) } else { Ok(()) }
    }

    fn remove(&mut self, path: &str) -> Result {
        self.check_not_last_system(path)?;
        if let Some((named, index)) = self.name_field(path) {
            named.rename_uses(self.format, &mut self.document, index, &index.to_string())?;
        }
        if path.ends_with(']') {
            let (list, index) = self.prepare_entry(path)?;
            Named::of_list(list).map_or(Ok(()), |named| named.remove_uses(self.format, &mut self.document, index))?;
        }
        Ok(self.document.remove(path)?)
    }

    fn add(&mut self, list_path: &str, name: Option<&str>) -> Result<String> {
        let list = self.node(list_path)?;
        let Kind::List(kind) = list.kind else { return Err(Error::NoSuchPlace(list_path.into())) };
        let data = initial::entry(self.format, kind, list.field, name);
        let index = match (&**kind, name) {
            (&Kind::Piece(policy), Some(name)) => initial::position(policy, name, list.data.items()),
            _ => list.data.items().len(),
        };
        let entry = self.insert(path::entry(&list.value_path, index), data)?;
        if self.node(&entry)?.is_record("sub_emitter") {
            let child = self.child_for(path::item(&entry))?;
            self.document.set(&path::field(&entry, "system"), Data::Text(child))?;
        }
        Ok(entry)
    }

    /// The name of a system that nothing spawns in. One is added if there is none.
    fn child_for(&mut self, parent: &str) -> Result<String> {
        let systems = self.format.entries(&self.document, "systems");
        let count = systems.len();
        let has_entries = |system: &Node<'_>, list| system.data.field(list).is_some_and(|it| !it.items().is_empty());
        let idle = systems
            .iter()
            .filter(|it| it.path != parent && !has_entries(it, "emitters") && !has_entries(it, "sub_emitters"));
        let mut idle = idle.map(|system| names::name_of(self.format, system));
        if let Some(name) = idle.find(|name| names::links_to(self.format, &self.document, name).is_empty()) {
            return Ok(name);
        }
        let child = self.insert(path::entry("systems", count), initial::child_system())?;
        Ok(names::name_of(self.format, &self.node(&child)?))
    }

    fn insert(&mut self, path: String, data: Data) -> Result<String> {
        let (list, _) = self.prepare_entry(&path)?;
        let taken = Named::of_list(list).map(|named| named.names(self.format, &self.document));
        self.document.insert(&path, data)?;
        let entry = self.node(&path)?;
        if let Some((taken, field)) = taken.zip(self.format.child(&entry, "name")) {
            let name = names::free_name(&names::name_of(self.format, &entry), &taken);
            let field = field.value_path;
            self.document.set(&field, Data::Text(name))?;
        }
        Ok(path)
    }

    /// Readies a list for its entries to change places.
    fn prepare_entry<'p>(&mut self, path: &'p str) -> Result<(&'p str, usize)> {
        let (list, index) = path::split_entry(path).ok_or_else(|| Error::NoSuchPlace(path.into()))?;
        self.write_defaults(list, true)?;
        if Named::of_list(list) == Some(Named::Systems) {
            names::pin_system_names(self.format, &mut self.document)?;
        }
        Ok((list, index))
    }

    /// Writes down the defaults that a path leads through, so that a part of one can change.
    fn write_defaults(&mut self, path: &str, is_last_included: bool) -> Result {
        let trail = self.format.ancestors(&self.document, path).into_iter();
        let missing =
            trail.filter(|node| !node.is_given && *node.data != Data::Null && (is_last_included || node.path != path));
        let missing = Vec::from_iter(missing.map(|node| (node.path, node.data.clone())));
        Ok(missing.into_iter().try_for_each(|(path, default)| self.document.set(&path, default))?)
    }

    /// The list and the index of the system or the parameter whose name is at `path`.
    fn name_field(&self, path: &str) -> Option<(Named, usize)> {
        let item = path::item(path);
        let (list, index) = path::split_entry(item)?;
        let name = self.format.child(&self.format.find(&self.document, item)?, "name")?;
        Named::of_list(list).zip((name.path == path).then_some(index))
    }

    fn node(&self, path: &str) -> Result<Node<'_>> {
        self.format.find(&self.document, path).ok_or_else(|| Error::NoSuchPlace(path.into()))
    }

    /// A file stays in its version until it has a name from a later one. One with no version gets the latest.
    fn raise_version(&mut self) -> Result {
        let latest = self.format.latest_version();
        let is_too_low = || {
            let warnings = self.document.check(&self.format.registry).unwrap_or_default();
            warnings.iter().any(|warning| warning.field() == Some("version"))
        };
        if self.document.get("version").is_none_or(|version| version != latest.into() && is_too_low()) {
            self.document.set("version", latest)?;
        }
        Ok(())
    }
}
