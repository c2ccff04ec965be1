//! What each edit means for a path, and when it is refused. Each gives the new text.

use super::literals::quoted;
use super::path::{Found, Step, follow};
use super::print::{check_identifier, check_writable};
use super::splice::Splicer;
use super::syntax::Syntax;
use super::tree::{Group, Kind, Node, Shape};
use crate::file::error::{FileError, Result};
use crate::file::limits::NESTING;
use crate::piece::Data;

pub(super) struct Editor<'a> {
    root: &'a Node,
    syntax: Syntax,
    splicer: Splicer<'a>,
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a str, syntax: Syntax, root: &'a Node) -> Self {
        Self { root, syntax, splicer: Splicer::new(text, syntax, root) }
    }

    pub fn set(&self, steps: &[Step], value: Data) -> Result<String> {
        NESTING.check(steps.len())?;
        let found = follow(self.root, steps);
        if found.missing.is_empty() || found.node.is_null() {
            let value = nested(found.missing, value)?;
            if steps.is_empty() {
                check_root(&value, self.syntax)?
            } else {
                check_writable(&value, self.syntax)?
            }
            return Ok(self.splicer.replace(&found, &value));
        }
        match (found.node.group(), found.missing) {
            (Some(group), [Step::Name(key), inner @ ..]) if group.shape.has_keys() => {
                let value = nested(inner, value)?;
                check_writable(&value, self.syntax)?;
                if group.shape == Shape::Struct {
                    check_identifier(key)?;
                }
                Ok(self.splicer.insert(&found, group, group.entries.len(), key, &value))
            }
            _ => Err(not_found(&found)),
        }
    }

    pub fn insert(&self, steps: &[Step], value: Data) -> Result<String> {
        let [list @ .., Step::Index(index)] = steps else {
            return Err(FileError::invalid("the path must end in an index, as in update[0]"));
        };
        let found = follow(self.root, list);
        if *index == 0 && (!found.missing.is_empty() || found.node.is_null()) {
            return self.set(list, Data::List(vec![value]));
        }
        let group = list_at(&found)?;
        if *index > group.entries.len() {
            return Err(past_the_end(*index, group));
        }
        check_writable(&value, self.syntax)?;
        Ok(self.splicer.insert(&found, group, *index, "", &value))
    }

    pub fn remove(&self, steps: &[Step]) -> Result<String> {
        let found = follow(self.root, steps);
        match found.parent {
            _ if !found.missing.is_empty() => Err(not_found(&found)),
            Some((group, index)) => Ok(self.splicer.remove(group, index)),
            None => Err(FileError::invalid("only a field or an entry of a list can be removed")),
        }
    }

    pub fn wrap(&self, steps: &[Step], name: &str) -> Result<String> {
        check_writable(&Data::name(name), self.syntax)?;
        Ok(self.splicer.wrap(self.inner_value(steps)?, name))
    }

    pub fn remove_wrapper(&self, steps: &[Step], name: &str) -> Result<String> {
        let outer = self.inner_value(steps)?;
        let inner_steps = [steps, &[Step::Name(name)]].concat();
        let inner = self.inner_value(&inner_steps)?;
        if outer.group().is_some_and(|group| group.entries.len() > 1) {
            return Err(FileError::invalid(format!("there are other fields beside {}", quoted(name))));
        }
        Ok(self.splicer.remove_wrapper(outer, inner))
    }

    fn inner_value<'b>(&'b self, steps: &'b [Step]) -> Result<&'b Node> {
        let found = follow(self.root, steps);
        match steps {
            [] => Err(FileError::invalid("a document must be a record of named fields")),
            _ if !found.missing.is_empty() => Err(not_found(&found)),
            _ => Ok(found.node),
        }
    }

    pub fn move_entry(&self, steps: &[Step], from: usize, to: usize) -> Result<String> {
        let group = list_at(&follow(self.root, steps))?;
        if from.max(to) >= group.entries.len() {
            return Err(past_the_end(from.max(to), group));
        }
        Ok(self.splicer.reorder(group, from, to))
    }
}

/// Refuses what cannot be a whole document.
pub(super) fn check_root(data: &Data, syntax: Syntax) -> Result<()> {
    let Data::Record(fields) = data else {
        return Err(FileError::invalid("a document must be a record of named fields"));
    };
    // Any other key needs braces, and a file that starts with one is read as JSON.
    if syntax == Syntax::Ron {
        fields.iter().try_for_each(|(key, _)| check_identifier(key))?;
    }
    check_writable(data, syntax)
}

/// A value inside one new record for each step.
fn nested(steps: &[Step], value: Data) -> Result<Data> {
    steps.iter().try_rfold(value, |value, step| match *step {
        Step::Name(key) => Ok(Data::record([(key, value)])),
        Step::Index(index) => Err(FileError::invalid(format!("there is no list to hold entry {index}"))),
    })
}

fn list_at<'a>(found: &Found<'a>) -> Result<&'a Group> {
    match found.node.group() {
        _ if !found.missing.is_empty() => Err(not_found(found)),
        Some(group) if !group.shape.has_keys() => Ok(group),
        _ => Err(FileError::invalid("this is not a list")),
    }
}

fn not_found(found: &Found) -> FileError {
    match (&found.node.kind, found.missing[0]) {
        (Kind::Group(group), Step::Index(index)) if !group.shape.has_keys() => past_the_end(index, group),
        (_, Step::Index(index)) => FileError::invalid(format!("there is no list to hold entry {index}")),
        (Kind::Group(group), Step::Name(key)) if group.shape.has_keys() => {
            let keys = group.entries.iter().map(|entry| entry.key.as_str());
            FileError::invalid(format!("there is no field {}", quoted(key))).suggesting(key, keys)
        }
        (Kind::Named(name, _), Step::Name(key)) => {
            FileError::invalid(format!("the name here is {}, not {}", quoted(name), quoted(key)))
        }
        (_, Step::Name(key)) => FileError::invalid(format!("there is no record to hold {}", quoted(key))),
    }
}

fn past_the_end(index: usize, list: &Group) -> FileError {
    FileError::invalid(format!("index {index} is past the end of a list of {}", list.entries.len()))
}
