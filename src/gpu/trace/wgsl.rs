//! Writing a tape out as WGSL functions.

use super::tables::RESIDENT;
use super::tape::{Code, Node, NodeId, Tape};
use crate::layout::table::Table;

/// Returns the WGSL constants and functions for `tape`.
pub(crate) fn write(tape: &Tape, layout: &Table) -> String {
    let vectors = tape.parameter_vectors();
    let columns = layout.columns();
    let mut text = format!(
        "const PARAMETER_VECTORS = {vectors}u;\nconst COLUMNS = {columns}u;\nconst RESIDENT = {RESIDENT:#x}u;\n"
    );
    let writer = Writer { nodes: &tape.nodes, layout };
    let mut end = "";
    for (id, node) in needed(&tape.nodes) {
        if let Node::Function(name) = node {
            text += &format!("{end}\nfn {name}() {{\n");
            end = "}\n";
        } else if let Some(line) = writer.line(id, node) {
            text += &format!("    {line}\n");
        }
    }
    text + end
}

/// How many columns the function `name` loads, and how many it stores.
pub(crate) fn traffic(nodes: &[Node], name: &'static str) -> (usize, usize) {
    let from_start = needed(nodes).map(|(_, node)| node).skip_while(|node| *node != Node::Function(name));
    from_start.skip(1).take_while(|node| !matches!(node, Node::Function(_))).fold((0, 0), |(loads, stores), node| {
        (loads + usize::from(matches!(node, Node::Load(_))), stores + usize::from(matches!(node, Node::Store(..))))
    })
}

/// The nodes that have an effect, and those that they depend on.
fn needed(nodes: &[Node]) -> impl Iterator<Item = (NodeId, Node)> {
    let mut needed = vec![false; nodes.len()];
    for (id, node) in nodes.iter().enumerate().rev() {
        needed[id] |= matches!(node, Node::Function(_) | Node::Note(_) | Node::Store(..) | Node::Statement(_));
        if needed[id] {
            node.operands().iter().for_each(|&operand| needed[operand as usize] = true);
        }
    }
    (0..).zip(nodes.iter().copied()).filter(move |&(id, _)| needed[id as usize])
}

struct Writer<'a> {
    nodes: &'a [Node],
    layout: &'a Table,
}

impl Writer<'_> {
    /// The line of WGSL for a node, or `None` if the node is written inline where it is used.
    fn line(&self, id: NodeId, node: Node) -> Option<String> {
        let kind = |column| if self.layout.part_of(column).floats { "_float" } else { "" };
        Some(match node {
            Node::Note(name) if !name.starts_with('(') => format!("// {}", comment(name)),
            Node::Load(column) => format!("let v{id} = load{}({column}u); // {}", kind(column), self.column(column)),
            Node::Store(column, value) => {
                format!("store{}({column}u, {}); // {}", kind(column), self.operand(value), self.column(column))
            }
            Node::FromBits(bits) => self.binding(id, Code::new("bitcast<f32>($0)", 0, &[bits])),
            Node::Variable(first) => format!("var v{id} = {};", self.operand(first)),
            Node::Value(code) => self.binding(id, code),
            Node::Statement(code) if code.template.ends_with(['{', '}']) => fill(code, &self.operands(code)),
            Node::Statement(code) => fill(code, &self.operands(code)) + ";",
            _ => return None,
        })
    }

    fn binding(&self, id: NodeId, code: Code) -> String {
        let is_literal =
            |&id: &NodeId| matches!(self.nodes[id as usize], Node::Float(_) | Node::Uint(_) | Node::Bool(_));
        let mut operands = self.operands(code);
        let mut line = String::new();
        // WGSL evaluates an expression of literals at compile time, and rejects it if it overflows or is not finite.
        if !operands.is_empty() && Node::Value(code).operands().iter().all(is_literal) {
            line = format!("let k{id} = {}; ", std::mem::replace(&mut operands[0], format!("k{id}")));
        }
        format!("{line}let v{id} = {};", fill(code, &operands))
    }

    fn operands(&self, code: Code) -> Vec<String> {
        Node::Value(code).operands().iter().map(|&id| self.operand(id)).collect()
    }

    fn operand(&self, id: NodeId) -> String {
        match self.nodes[id as usize] {
            Node::Float(bits) => format!("{:?}f", f32::from_bits(bits)),
            Node::Uint(value) if value < 1 << 12 => format!("{value}u"),
            Node::Uint(value) => format!("{value:#x}u"),
            Node::Bool(value) => value.to_string(),
            Node::Parameter(reader, index) => format!("{reader}({index}u)"),
            Node::ToBits(float) => format!("bitcast<u32>({})", self.operand(float)),
            _ => format!("v{id}"),
        }
    }

    fn column(&self, column: usize) -> String {
        let part = self.layout.part_of(column);
        let component = if part.columns > 1 { [".x", ".y", ".z", ".w"][column - part.first] } else { "" };
        comment(part.name) + component
    }
}

fn fill(code: Code, operands: &[String]) -> String {
    let numbered = code.template.replace('#', &format!("{}u", code.number));
    operands.iter().enumerate().fold(numbered, |text, (index, operand)| text.replace(&format!("${index}"), operand))
}

/// A user's name without its module paths, and with nothing that could end a line comment.
fn comment(name: &str) -> String {
    let words = name.split_inclusive(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
    let short = words.filter_map(|word| word.rsplit("::").next()).flat_map(str::chars);
    short.map(|c| if c.is_alphanumeric() || c.is_ascii_graphic() { c } else { ' ' }).collect()
}
