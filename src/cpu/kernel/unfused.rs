//! The loops of a policy that is put together at run time, over a dynamic layout: one for each affector.
//! `fused.rs` has those that hold several.
//!
//! Each job is two pointers, so they become arguments of the function that holds its loop.
//! The optimiser then knows that the column map does not change, and looks each part up only once.

use super::bounds::LaneBounds;
use super::policies::{finish_update, loop_with_flags};
use super::tile::{Tile, TileLoop, has_fast_loop};
use crate::affect::Switch;
use crate::affect::affector::Runner;
use crate::affect::kernel::Kernel;
use crate::lanes::isa::{Isa, Job};
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::column_map::ColumnMap;
use crate::layout::slots::Slots;
use crate::layout::step_values::StartVel;
use crate::layout::{Dynamic, Layout};
use crate::parts::{Life, Owner, Pos, PrevPos, Scale, Size, Vel};
use crate::sim::life::Age;
use crate::{Affector, Part, inline_lanes};

/// A tile, and the map by which a loop finds its parts.
pub(crate) struct MappedTile<'a, 't>(pub &'a mut Tile<'t, Dynamic>, pub &'static ColumnMap);

#[inline_lanes]
impl MappedTile<'_, '_> {
    pub(super) fn tile_loop<'a, S: Simd>(
        &'a mut self,
        lanes: SimdLanes<'a, S>,
        fast_path: bool,
    ) -> TileLoop<'a, Dynamic, S> {
        loop_with_flags(lanes, Tile { layout: Layout(self.1), ..self.0.reborrow() }, false, fast_path)
    }

    fn run_loop<S: Simd>(mut self, lanes: SimdLanes<'_, S>, affector: &impl Affector<Dynamic>, fast_path: bool) {
        let mut tile_loop = self.tile_loop(lanes, fast_path);
        let kernel = affector.fuse_after((), &mut tile_loop);
        tile_loop.run_kernel(kernel);
        self.0.state.stream = tile_loop.tile.state.stream;
    }

    /// Ages the particles, and then applies `first`, which must draw no random numbers.
    pub(super) fn start_loop<S: Simd>(
        mut self,
        lanes: SimdLanes<'_, S>,
        first: &impl Affector<Dynamic>,
        saves_velocity: bool,
        fast_path: bool,
    ) {
        self.tile_loop(lanes, fast_path).each_batch(|batch, _| {
            Age.run(batch);
            if !saves_velocity {
                batch.step_values.held.discard::<StartVel>();
            }
            first.apply(batch);
        });
    }
}

/// Runs one affector.
#[inline_lanes]
impl<A: Affector<Dynamic>> Job<A> for MappedTile<'_, '_> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, affector: &A) {
        if const { has_fast_loop::<Dynamic, A, S>() } && self.0.allows_fast_path(affector) {
            return self.run_loop(lanes, affector, true);
        }
        self.run_loop(lanes, affector, false);
    }
}

/// Runs the first of `copies`, or the one that `copy_of_owner` gives for each particle.
///
/// To halve the build, only the loop for one copy uses AVX2, and only the loop for many runs without it.
pub(crate) fn run_copies<A: Affector<Dynamic>>(
    isa: Isa,
    tile: MappedTile<'_, '_>,
    copies: &[Switch<A>],
    copy_of_owner: Option<&[u32]>,
) {
    let left = match (copy_of_owner, &copies[0]) {
        (Some(_), _) => Some(tile),
        (None, Switch { on: true, affector }) => isa.run_if_fastest(affector, tile).err(),
        (None, Switch { on: false, .. }) => None,
    };
    if let Some(tile) = left {
        Isa::run_baseline(&ByOwner { copies, copy_of_owner: copy_of_owner.unwrap_or_default() }, ByOwnerJob(tile));
    }
}

/// Copies of an affector with different parameters, and the index of the copy for each `Owner`.
struct ByOwner<'a, A> {
    copies: &'a [Switch<A>],
    copy_of_owner: &'a [u32],
}

/// Runs the copies of a [`ByOwner`]. A batch is run once for each copy that its particles use.
struct ByOwnerJob<'a, 't>(MappedTile<'a, 't>);

#[inline_lanes]
impl<A: Affector<Dynamic>> Job<ByOwner<'_, A>> for ByOwnerJob<'_, '_> {
    type Output = ();

    fn run<S: Simd>(mut self, lanes: SimdLanes<'_, S>, ByOwner { copies, copy_of_owner }: &ByOwner<'_, A>) {
        let mut tile_loop = self.0.tile_loop(lanes, false);
        tile_loop.each_batch(|batch, _| {
            let lanes = batch.lanes;
            // A layout with no `Owner` has no table either, so any column will do.
            let owners = lanes.words(batch.get::<Owner>());
            let mut indices = [0; WIDTH];
            for lane in 0..WIDTH {
                indices[lane] = copy_of_owner.get(owners[lane] as usize).copied().unwrap_or(0);
            }
            let stream = batch.state.stream;
            let mut waiting = u8::MAX >> (WIDTH - batch.context.occupied.clamp(1, WIDTH));
            while waiting != 0 {
                let index = indices[waiting.trailing_zeros() as usize % WIDTH];
                let mask = lanes.load(indices).eq(index);
                waiting &= !lanes.pack_mask(mask) as u8;
                if let Switch { on: true, affector } = &copies[index as usize] {
                    batch.state.stream = stream;
                    batch.when(mask, |batch| affector.apply(batch));
                }
            }
        });
        self.0.0.state.stream = tile_loop.tile.state.stream;
    }
}

/// Whether a layout has what every file gives it. A loop behind this test does not repeat it for each batch.
#[inline(always)]
pub(super) fn has_usual_parts(map: &ColumnMap) -> bool {
    map.has(Pos::KEY) && map.has(Life::KEY) && map.has(Size::KEY)
}

/// The first loop of an update. Only a collider needs the velocity to be saved.
pub(crate) fn start_update(isa: Isa, tile: &mut Tile<'_, Dynamic>, saves_velocity: bool) {
    let map = tile.layout.0;
    isa.run(&saves_velocity, StartJob(MappedTile(tile, map)));
}

struct StartJob<'a, 't>(MappedTile<'a, 't>);

#[inline_lanes]
impl Job<bool> for StartJob<'_, '_> {
    type Output = ();

    /// Each branch is a copy of the loop, without the tests that it has already made. See `benches/file.rs`.
    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, &saves_velocity: &bool) {
        let map = self.0.1;
        match has_usual_parts(map) && !map.has(PrevPos::KEY) {
            true if !saves_velocity => self.0.start_loop(lanes, &(), false, false),
            true if map.has(Vel::KEY) => self.0.start_loop(lanes, &(), true, false),
            _ => self.0.start_loop(lanes, &(), true, false),
        }
    }
}

/// The last loop of an update.
pub(crate) fn end_update(isa: Isa, tile: &mut Tile<'_, Dynamic>, bounds: &mut LaneBounds) {
    let map = tile.layout.0;
    *bounds = isa.run(bounds, EndJob(MappedTile(tile, map)));
}

struct EndJob<'a, 't>(MappedTile<'a, 't>);

#[inline_lanes]
impl Job<LaneBounds> for EndJob<'_, '_> {
    type Output = LaneBounds;

    fn run<S: Simd>(mut self, lanes: SimdLanes<'_, S>, bounds: &LaneBounds) -> LaneBounds {
        let mut bounds = *bounds;
        let was_scaled = self.0.0.may_have_set::<Scale>();
        if has_usual_parts(self.0.1) && self.0.0.allows_fast_path(&()) {
            finish_update(self.0.tile_loop(lanes, true), (), &mut bounds, was_scaled, true);
        } else {
            finish_update(self.0.tile_loop(lanes, false), (), &mut bounds, was_scaled, false);
        }
        bounds
    }
}
