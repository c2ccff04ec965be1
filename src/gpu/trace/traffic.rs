//! Which nodes of a tape a shader needs, and how many columns it then moves.

use super::tape::{Node, NodeId, Text};
use crate::sim::bounds::Bounds;

/// The columns that one function loads and stores for each particle.
#[derive(Debug)]
pub(crate) struct Traffic {
    pub loads: usize,
    /// Without those that only the bounds need.
    pub own_loads: usize,
    /// For each store, its [`zero_guards`].
    stores: Vec<Option<Vec<u32>>>,
}

impl Traffic {
    /// That of the first function in `nodes`.
    pub(super) fn of(nodes: &[Node]) -> Self {
        let mut functions = (0..nodes.len()).filter(|&index| matches!(nodes[index], Node::Function(_)));
        let function = &nodes[..functions.nth(1).unwrap_or(nodes.len())];
        let is_bounds =
            |node: &Node| matches!(node, Node::Note(Text(name)) if *name == std::any::type_name::<Bounds>());
        let own = &function[..function.iter().rposition(is_bounds).unwrap_or(function.len())];
        let loads = |nodes| needed(nodes).filter(|(_, node)| matches!(node, Node::Load(_))).count();
        let store = |node: &Node| match *node {
            Node::Store(column, value) => Some(zero_guards(nodes, column, value)),
            _ => None,
        };
        Self { loads: loads(function), own_loads: loads(own), stores: function.iter().filter_map(store).collect() }
    }

    /// How many columns it stores with these parameters.
    pub fn stores(&self, parameters: &[u32]) -> usize {
        let is_zero = |&index: &u32| f32::from_bits(parameters[index as usize]) == 0.0;
        self.stores.iter().filter(|guards| !guards.as_ref().is_some_and(|guards| guards.iter().all(is_zero))).count()
    }
}

/// The nodes that have an effect, and those that they depend on.
pub(super) fn needed(nodes: &[Node]) -> impl Iterator<Item = (NodeId, Node)> {
    let mut needed = vec![false; nodes.len()];
    for (id, node) in nodes.iter().enumerate().rev() {
        needed[id] |= matches!(node, Node::Function(_) | Node::Note(_) | Node::Store(..) | Node::Statement(_));
        if needed[id] {
            node.operands().iter().for_each(|&operand| needed[operand as usize] = true);
        }
    }
    (0..).zip(nodes.iter().copied()).filter(move |&(id, _)| needed[id as usize])
}

/// If `value` is the column itself plus multiples of some parameters, the indices of those.
///
/// While they are all zero, the column need not be stored. Gravity leaves two of the three axes like that.
pub(super) fn zero_guards(nodes: &[Node], column: usize, mut value: NodeId) -> Option<Vec<u32>> {
    let operands = |id: NodeId, template: &str| match &nodes[id as usize] {
        node @ Node::Value(code) if code.template.0 == template => Some(node.operands()),
        _ => None,
    };
    let parameter = |id: &NodeId| match nodes[*id as usize] {
        Node::Parameter(Text("float_parameter"), index) => Some(index),
        _ => None,
    };
    let mut guards = Vec::new();
    while nodes[value as usize] != Node::Load(column) {
        let &[rest, added] = operands(value, "$0 + $1")? else { return None };
        guards.push(operands(added, "$0 * $1").unwrap_or(&[added]).iter().find_map(parameter)?);
        value = rest;
    }
    Some(guards)
}
