//! Running a step's loops on rows of one layout's type.
//!
//! The order of a step is not generic, so users do not compile it for each layout: see `scripts/race-release build`.

use super::death::GroupColumns;
use super::update::{Loop, Loops, Step};
use crate::Particle;
use crate::cpu::kernel::bounds::measure;
use crate::cpu::kernel::placement::{FollowEmitterJob, PlaceJob};
use crate::cpu::kernel::policies::CpuPolicies;
use crate::cpu::kernel::step_columns::StepColumns;
use crate::cpu::kernel::tile::Tile;
use crate::cpu::row_range::RowRange;
use crate::lanes::isa::Isa;
use crate::layout::Layout;
use crate::layout::batch::PolicyState;
use crate::layout::columns::{Columns, Rows};
use crate::layout::particle::may_have;
use crate::parts::Owner;
use crate::sim::bounds::CentreBounds;
use crate::sim::clock::Lag;

impl<P: Particle> Loops for (Layout<P>, &dyn CpuPolicies<P>) {
    fn run(
        &self,
        step: &Step<'_>,
        mut kind: Loop<'_>,
        rows: &mut RowRange<'_>,
        step_columns: &mut StepColumns,
        state: PolicyState,
        first_key: u32,
    ) -> usize {
        let (layout, policies) = *self;
        let Step { isa, plan, rays, dirty, prefetches, .. } = *step;
        let RowRange { rows, dead: dying, count, .. } = rows.reborrow();
        let tile = &mut Tile { layout, rows, count, dying, step_columns, state, first_key, rays, dirty, prefetches };
        match kind {
            Loop::Birth => policies.birth(isa, tile),
            Loop::Place { ref mut runs, first_birth } => isa.run(&first_birth, PlaceJob { tile, runs }),
            Loop::FollowEmitters if const { may_have::<P, Owner>() } => {
                Isa::run_baseline(&&plan.pose_deltas[..], FollowEmitterJob(tile));
            }
            Loop::FollowEmitters => {}
            Loop::Update(bounds) => policies.update(isa, tile, bounds),
            Loop::Death => policies.death(isa, tile),
        }
        tile.count
    }
}

impl<P: Particle> GroupColumns for Columns<P> {
    fn rows(&mut self) -> Rows<'_> {
        Columns::rows(self)
    }

    fn extent(&self, len: usize) -> CentreBounds {
        measure(self, len, Lag::NONE)
    }
}
