//! What a run of lane code leaves behind.

use super::tables::Tables;

/// A value, as the place on the tape of the node that makes it.
pub(crate) type Id = u32;

/// The words that come before the slots. Each shader names them in its own `Header`.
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
    /// A parameter: the function that reads it, and its place among the slots.
    Slot(&'static str, u32),
    Load(usize),
    Store(usize, Id),
    ToBits(Id),
    FromBits(Id),
    Value(Code),
    Statement(Code),
}

/// A piece of WGSL, in which `$0` to `$3` stand for the operands and `#` for the number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Code {
    pub form: &'static str,
    pub number: u32,
    operands: [Id; 4],
    arity: u8,
}

impl Code {
    pub fn new(form: &'static str, number: u32, given: &[Id]) -> Self {
        let mut operands = [0; 4];
        operands[..given.len()].copy_from_slice(given);
        Self { form, number, operands, arity: given.len() as u8 }
    }
}

impl Node {
    pub fn operands(&self) -> &[Id] {
        match self {
            Self::Store(_, value) | Self::ToBits(value) | Self::FromBits(value) => std::slice::from_ref(value),
            Self::Value(code) | Self::Statement(code) => &code.operands[..code.arity.into()],
            _ => &[],
        }
    }
}

/// The structure of some lane code, apart from its numbers. It is recorded over, so a steady step allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Tape {
    /// Two runs with equal nodes share a shader.
    pub nodes: Vec<Node>,
    /// The shader's uniform: a [`Header`], and then the slots.
    pub inputs: Vec<u32>,
    pub tables: Tables,
}

impl Tape {
    /// How many rows of four words the slots take.
    pub fn slot_rows(&self) -> usize {
        (self.inputs.len() - Header::default().len()) / 4
    }

    pub(super) fn push(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        self.nodes.len() as Id - 1
    }

    pub(super) fn slot(&mut self, reader: &'static str, word: u32) -> Id {
        let place = self.inputs.len() - Header::default().len();
        self.inputs.push(word);
        self.push(Node::Slot(reader, place as u32))
    }
}
