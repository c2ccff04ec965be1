//! Compiling a tape only when its structure is new.

use super::tape::{Node, Tape, Text};
use super::traffic::Traffic;
use super::wgsl;
use crate::device::lock::lock;
use crate::gpu::compute::program::{Program, ShaderSpec};
use crate::layout::ErasedLayout;
use crate::layout::batch::ChangesEachStep;
use crate::{Error, Gpu};
use std::sync::{Arc, Mutex, Weak};

#[derive(Debug)]
pub(crate) struct Compiled {
    pub program: Arc<Program>,
    /// That of its first function.
    pub traffic: Traffic,
    /// Whether tracing it again gives the same numbers, unless something is tuned.
    pub is_steady: bool,
    nodes: Arc<[Node]>,
}

/// The programs that one system has used. Comparing nodes is far quicker than writing WGSL.
#[derive(Debug, Default)]
pub(crate) struct Programs(Vec<Arc<Compiled>>);

impl Programs {
    /// A policy that branches on many parameters can have any number of structures.
    const MAX_KEPT: usize = 16;

    /// The program for what is on the tape now. It takes the nodes off the tape.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        spec: &'static ShaderSpec,
        layout: ErasedLayout,
        tape: &mut Tape,
    ) -> Result<Arc<Compiled>, Error> {
        let is_same = |known: &&Arc<Compiled>| *known.nodes == *tape.nodes && known.program.spec.label == spec.label;
        let compiled = match self.0.iter().find(is_same) {
            Some(known) => known.clone(),
            None => {
                let program = gpu.program(spec, &wgsl::write(tape, layout.table))?;
                let compiled = Compiled {
                    program,
                    is_steady: tape.nodes.iter().all(is_steady),
                    traffic: Traffic::of(&tape.nodes),
                    nodes: intern(&tape.nodes),
                };
                self.0.truncate(Self::MAX_KEPT - 1);
                self.0.insert(0, Arc::new(compiled));
                self.0[0].clone()
            }
        };
        tape.release_nodes();
        Ok(compiled)
    }
}

/// A user's affector may read shared or global state, so only the types of this crate are known not to.
fn is_steady(node: &Node) -> bool {
    let Node::Note(Text(name)) = node else { return true };
    let paths = name.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
    let mut crates = paths.filter_map(|path| Some(path.split_once("::")?.0));
    *name != std::any::type_name::<ChangesEachStep>()
        && crates.all(|name| ["motes", "glam", "core", "alloc"].contains(&name))
}

/// Systems of one structure compare their tapes with the same nodes, which then stay in the cache.
fn intern(nodes: &[Node]) -> Arc<[Node]> {
    static KNOWN: Mutex<Vec<Weak<[Node]>>> = Mutex::new(Vec::new());
    let mut known = lock(&KNOWN);
    known.retain(|nodes| nodes.strong_count() > 0);
    known.iter().filter_map(Weak::upgrade).find(|known| **known == *nodes).unwrap_or_else(|| {
        let nodes = Arc::from(nodes);
        known.push(Arc::downgrade(&nodes));
        nodes
    })
}

/// A program, with a copy of the numbers that its tape had.
#[derive(Clone)]
pub(crate) struct Sent {
    pub compiled: Arc<Compiled>,
    words: Vec<u32>,
    parameters: usize,
}

impl Sent {
    pub fn new(compiled: Arc<Compiled>, tape: &Tape) -> Self {
        Self { compiled, words: tape.sent().concat(), parameters: tape.parameters.len() }
    }

    /// The parameters and the tables.
    pub fn slices(&self) -> [&[u32]; 2] {
        self.words.split_at(self.parameters).into()
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }
}
