//! Writing a tape out as WGSL functions.

use super::tape::{Code, Node, NodeId, Tape, Text};
use super::traffic::{needed, zero_guards};
use crate::layout::table::Table;

/// Returns the WGSL declarations and functions for `tape`.
pub(crate) fn write(tape: &Tape, layout: &Table) -> String {
    let declared =
        tape.nodes.iter().filter_map(|node| if let Node::Declaration(Text(wgsl)) = node { Some(*wgsl) } else { None });
    let mut text: String = declared.flat_map(|wgsl| [wgsl, "\n"]).collect();
    let writer = Writer { nodes: &tape.nodes, layout };
    let mut end = "";
    for (id, node) in needed(&tape.nodes) {
        if let Node::Function(Text(name)) = node {
            text += &format!("{end}\nfn {name}() {{\n");
            end = "}\n";
        } else if let Some(line) = writer.line(id, node) {
            text += &format!("    {line}\n");
        }
    }
    text + end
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
            Node::Note(Text(name)) if !name.starts_with('(') => format!("// {}", comment(name)),
            Node::Load(column) => format!("let v{id} = load{}({column}u); // {}", kind(column), self.column(column)),
            Node::Store(column, value) => {
                let store = format!("store{}({column}u, {});", kind(column), self.operand(value));
                let is_not_zero = |index| format!("float_parameter({index}u) != 0.0");
                let guards =
                    zero_guards(self.nodes, column, value).map(|it| Vec::from_iter(it.into_iter().map(is_not_zero)));
                let store = guards.map_or(store.clone(), |guards| format!("if {} {{ {store} }}", guards.join(" || ")));
                format!("{store} // {}", self.column(column))
            }
            Node::FromBits(bits) => self.binding(id, Code::new("bitcast<f32>($0)", 0, &[bits])),
            Node::Variable(first) => format!("var v{id} = {};", self.operand(first)),
            Node::Value(code) => self.binding(id, code),
            Node::Statement(code) if code.template.0.ends_with(['{', '}']) => fill(code, &self.operands(code)),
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
            // The shortest digits for the largest float are above it, and Tint refuses that.
            Node::Float(bits) if f32::from_bits(bits).abs() == f32::MAX => {
                format!("{:e}f", f64::from(f32::from_bits(bits)))
            }
            Node::Float(bits) => format!("{:?}f", f32::from_bits(bits)),
            Node::Uint(value) if value < 1 << 12 => format!("{value}u"),
            Node::Uint(value) => format!("{value:#x}u"),
            Node::Bool(value) => value.to_string(),
            Node::Parameter(Text(reader), index) => format!("{reader}({index}u)"),
            Node::ShiftedParameter(Text(reader), index) => format!("{reader}(v{index})"),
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
    let numbered = code.template.0.replace('#', &format!("{}u", code.number));
    operands.iter().enumerate().fold(numbered, |text, (index, operand)| text.replace(&format!("${index}"), operand))
}

/// A user's name without its module paths, and with nothing that could end a line comment.
fn comment(name: &str) -> String {
    let words = name.split_inclusive(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
    let short = words.filter_map(|word| word.rsplit("::").next()).flat_map(str::chars);
    short.map(|c| if c.is_alphanumeric() || c.is_ascii_graphic() { c } else { ' ' }).collect()
}
