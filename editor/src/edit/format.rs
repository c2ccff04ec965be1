//! The values of a document, each with its description.

use super::{path, spelling};
use motes::file::{Document, Registry};
use motes::piece::{CurveInput, Data, Description, Field, Kind, Notation};

/// The editor keeps these right by itself.
const HIDDEN_FIELDS: [&str; 2] = ["$schema", "version"];

/// What a file may hold, with the game's own names.
pub struct Format {
    pub registry: Registry,
    effect: Description,
    /// What a list of times and rates is edited as.
    curve: Kind,
}

/// A field or an entry of a list.
#[derive(Clone)]
pub struct Node<'a> {
    pub path: String,
    /// The path of its value. That is longer than its own while it is switched off.
    pub value_path: String,
    /// Its default if the file leaves it out, and null if it then has none.
    pub data: &'a Data,
    pub kind: &'a Kind,
    /// For an entry, the field of its list.
    pub field: &'a Field,
    pub is_given: bool,
    pub is_off: bool,
    pub takes_parameters: bool,
    /// Whether its colours are sRGB numbers.
    pub is_encoded: bool,
}

impl Format {
    pub fn new(registry: Registry) -> Self {
        Self { effect: registry.describe_effect(), registry, curve: Kind::Curve(Kind::Number.into()) }
    }

    pub fn latest_version(&self) -> u32 {
        let version = self.effect.fields.iter().find(|field| field.name == "version");
        version.map_or(1, |field| field.limit.ends().1 as u32)
    }

    /// The fields of the whole effect.
    pub fn top<'a>(&'a self, document: &'a Document) -> Vec<Node<'a>> {
        let data = document.data();
        let is_encoded = data.field("systems").is_some_and(|systems| systems.items().iter().any(has_encoded_material));
        let fields = self.effect.fields.iter().filter(|field| !HIDDEN_FIELDS.contains(&field.name));
        fields.map(|field| Node { is_encoded, ..Node::of_field("", data, field) }).collect()
    }

    /// The fields of a record, the entries of a list, or the values that follow a name.
    pub fn children<'a>(&'a self, node: &Node<'a>) -> Vec<Node<'a>> {
        let fields = |path: &str, data, description: &'a Description| {
            Vec::from_iter(description.fields.iter().map(|field| Node::of_field(path, data, field)))
        };
        let entries = |kinds: &mut dyn Iterator<Item = &'a Kind>| {
            let entries = node.data.items().iter().zip(kinds).enumerate();
            let entry =
                |(index, (data, kind))| Node::new(path::entry(&node.value_path, index), Some(data), kind, node.field);
            entries.map(entry).collect()
        };
        let mut children = match (node.kind, self.chosen(node)) {
            _ if *node.data == Data::Null => Vec::new(),
            (Kind::Record(description), _) => fields(&node.value_path, node.data, description),
            (Kind::List(kind), _) => entries(&mut std::iter::repeat(&**kind)),
            (Kind::Tuple(kinds), _) => entries(&mut kinds.iter()),
            (_, Some((choice, body))) => {
                let path = path::field(&node.value_path, &choice.name);
                match (choice.notation, choice.fields.first()) {
                    (Notation::Wrapped, Some(field)) => vec![Node::new(path, Some(body), &field.kind, field)],
                    _ => fields(&path, body, choice),
                }
            }
            _ => Vec::new(),
        };
        let is_encoded = if node.data.field("material").is_some() || node.is_record("system") {
            has_encoded_material(node.data)
        } else {
            node.is_encoded
        };
        let takes_parameters = match (node.kind, self.chosen(node)) {
            (Kind::Piece(_), Some((piece, _))) => piece.takes_parameters,
            _ => node.takes_parameters,
        };
        for child in &mut children {
            if child.is_timed_curve() {
                child.kind = &self.curve;
            }
            child.is_given &= node.is_given;
            child.is_encoded = is_encoded;
            child.takes_parameters = takes_parameters || child.field.takes_parameters;
        }
        children
    }

    /// The names that a choice or a piece can have.
    pub fn choices<'a>(&'a self, kind: &'a Kind) -> Vec<&'a Description> {
        match kind {
            Kind::Choice(_, choices) => choices.iter().collect(),
            &Kind::Piece(policy) => self.registry.pieces(policy).collect(),
            _ => Vec::new(),
        }
    }

    /// The name that a choice or a piece has, and what follows it.
    pub fn chosen<'a>(&'a self, node: &Node<'a>) -> Option<(&'a Description, &'a Data)> {
        let (name, body) = spelling::named(node.data)?;
        self.choices(node.kind).into_iter().find(|choice| choice.name == name).map(|choice| (choice, body))
    }

    /// The nodes that a path leads through, from the top.
    pub fn ancestors<'a>(&'a self, document: &'a Document, path: &str) -> Vec<Node<'a>> {
        let on_path = |nodes: Vec<Node<'a>>| nodes.into_iter().find(|node| path::is_within(path, &node.path));
        std::iter::successors(on_path(self.top(document)), |node| on_path(self.children(node))).collect()
    }

    pub fn find<'a>(&'a self, document: &'a Document, path: &str) -> Option<Node<'a>> {
        self.ancestors(document, path).pop().filter(|node| node.path == path)
    }

    /// The entries of the list at a path.
    pub fn entries<'a>(&'a self, document: &'a Document, list: &str) -> Vec<Node<'a>> {
        self.find(document, list).map(|list| self.children(&list)).unwrap_or_default()
    }

    /// The field of a record or a piece that has this name.
    pub fn child<'a>(&'a self, node: &Node<'a>, name: &str) -> Option<Node<'a>> {
        self.children(node).into_iter().find(|child| child.field.name == name)
    }

    /// The entries of the list that is a field of a record.
    pub fn child_entries<'a>(&'a self, node: &Node<'a>, list: &str) -> Vec<Node<'a>> {
        self.child(node, list).map(|list| self.children(&list)).unwrap_or_default()
    }

    /// These nodes and all that are inside them, each before its children.
    pub fn descend<'a>(&'a self, nodes: Vec<Node<'a>>) -> Vec<Node<'a>> {
        let with_children = |node| {
            let children = self.descend(self.children(&node));
            [node].into_iter().chain(children)
        };
        nodes.into_iter().flat_map(with_children).collect()
    }

    pub fn all<'a>(&'a self, document: &'a Document) -> Vec<Node<'a>> {
        self.descend(self.top(document))
    }
}

impl<'a> Node<'a> {
    pub fn is_record(&self, name: &str) -> bool {
        matches!(self.kind, Kind::Record(description) if description.name == name)
    }

    /// Whether it is a curve whose places are seconds. It has only straight lines, and always gives its places.
    pub fn is_timed_curve(&self) -> bool {
        self.field.curve_input == Some(CurveInput::Seconds) && matches!(self.field.kind, Kind::List(_))
    }

    /// Whether it is an entry of a list, and not a field.
    pub fn is_entry(&self) -> bool {
        self.path.ends_with(']')
    }

    /// Whether it is an entry that can be removed, as that of a tuple cannot.
    pub fn is_listed(&self) -> bool {
        self.is_entry() && matches!(self.field.kind, Kind::List(_))
    }

    fn of_field(holder_path: &str, holder: &'a Data, field: &'a Field) -> Self {
        Self::new(path::field(holder_path, field.name), holder.field(field.name), &field.kind, field)
    }

    fn new(path: String, given: Option<&'a Data>, kind: &'a Kind, field: &'a Field) -> Self {
        let given = given.filter(|data| **data != Data::Null);
        let inside = given.and_then(spelling::inside_switch);
        Self {
            value_path: if inside.is_some() { path::field(&path, Document::SWITCHED_OFF) } else { path.clone() },
            path,
            data: inside.or(given).or(field.default.as_ref()).unwrap_or(&Data::Null),
            kind,
            field,
            is_given: given.is_some(),
            is_off: inside.is_some(),
            takes_parameters: false,
            is_encoded: false,
        }
    }
}

fn has_encoded_material(holder: &Data) -> bool {
    let holder = spelling::inside_switch(holder).unwrap_or(holder);
    let blend = holder.field("material").and_then(|material| material.field("blend"));
    blend.is_some_and(|blend| spelling::after(blend, "encoded").is_some())
}
