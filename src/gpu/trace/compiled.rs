//! Compiling a tape only when its structure is new.

use super::tape::{Node, Tape};
use super::traffic::Traffic;
use super::wgsl;
use crate::gpu::compute::program::{Program, ShaderSpec};
use crate::layout::ErasedLayout;
use crate::{Error, Gpu};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Compiled {
    pub program: Arc<Program>,
    /// That of its first function.
    pub traffic: Traffic,
    nodes: Vec<Node>,
}

/// The programs that one system has used. Comparing nodes is far quicker than writing WGSL.
#[derive(Debug, Default)]
pub(crate) struct Programs(Vec<Arc<Compiled>>);

impl Programs {
    /// A policy that branches on many parameters can have any number of structures.
    const MAX_KEPT: usize = 16;

    /// The program for what is on the tape now.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        spec: &'static ShaderSpec,
        layout: ErasedLayout,
        tape: &Tape,
    ) -> Result<Arc<Compiled>, Error> {
        if let Some(known) = self.0.iter().find(|it| it.nodes == tape.nodes && it.program.spec.label == spec.label) {
            return Ok(known.clone());
        }
        let program = gpu.program(spec, &wgsl::write(tape, layout.table))?;
        self.0.truncate(Self::MAX_KEPT - 1);
        self.0.insert(0, Arc::new(Compiled { program, traffic: Traffic::of(&tape.nodes), nodes: tape.nodes.clone() }));
        Ok(self.0[0].clone())
    }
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
