//! A recording of the operations that lane code performs.

use super::tables::Tables;

/// Identifies a value by the index of the node that computes it.
pub(crate) type NodeId = u32;

/// The words that come before the parameters. Each shader names them in its own `Header`.
pub(crate) type Header = [u32; 8];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Node {
    /// Starts a WGSL function, and ends the one before.
    Function(&'static str),
    /// The type of the affector that the following nodes come from.
    Note(&'static str),
    /// The bits of a finite float.
    Float(u32),
    Uint(u32),
    Bool(bool),
    /// A parameter: the WGSL function that reads it, and its index among the parameters.
    Parameter(&'static str, u32),
    Load(usize),
    Store(usize, NodeId),
    ToBits(NodeId),
    FromBits(NodeId),
    /// A variable of a loop, and its first value.
    Variable(NodeId),
    Value(Code),
    Statement(Code),
}

/// A piece of WGSL. In its template, `$0` to `$3` are replaced by the operands and `#` by the number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Code {
    pub template: &'static str,
    pub number: u32,
    operands: [NodeId; 4],
    operand_count: u8,
}

impl Code {
    pub fn new(template: &'static str, number: u32, given: &[NodeId]) -> Self {
        let mut operands = [0; 4];
        operands[..given.len()].copy_from_slice(given);
        Self { template, number, operands, operand_count: given.len() as u8 }
    }
}

impl Node {
    pub fn operands(&self) -> &[NodeId] {
        match self {
            Self::Store(_, value) | Self::ToBits(value) | Self::FromBits(value) | Self::Variable(value) => {
                std::slice::from_ref(value)
            }
            Self::Value(code) | Self::Statement(code) => &code.operands[..code.operand_count.into()],
            _ => &[],
        }
    }
}

/// The structure of some lane code, kept separate from its numbers.
///
/// Each recording reuses the memory of the previous one, so a steady step allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Tape {
    /// Two recordings with equal nodes share a shader.
    pub nodes: Vec<Node>,
    /// The shader's uniform: a [`Header`], and then the parameters.
    pub inputs: Vec<u32>,
    pub tables: Tables,
}

impl Tape {
    /// The number of `vec4u` values that the parameters take.
    pub fn parameter_vectors(&self) -> usize {
        (self.inputs.len() - Header::default().len()) / 4
    }

    pub(super) fn push(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() as NodeId - 1
    }

    pub(super) fn parameter(&mut self, reader: &'static str, word: u32) -> NodeId {
        let index = self.inputs.len() - Header::default().len();
        self.inputs.push(word);
        self.push(Node::Parameter(reader, index as u32))
    }
}
