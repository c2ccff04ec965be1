//! Paths such as `systems[0].birth[2].sphere.radius`, and following them through a tree.

use super::tree::{Group, Kind, Node};
use crate::file::error::{FileError, Result};

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Name(&'a str),
    Index(usize),
}

/// The steps of a path. An empty path has none.
pub(super) fn steps(path: &str) -> Result<Vec<Step<'_>>> {
    let malformed = || FileError::invalid("this is not a path; write one as in systems[0].material.blend");
    let mut steps = Vec::new();
    for part in path.split('.').filter(|_| !path.is_empty()) {
        let mut pieces = part.split('[');
        let name = pieces.next().filter(|name| !name.is_empty() && !name.contains(']'));
        steps.push(Step::Name(name.ok_or_else(malformed)?));
        for piece in pieces {
            let index = piece.strip_suffix(']').and_then(|digits| digits.parse().ok());
            steps.push(Step::Index(index.ok_or_else(malformed)?));
        }
    }
    Ok(steps)
}

/// The deepest value on a path.
pub(super) struct Found<'a> {
    pub node: &'a Node,
    /// Where its key or its name starts, or the value itself if it has neither.
    pub start: usize,
    /// The number of steps that led to it.
    pub depth: usize,
    /// The steps that could not be taken.
    pub missing: &'a [Step<'a>],
    /// The group in which it is an entry, and its index there.
    pub parent: Option<(&'a Group, usize)>,
}

pub(super) fn follow<'a>(root: &'a Node, steps: &'a [Step<'a>]) -> Found<'a> {
    let mut found = Found { node: root, start: root.span.start, depth: 0, missing: steps, parent: None };
    while let Some(next) = found.next() {
        found = next;
    }
    found
}

impl Found<'_> {
    fn next(&self) -> Option<Self> {
        let (&step, missing) = self.missing.split_first()?;
        let depth = self.depth + 1;
        let (group, index) = match (&self.node.kind, step) {
            (Kind::Named(name, inner), Step::Name(wanted)) if name == wanted => {
                return Some(Self { node: inner, start: self.node.span.start, depth, missing, parent: None });
            }
            (Kind::Group(group), Step::Name(key)) if group.shape.has_keys() => {
                (group, group.entries.iter().position(|entry| entry.key == key)?)
            }
            (Kind::Group(group), Step::Index(index)) if !group.shape.has_keys() => (group, index),
            _ => return None,
        };
        let entry = group.entries.get(index)?;
        Some(Self { node: &entry.value, start: entry.start, depth, missing, parent: Some((group, index)) })
    }
}
