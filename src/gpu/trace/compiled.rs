//! Compiling a tape only when its structure has changed.

use super::tape::{Node, Tape};
use super::wgsl;
use crate::gpu::program::{Program, ShaderSpec};
use crate::layout::ErasedLayout;
use crate::{Error, Gpu};
use std::sync::Arc;

/// A tape, and the program that was last compiled from it.
#[derive(Debug, Default)]
pub(crate) struct CompiledTape {
    pub tape: Tape,
    compiled: Option<(Vec<Node>, Arc<Program>)>,
}

impl CompiledTape {
    /// The program for what is on the tape now.
    pub fn program(
        &mut self,
        gpu: &Gpu,
        spec: &'static ShaderSpec,
        layout: ErasedLayout,
    ) -> Result<Arc<Program>, Error> {
        if let Some((_, program)) = self.compiled.as_ref().filter(|(nodes, _)| *nodes == self.tape.nodes) {
            return Ok(program.clone());
        }
        let program = gpu.program(spec, &wgsl::write(&self.tape, layout.table))?;
        self.compiled = Some((self.tape.nodes.clone(), program.clone()));
        Ok(program)
    }

    /// The last structure that was compiled, and its program.
    pub fn compiled(&self) -> (&[Node], &Program) {
        let (nodes, program) = self.compiled.as_ref().expect("a system is traced when it is built");
        (nodes, program)
    }
}
