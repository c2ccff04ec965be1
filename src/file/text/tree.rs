//! Values with their places in the text. Every offset is in bytes.

use crate::piece::Data;
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Node {
    /// It includes a struct's name, and a `Some(..)` around the value.
    pub span: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Scalar(Data),
    Group(Group),
    /// `drag(2)` or `sphere(radius: 2)`.
    Named(String, Box<Node>),
}

/// Entries between brackets.
#[derive(Clone)]
pub(super) struct Group {
    pub shape: Shape,
    /// The text between the brackets.
    pub inside: Range<usize>,
    pub entries: Vec<Entry>,
    /// Whether the brackets belong to a name before them, as in `size(1, 2)`.
    pub shares_brackets: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    List,
    Tuple,
    /// Fields in round brackets, whose keys are identifiers.
    Struct,
    /// Fields in braces, whose keys are strings.
    Map,
}

#[derive(Clone)]
pub(super) struct Entry {
    /// Where its key starts, or its value if it has no key.
    pub start: usize,
    /// It is empty in a list or a tuple.
    pub key: String,
    pub value: Node,
    pub comma: Option<usize>,
}

impl Shape {
    pub fn has_keys(self) -> bool {
        matches!(self, Self::Struct | Self::Map)
    }

    pub fn brackets(self) -> (char, char) {
        match self {
            Self::List => ('[', ']'),
            Self::Tuple | Self::Struct => ('(', ')'),
            Self::Map => ('{', '}'),
        }
    }
}

impl Node {
    pub fn group(&self) -> Option<&Group> {
        if let Kind::Group(group) = &self.kind { Some(group) } else { None }
    }

    /// Its shape, if its whole text is the brackets of a name.
    pub fn bare_shape(&self) -> Option<Shape> {
        let group = self.group()?;
        (group.shares_brackets && self.span.start + 1 == group.inside.start).then_some(group.shape)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Scalar(Data::Null))
    }

    pub fn to_data(&self) -> Data {
        match &self.kind {
            Kind::Scalar(data) => data.clone(),
            Kind::Group(group) => group.to_data(),
            Kind::Named(name, inner) => match inner.to_data() {
                Data::Record(fields) if inner.bare_shape().is_some() => Data::Call(name.clone(), fields),
                value => Data::wrapped(name, value),
            },
        }
    }
}

impl Group {
    fn to_data(&self) -> Data {
        let keys = self.entries.iter().map(|entry| entry.key.clone());
        let values = self.entries.iter().map(|entry| entry.value.to_data());
        match self.shape {
            Shape::List => Data::List(values.collect()),
            Shape::Tuple => Data::Tuple(values.collect()),
            Shape::Struct | Shape::Map => Data::Record(keys.zip(values).collect()),
        }
    }
}

impl Entry {
    /// The offset after its comma, or after its value if it has no comma.
    pub fn end(&self) -> usize {
        self.comma.map_or(self.value.span.end, |comma| comma + 1)
    }
}
