//! The GPU's lanes, which record each operation instead of performing it.

use super::tape::{Code, Node, NodeId, Tape, Text};
use crate::lanes::ops::{Lanes, Ops, PICK};
use crate::lanes::{Float, Float3, Mask, Uint};
use crate::layout::ErasedLayout;
use crate::layout::batch::PolicyState;
use crate::layout::column_map::{ColumnMap, MAX_DYNAMIC_COLUMNS};
use crate::layout::particle::{is_dynamic, table};
use crate::layout::slots::Slots;
use crate::layout::step_values::{Dt, RandomKey, StepValues};
use crate::layout::table::Table;
use crate::{Batch, Gpu, Particle};
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(crate) struct Tracer<'a> {
    pub(super) tape: &'a RefCell<Tape>,
    pub layout: &'static Table,
    map: Option<&'static ColumnMap>,
}

impl Tape {
    /// Records what `code` does to particles of `layout`.
    pub fn record<T>(&mut self, layout: ErasedLayout, code: impl FnOnce(Tracer<'_>) -> T) -> T {
        self.begin();
        let tape = RefCell::new(std::mem::take(self));
        let result = code(Tracer { tape: &tape, layout: layout.table, map: layout.map });
        *self = tape.into_inner();
        self.tables.end();
        result
    }
}

/// The methods that connect traced code to the hand-written WGSL around it.
impl Tracer<'_> {
    /// Starts the WGSL function `name`. It must not use any value from the previous function.
    pub fn function(self, name: &'static str) {
        self.push(Node::Function(Text(name)));
    }

    pub fn declare(self, wgsl: &'static str) {
        self.push(Node::Declaration(Text(wgsl)));
    }

    /// The value of a WGSL expression of type `u32`, in which `#` is replaced by `number`.
    pub fn read(self, template: &'static str, number: usize) -> Uint<Self> {
        self.call(template, number, &[])
    }

    /// Like [`read`](Self::read), with `$0` and so on for the operands.
    pub fn call(self, template: &'static str, number: usize, operands: &[NodeId]) -> Uint<Self> {
        Uint(self, self.push(Node::Value(Code::new(template, number as u32, operands))))
    }

    /// `table[index]`, or zero past its end, in a table that is sent with every recording.
    pub fn look_up_sent(self, table: &[impl bytemuck::Pod]) -> impl Fn(Uint<Self>) -> Uint<Self> {
        let words = bytemuck::cast_slice(table);
        let start = self.tape.borrow_mut().tables.send(words);
        let (start, len) = (self.uint(start), self.uint(words.len() as u32));
        move |index| self.call("look_up_sent($0, $1, $2)", 0, &[start, len, index.1])
    }

    pub fn read_float(self, template: &'static str) -> Float<Self> {
        Float(self, self.value(template, &[]))
    }

    /// Adds a WGSL statement, in which `$0` is replaced by `value` and `#` by `number`.
    pub fn write(self, template: &'static str, number: usize, value: NodeId) {
        self.statement(template, number, &[value]);
    }

    /// Like [`write`](Self::write), with any number of operands up to four.
    pub fn statement(self, template: &'static str, number: usize, operands: &[NodeId]) {
        self.push(Node::Statement(Code::new(template, number as u32, operands)));
    }

    /// Like [`write`](Self::write), with `$0` to `$2`.
    pub fn write_vector(self, template: &'static str, vector: Float3<Self>) {
        self.statement(template, 0, &[vector.x.1, vector.y.1, vector.z.1]);
    }

    /// Like [`write`](Self::write), with `$0` to `$3`.
    pub fn write_four(self, template: &'static str, number: usize, words: [Uint<Self>; 4]) {
        self.statement(template, number, &words.map(|word| word.1));
    }

    /// Sends `records` with this step, even if they are large, and returns where they start among the tables.
    pub fn pin(self, records: &[impl bytemuck::Pod]) -> u32 {
        self.tape.borrow_mut().tables.pin(bytemuck::cast_slice(records))
    }

    pub fn load(self, column: usize) -> Uint<Self> {
        let value = self.push(Node::Load(column));
        if self.layout.part_of(column).floats { Float(self, value).to_bits() } else { Uint(self, value) }
    }

    /// Stores `word`, unless it is what was loaded from there.
    pub fn store(self, column: usize, word: Uint<Self>) {
        let value = if self.layout.part_of(column).floats { self.bits_float(word.1) } else { word.1 };
        if self.node(value) != Node::Load(column) {
            self.push(Node::Store(column, value));
        }
    }

    /// A batch that holds the thread's own particle. Its `dt` is zero.
    pub fn batch<P: Particle>(self, state: PolicyState) -> Batch<P, Self> {
        self.batch_of(|column| self.load(column), state)
    }

    /// A batch whose words are given by `word`, from the index and the default of each column.
    pub fn newborn<P: Particle>(self, word: impl Fn(usize, Uint<Self>) -> Uint<Self>) -> Batch<P, Self> {
        self.batch_of(|column| word(column, self.default_word(column)), PolicyState::default())
    }

    pub fn default_word(self, column: usize) -> Uint<Self> {
        self.default(self.layout, column)
    }

    /// Stores the parts that were written.
    pub fn store_written<P: Particle>(self, p: &Batch<P, Self>) {
        p.parts.store(0, &mut |column, word| self.store(column, word));
    }

    fn batch_of<P: Particle>(self, part: impl Fn(usize) -> Uint<Self>, state: PolicyState) -> Batch<P, Self> {
        let parts = if const { is_dynamic::<P>() } {
            Slots::over(self, self.map, &memory_of(self.layout, part), 0)
        } else {
            Slots::load(0, &part)
        };
        let step_values = memory_of(table::<StepValues>(), |column| self.default(table::<StepValues>(), column));
        let mut p = Batch::load(self, parts, step_values, state, ());
        p.set_step_value::<Dt>(Float::constant(self, 0.0));
        p.set_step_value::<RandomKey>(self.read("first_row_of_page() + row", 0));
        p.dying = Mask::constant(self, state.in_death_policy);
        p
    }

    fn default(self, layout: &Table, column: usize) -> Uint<Self> {
        let part = layout.part_of(column);
        Uint::constant(self, (part.default)()[column - part.first])
    }

    #[inline(always)]
    fn node(self, id: NodeId) -> Node {
        self.tape.borrow().nodes[id as usize]
    }

    #[inline(always)]
    fn push(self, node: Node) -> NodeId {
        self.tape.borrow_mut().push(node)
    }

    /// Each read is a copy, so that assigning one variable cannot change what is assigned to the next.
    fn read_variables<const N: usize>(self, variables: [NodeId; N]) -> [NodeId; N] {
        variables.map(|variable| self.value("$0", &[variable]))
    }

    fn assign_variables<const N: usize>(self, variables: [NodeId; N], values: [NodeId; N]) {
        for (variable, value) in variables.into_iter().zip(values) {
            self.statement("$0 = $1", 0, &[variable, value]);
        }
    }

    fn parameter(self, reader: &'static str, word: u32) -> NodeId {
        self.tape.borrow_mut().parameter(reader, word)
    }

    #[inline(always)]
    fn value(self, template: &'static str, operands: &[NodeId]) -> NodeId {
        self.push(Node::Value(Code::new(template, 0, operands)))
    }
}

/// The columns of `layout`, with these words.
fn memory_of<'a>(layout: &Table, word: impl Fn(usize) -> Uint<Tracer<'a>>) -> [NodeId; MAX_DYNAMIC_COLUMNS] {
    std::array::from_fn(|column| if column < layout.columns() { word(column).1 } else { 0 })
}

impl Lanes for Tracer<'_> {
    type On = Gpu;
}

macro_rules! templates {
    ($($name:ident($($operand:ident),*) = $template:literal;)*) => {$(
        fn $name(self, $($operand: NodeId),*) -> NodeId {
            self.value($template, &[$($operand),*])
        }
    )*};
}

impl Ops for Tracer<'_> {
    type F = NodeId;
    type U = NodeId;
    type M = NodeId;
    type Context = ();
    type Memory = [NodeId; MAX_DYNAMIC_COLUMNS];
    const BRANCHES: bool = false;

    fn read_column(self, memory: &Self::Memory, column: usize) -> NodeId {
        memory[column]
    }

    fn write_column(self, memory: &mut Self::Memory, column: usize, word: NodeId) {
        memory[column] = word;
    }

    templates! {
        add(a, b) = "$0 + $1";
        sub(a, b) = "$0 - $1";
        mul(a, b) = "$0 * $1";
        div(a, b) = "$0 / $1";
        rem(a, b) = "$0 - floor($0 / $1) * $1";
        neg(a) = "-$0";
        abs(a) = "abs($0)";
        sqrt(a) = "sqrt($0)";
        floor(a) = "floor($0)";
        min(a, b) = "lesser($0, $1)";
        max(a, b) = "greater($0, $1)";
        lt(a, b) = "$0 < $1";
        le(a, b) = "$0 <= $1";
        eq(a, b) = "$0 == $1";
        select(mask, a, b) = "select($2, $1, $0)";
        uint_add(a, b) = "$0 + $1";
        uint_sub(a, b) = "$0 - $1";
        uint_mul(a, b) = "$0 * $1";
        uint_and(a, b) = "$0 & $1";
        uint_or(a, b) = "$0 | $1";
        uint_xor(a, b) = "$0 ^ $1";
        uint_lt(a, b) = "$0 < $1";
        uint_eq(a, b) = "$0 == $1";
        uint_select(mask, a, b) = "select($2, $1, $0)";
        blend_bytes(a, b, t) = "blend_bytes($0, $1, $2)";
        and(a, b) = "$0 & $1";
        or(a, b) = "$0 | $1";
        not(a) = "!$0";
        truncate(a) = "bitcast<u32>(i32($0))";
        convert(a) = "f32(bitcast<i32>($0))";
    }

    fn float(self, value: f32) -> NodeId {
        self.parameter("float_parameter", value.to_bits())
    }

    fn uint(self, value: u32) -> NodeId {
        self.parameter("uint_parameter", value)
    }

    fn mask(self, value: bool) -> NodeId {
        self.parameter("bool_parameter", value.into())
    }

    #[inline]
    fn const_float(self, value: f32) -> NodeId {
        self.bits_float(self.const_uint(value.to_bits()))
    }

    #[inline]
    fn const_uint(self, value: u32) -> NodeId {
        self.push(Node::Uint(value))
    }

    fn const_mask(self, value: bool) -> NodeId {
        self.push(Node::Bool(value))
    }

    fn uint_shl(self, a: NodeId, bits: u32) -> NodeId {
        self.push(Node::Value(Code::new("$0 << #", bits, &[a])))
    }

    fn uint_shr(self, a: NodeId, bits: u32) -> NodeId {
        self.push(Node::Value(Code::new("$0 >> #", bits, &[a])))
    }

    // A batch converts its parts to bits and back very often, so these two conversions cancel each other.
    #[inline]
    fn float_bits(self, a: NodeId) -> NodeId {
        match self.node(a) {
            Node::FromBits(bits) => bits,
            Node::Float(bits) => self.const_uint(bits),
            _ => self.push(Node::ToBits(a)),
        }
    }

    #[inline]
    fn bits_float(self, a: NodeId) -> NodeId {
        match self.node(a) {
            Node::ToBits(float) => float,
            Node::Uint(bits) if f32::from_bits(bits).is_finite() => self.push(Node::Float(bits)),
            _ => self.push(Node::FromBits(a)),
        }
    }

    fn pick(self, table: &[u32; PICK], _: usize, index: NodeId) -> NodeId {
        let start = self.tape.borrow_mut().tables.send(table);
        self.value("data[pool.tables + $0 + $1]", &[self.uint(start), index])
    }

    fn gather(self, table: &[f32], index: NodeId) -> NodeId {
        let start = self.tape.borrow_mut().tables.place(bytemuck::cast_slice(table));
        self.bits_float(self.value("look_up($0, $1, $2)", &[self.uint(start), self.uint(table.len() as u32), index]))
    }

    fn gather_shared(self, table: &Arc<[f32]>, index: NodeId) -> NodeId {
        self.tape.borrow_mut().tables.share(table);
        self.gather(table, index)
    }

    fn any(self, _: NodeId) -> bool {
        true
    }

    fn repeat<const N: usize>(
        self,
        max: u32,
        state: [NodeId; N],
        mut body: impl FnMut([NodeId; N]) -> ([NodeId; N], NodeId),
    ) -> [NodeId; N] {
        let variables = state.map(|value| self.push(Node::Variable(value)));
        self.statement("for (var round = 0u; round < #; round++) {", max as usize, &[]);
        let (next, again) = body(self.read_variables(variables));
        self.assign_variables(variables, next);
        self.statement("if !$0 { break; }", 0, &[again]);
        self.statement("}", 0, &[]);
        self.read_variables(variables)
    }

    fn loop_over<const N: usize>(
        self,
        count: usize,
        state: [NodeId; N],
        mut body: impl FnMut(Option<usize>, [NodeId; N]) -> [NodeId; N],
    ) -> [NodeId; N] {
        // The last two are set when every round has been traced.
        let [rounds, stride, offset] = [count as u32, 0, 0].map(|word| self.uint(word));
        let variables = state.map(|value| self.push(Node::Variable(value)));
        self.statement("for (var item = 0u; item < $0; item++) {", 0, &[rounds]);
        let shift = self.value("item * $0 + $1 + (pool.tables - pool.parameters)", &[stride, offset]);
        let outer_shift = self.tape.borrow_mut().parameter_shift.replace(shift);
        let mut outer_parameters = std::mem::take(&mut self.tape.borrow_mut().parameters);

        let inputs = self.read_variables(variables);
        self.assign_variables(variables, body(None, inputs));
        self.statement("}", 0, &[]);
        let stride = self.tape.borrow_mut().parameters.drain(..).len();
        let end = self.tape.borrow().nodes.len();
        for index in 0..count {
            body(Some(index), inputs);
            self.tape.borrow_mut().nodes.truncate(end);
        }

        // The parameters of the rounds go among the tables, so that later indices do not depend on the count.
        let mut tape = self.tape.borrow_mut();
        let words = std::mem::take(&mut tape.parameters);
        *outer_parameters.last_chunk_mut().expect("they were added above") = [stride as u32, tape.send(&words)];
        tape.parameters = outer_parameters;
        tape.parameter_shift = outer_shift;
        drop(tape);
        self.read_variables(variables)
    }

    fn cast_on_depth(self, start: [NodeId; 3], stride: [NodeId; 3], reach: [NodeId; 2]) -> [[NodeId; 3]; 2] {
        let index = self.tape.borrow().parameters.len();
        self.tape.borrow_mut().scene_parameters.push(index);
        self.statement("ray_start = vec3f($0, $1, $2)", 0, &start);
        self.statement("ray_stride = vec3f($0, $1, $2)", 0, &stride);
        self.statement("cast_on_depth($0, $1, $2)", 0, &[self.uint(0), reach[0], reach[1]]);
        ["hit_point[#]", "hit_normal[#]"].map(|vector| [0, 1, 2].map(|axis| self.read(vector, axis).1))
    }

    fn note<A>(self) {
        self.push(Node::Note(Text(std::any::type_name::<A>())));
    }
}
