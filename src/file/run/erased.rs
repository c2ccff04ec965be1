//! One piece's affector, behind a trait object.

use crate::affect::Switch;
use crate::cpu::kernel::unfused::{MappedTile, run_copies};
use crate::lanes::isa::Isa;
use crate::layout::Dynamic;
use crate::piece::{Data, Piece, Reading};
use crate::{Affector, Error};
use glam::Vec3;
use std::any::Any;

#[cfg(feature = "gpu")]
use crate::{Batch, gpu::Tracer};

/// The GPU. Without that feature a stand-in takes its place, so that turning it on never breaks a program.
#[cfg(feature = "gpu")]
pub type OtherBackend = crate::Gpu;
/// Stands for the GPU, so that turning that feature on never breaks a program.
#[cfg(not(feature = "gpu"))]
#[derive(Debug)]
pub enum OtherBackend {}

/// Copies of one affector. The first is for every particle, except those of a play that has parameters of its own.
pub(in crate::file) trait ErasedAffector: Send + Sync {
    /// Runs the first copy, or the one that `copy_of_owner` gives for each particle.
    fn run(&self, isa: Isa, tile: MappedTile<'_, '_>, copy_of_owner: Option<&[u32]>);

    /// Records one copy. `is_switched` says whether it is inside a `switch`.
    #[cfg(feature = "gpu")]
    fn trace(&self, p: &mut Batch<Dynamic, Tracer<'_>>, copy: usize, is_switched: bool);

    /// Reads one copy from the file again, in a world whose origin has been shifted to `origin`, and checks it.
    fn assign(&mut self, copy: usize, on: bool, data: &Data, reading: &Reading<'_>, origin: Vec3) -> Result<(), Error>;

    fn first_copy(&self) -> &dyn Any;
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any));
    fn set_copies(&mut self, count: usize);
    fn shift_origin(&mut self, origin: Vec3);
    fn clone_box(&self) -> Box<dyn ErasedAffector>;
}

#[cfg(feature = "gpu")]
type Trace<A> = fn(&A, &mut Batch<Dynamic, Tracer<'_>>);

#[derive(Clone)]
pub(in crate::file) struct Copies<A> {
    copies: Vec<Switch<A>>,
    /// `None` for an affector that runs only on the CPU.
    #[cfg(feature = "gpu")]
    trace: Option<Trace<A>>,
}

impl<A: Piece + Affector<Dynamic>> Copies<A> {
    pub fn on_cpu(affector: A) -> Self {
        Self {
            copies: vec![Switch::on(affector)],
            #[cfg(feature = "gpu")]
            trace: None,
        }
    }

    pub fn anywhere(affector: A) -> Self
    where
        A: Affector<Dynamic, OtherBackend>,
    {
        Self {
            copies: vec![Switch::on(affector)],
            #[cfg(feature = "gpu")]
            trace: Some(|affector, p| crate::gpu::TraceablePolicy::trace(affector, p)),
        }
    }
}

impl<A: Piece + Affector<Dynamic>> ErasedAffector for Copies<A> {
    fn run(&self, isa: Isa, tile: MappedTile<'_, '_>, copy_of_owner: Option<&[u32]>) {
        run_copies(isa, tile, &self.copies, copy_of_owner);
    }

    #[cfg(feature = "gpu")]
    fn trace(&self, p: &mut Batch<Dynamic, Tracer<'_>>, copy: usize, is_switched: bool) {
        let trace = self.trace.expect("a file with a piece for the CPU is refused before it is traced");
        let Switch { on, affector } = &self.copies[copy];
        if is_switched {
            p.when(crate::lanes::Operand::widen(*on, p.lanes), |p| trace(affector, p));
        } else {
            trace(affector, p);
        }
    }

    fn assign(&mut self, copy: usize, on: bool, data: &Data, reading: &Reading<'_>, origin: Vec3) -> Result<(), Error> {
        let copy = &mut self.copies[copy];
        copy.on = on;
        // A place that is not read from the file would otherwise be shifted twice.
        if origin != Vec3::ZERO {
            copy.affector.shift_origin(-origin);
        }
        copy.affector.assign(data, reading);
        if origin != Vec3::ZERO {
            copy.affector.shift_origin(origin);
        }
        copy.affector.check()
    }

    fn first_copy(&self) -> &dyn Any {
        &self.copies[0].affector
    }

    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        self.copies.iter_mut().for_each(|copy| copy.affector.visit(visitor));
    }

    fn set_copies(&mut self, count: usize) {
        self.copies.resize(count, self.copies[0].clone());
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.copies.iter_mut().for_each(|copy| copy.affector.shift_origin(origin));
    }

    fn clone_box(&self) -> Box<dyn ErasedAffector> {
        Box::new(self.clone())
    }
}
