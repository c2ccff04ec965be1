//! A recording of the operations that lane code performs.

use super::tables::Tables;
use std::cell::Cell;

/// Identifies a value by the index of the node that computes it.
pub(crate) type NodeId = u32;

/// Text that is equal only to the same literal. Comparing its bytes would take as long as the rest of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Text(pub &'static str);

impl PartialEq for Text {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Node {
    /// Starts a WGSL function, and ends the one before.
    Function(Text),
    /// WGSL that goes before the functions.
    Declaration(Text),
    /// The type of the affector that the following nodes come from.
    Note(Text),
    /// The bits of a finite float.
    Float(u32),
    Uint(u32),
    Bool(bool),
    /// A parameter: the WGSL function that reads it, and its index among the parameters.
    Parameter(Text, u32),
    /// The same, with an index that each particle has computed.
    ShiftedParameter(Text, NodeId),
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
    pub template: Text,
    pub number: u32,
    operands: [NodeId; 4],
    operand_count: u8,
}

impl Code {
    #[inline(always)]
    pub fn new(template: &'static str, number: u32, given: &[NodeId]) -> Self {
        let mut operands = [0; 4];
        operands[..given.len()].copy_from_slice(given);
        Self { template: Text(template), number, operands, operand_count: given.len() as u8 }
    }
}

impl Node {
    pub fn operands(&self) -> &[NodeId] {
        match self {
            Self::Store(_, value) | Self::ShiftedParameter(_, value) => std::slice::from_ref(value),
            Self::ToBits(value) | Self::FromBits(value) | Self::Variable(value) => std::slice::from_ref(value),
            Self::Value(code) | Self::Statement(code) => &code.operands[..code.operand_count.into()],
            _ => &[],
        }
    }
}

/// The structure of some lane code, kept separate from its numbers.
#[derive(Debug, Default)]
pub(crate) struct Tape {
    /// Two recordings with equal nodes share a shader.
    pub nodes: Vec<Node>,
    pub parameters: Vec<u32>,
    pub tables: Tables,
    /// The parameters that must say where the `Scene` is among the tables. There are none unless it is read.
    pub scene_parameters: Vec<usize>,
    /// While it is set, this value is added to the index of each parameter that is read.
    pub(super) parameter_shift: Option<NodeId>,
}

thread_local! {
    /// The memory for nodes. All the tapes of a thread take turns with it, so that it stays in the cache.
    static SPARE_NODES: Cell<Vec<Node>> = const { Cell::new(Vec::new()) };
}

impl Tape {
    /// Empties it for a recording.
    pub(super) fn begin(&mut self) {
        self.nodes = SPARE_NODES.take();
        self.nodes.clear();
        self.parameters.clear();
        self.scene_parameters.clear();
        self.tables.begin();
    }

    pub(super) fn release_nodes(&mut self) {
        SPARE_NODES.set(std::mem::take(&mut self.nodes));
    }

    /// The words that are sent with the recording.
    pub fn sent(&self) -> [&[u32]; 2] {
        [&self.parameters, &self.tables.data]
    }

    /// Sends a table after the recording has ended, and returns where it starts.
    pub fn send(&mut self, records: &[impl bytemuck::Pod]) -> u32 {
        self.tables.send(bytemuck::cast_slice(records))
    }

    /// Sends the camera that the code's `scene_parameters` are for.
    pub fn send_scene(&mut self, scene: crate::gpu::records::Scene) {
        let start = self.send(&[scene]);
        self.scene_parameters.iter().for_each(|&index| self.parameters[index] = start);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() as NodeId - 1
    }

    /// `reader` is the WGSL function that reads it.
    pub(super) fn parameter(&mut self, reader: &'static str, word: u32) -> NodeId {
        let index = self.parameters.len() as u32;
        self.parameters.push(word);
        let Some(shift) = self.parameter_shift else { return self.push(Node::Parameter(Text(reader), index)) };
        let index = self.push(Node::Value(Code::new("$0 + #", index, &[shift])));
        self.push(Node::ShiftedParameter(Text(reader), index))
    }
}
