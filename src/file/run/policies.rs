//! The policies of one system of a file.

use super::fused::UpdateLoops;
use super::stage::{Plays, Stage};
use crate::Error;
use crate::affect::Rebirth;
use crate::cpu::kernel::bounds::LaneBounds;
use crate::cpu::kernel::policies::CpuPolicies;
use crate::cpu::kernel::tile::Tile;
use crate::cpu::kernel::unfused::MappedTile;
use crate::lanes::isa::Isa;
use crate::layout::Dynamic;
use crate::piece::Reading;
use crate::sim::policies::ErasedPolicies;
use glam::Vec3;
use std::any::Any;

/// They give the same particles as tuples of the same affectors do.
///
/// The GPU traces them into one shader. The CPU runs several loops over each tile.
#[derive(Clone)]
pub(in crate::file) struct FilePolicies {
    birth: Vec<Stage>,
    update: Vec<Stage>,
    update_loops: UpdateLoops,
    rebirth: bool,
    /// Where the world's origin is now, in the coordinates of the file.
    origin: Vec3,
    plays: Plays,
}

impl FilePolicies {
    /// `saves_velocity` says whether any piece may be a collider.
    pub fn new(birth: Vec<Stage>, update: Vec<Stage>, rebirth: bool, saves_velocity: bool) -> Self {
        let update_loops = UpdateLoops::new(&update, saves_velocity);
        Self { birth, update, update_loops, rebirth, origin: Vec3::ZERO, plays: Plays::default() }
    }

    /// Makes room for each play to have parameters of its own.
    pub fn share(&mut self, plays: Plays) {
        self.plays = plays;
        self.birth.iter_mut().chain(&mut self.update).for_each(|stage| stage.share(plays));
    }

    /// Reads the pieces that use any of the `changed` parameters again.
    pub fn assign(&mut self, changed: u64, values: &Reading<'_>) -> Result<(), Error> {
        self.stages_using(changed).try_for_each(|(stage, origin)| stage.assign(0, values, origin))
    }

    /// Like [`assign`](Self::assign), for one play. `own` has a bit for each parameter that it has set itself.
    pub fn assign_play(&mut self, play: usize, changed: u64, own: u64, values: &Reading<'_>) -> Result<(), Error> {
        let plays = self.plays;
        self.stages_using(changed).try_for_each(|(stage, origin)| {
            let is_own = stage.source.parameters & own != 0;
            stage.set_own_copy(plays, play, is_own);
            if is_own { stage.assign(1 + play, values, origin) } else { Ok(()) }
        })
    }

    /// Each comes with the shift of its origin. Birth works in the emitter's space, so it has none.
    fn stages_using(&mut self, parameters: u64) -> impl Iterator<Item = (&mut Stage, Vec3)> {
        let origin = self.origin;
        let birth = self.birth.iter_mut().map(|stage| (stage, Vec3::ZERO));
        let update = self.update.iter_mut().map(move |stage| (stage, origin));
        birth.chain(update).filter(move |(stage, _)| stage.source.parameters & parameters != 0)
    }
}

impl ErasedPolicies for FilePolicies {
    /// Each piece is checked whenever it is read.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        visitor(self);
    }

    fn visit_pieces(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        self.birth.iter_mut().chain(&mut self.update).for_each(|stage| stage.visit(visitor));
    }

    fn replace(&mut self, other: Box<dyn Any>) {
        *self = *other.downcast().expect("the caller has compared the types");
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.origin += origin;
        self.update.iter_mut().for_each(|stage| stage.shift_origin(origin));
    }

    fn has_death_policy(&self) -> bool {
        self.rebirth
    }

    fn revives(&self) -> bool {
        self.rebirth
    }

    fn can_revive(&mut self) -> bool {
        self.rebirth
    }
}

impl CpuPolicies<Dynamic> for FilePolicies {
    fn birth(&self, isa: Isa, tile: &mut Tile<'_, Dynamic>) {
        self.birth.iter().for_each(|stage| stage.run(isa, tile));
    }

    fn update(&self, isa: Isa, tile: &mut Tile<'_, Dynamic>, bounds: &mut LaneBounds) {
        self.update_loops.run(&self.update, isa, tile, bounds);
    }

    fn death(&self, _: Isa, tile: &mut Tile<'_, Dynamic>) {
        if self.rebirth {
            let map = tile.layout.0;
            Isa::run_baseline(&Rebirth, MappedTile(tile, map));
        }
    }

    fn clone_box(&self) -> Box<dyn CpuPolicies<Dynamic>> {
        Box::new(self.clone())
    }
}

#[cfg(feature = "gpu")]
mod gpu {
    use super::*;
    use crate::Batch;
    use crate::emit::plan::Plan;
    use crate::gpu::{StepOptions, StepTrace, Traceable, TraceablePolicy, Tracer};

    struct Stages<'a>(&'a [Stage]);

    impl TraceablePolicy<Dynamic> for Stages<'_> {
        fn trace(&self, p: &mut Batch<Dynamic, Tracer<'_>>) {
            self.0.iter().for_each(|stage| stage.trace(p));
        }
    }

    impl Traceable for FilePolicies {
        fn trace(&self, lanes: Tracer<'_>, plan: &Plan, options: StepOptions<'_>) -> u32 {
            let death: &dyn TraceablePolicy<Dynamic> = if self.rebirth { &Rebirth } else { &() };
            StepTrace { birth: &Stages(&self.birth), update: &Stages(&self.update), death, lanes, plan, options }
                .trace()
        }

        fn copy(&self) -> Box<dyn Traceable> {
            Box::new(self.clone())
        }
    }
}
