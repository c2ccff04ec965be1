//! The first and the last loop of an update that is put together at run time, with some affectors fused into each.
//!
//! They are compiled only for the fastest instruction set, and each returns whether it ran.

use super::bounds::LaneBounds;
use super::policies::finish_update;
use super::tile::{Tile, has_fast_loop};
use super::unfused::{MappedTile, has_usual_parts};
use crate::affect::kernel::Kernel;
use crate::cpu::bits::next_set;
use crate::lanes::Mask;
use crate::lanes::isa::{Isa, Job};
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::Dynamic;
use crate::layout::column_map::ColumnMap;
use crate::parts::{Scale, Vel};
use crate::{Affector, Batch, Cpu, Lanes, Part, inline_lanes};

/// Ages the particles, and then applies `first`.
pub(crate) fn try_start_update<A: Affector<Dynamic>>(
    isa: Isa,
    tile: &mut Tile<'_, Dynamic>,
    saves_velocity: bool,
    first: A,
) -> bool {
    let map = tile.layout.0;
    isa.run_if_fastest(&(first, saves_velocity), StartJob(MappedTile(tile, map))).unwrap_or(false)
}

struct StartJob<'a, 't>(MappedTile<'a, 't>);

#[inline_lanes]
impl<A: Affector<Dynamic>> Job<(A, bool)> for StartJob<'_, '_> {
    type Output = bool;

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, (first, saves_velocity): &(A, bool)) -> bool {
        if !has_usual_parts(self.0.1) || !self.0.1.has(Vel::KEY) {
            return false;
        }
        if const { has_fast_loop::<Dynamic, A, S>() } && self.0.0.allows_fast_path(first) {
            self.0.start_loop(lanes, first, *saves_velocity, true);
        } else {
            self.0.start_loop(lanes, first, *saves_velocity, false);
        }
        true
    }
}

/// Applies `last`, which must not set `Scale`, and then finds the dead and measures the bounds.
pub(crate) fn try_end_update<A: Affector<Dynamic>>(
    isa: Isa,
    tile: &mut Tile<'_, Dynamic>,
    bounds: &mut LaneBounds,
    last: &A,
) -> bool {
    let map = tile.layout.0;
    isa.run_if_fastest(last, EndJob(&mut (tile, bounds), map)).unwrap_or(false)
}

/// It is two pointers, as the jobs of `unfused.rs` are.
struct EndJob<'a, 'b, 't>(&'a mut (&'b mut Tile<'t, Dynamic>, &'b mut LaneBounds), &'static ColumnMap);

#[inline_lanes]
impl<A: Affector<Dynamic>> Job<A> for EndJob<'_, '_, '_> {
    type Output = bool;

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, last: &A) -> bool {
        let Self((tile, bounds), map) = self;
        if !has_usual_parts(map) {
            return false;
        }
        let was_scaled = tile.may_have_set::<Scale>();
        let is_usual = !was_scaled && tile.allows_fast_path(last) && next_set(tile.dying, 0).is_none();
        let mut tile = MappedTile(tile, map);
        // The usual case has a loop without those tests, whose values fit in the registers.
        if const { !cfg!(debug_assertions) } && is_usual {
            let mut tile_loop = tile.tile_loop(lanes, true);
            let kernel = last.fuse_after(NoneDying, &mut tile_loop);
            finish_update(tile_loop, kernel, bounds, false, true);
        } else {
            let mut tile_loop = tile.tile_loop(lanes, false);
            let kernel = last.fuse_after((), &mut tile_loop);
            finish_update(tile_loop, kernel, bounds, was_scaled, false);
        }
        true
    }
}

/// Tells the optimiser that no particle of the tile has been killed yet.
struct NoneDying;

#[inline_lanes]
impl Kernel<Dynamic, Cpu> for NoneDying {
    fn run<L: Lanes<On = Cpu>>(&self, p: &mut Batch<Dynamic, L>) {
        p.dying = Mask::constant(p.lanes, false);
    }
}
