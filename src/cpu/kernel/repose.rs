//! Taking one particle from one pose to another, with the lane code that moves the particles of a local emitter.

use crate::emit::pose_delta::{PackedDelta, follow_emitter};
use crate::lanes::context::Context;
use crate::lanes::isa::{Isa, Job};
use crate::lanes::simd::{Simd, SimdLanes};
use crate::lanes::{Float3, Uint};
use crate::layout::batch::PolicyState;
use crate::layout::particle::{read, write};
use crate::layout::slots::Slots;
use crate::layout::table::MAX_COLUMNS;
use crate::{Batch, Particle, inline_lanes};
use glam::Vec3;
use std::marker::PhantomData;

/// Applies `delta` to the words of a `P`, and to a normal that belongs to it. Returns that normal.
pub(crate) fn repose_row<P: Particle>(row: &mut [u32], normal: Vec3, delta: &PackedDelta) -> Vec3 {
    Isa::run_baseline(delta, ReposeJob::<P> { row, normal, layout: PhantomData })
}

/// Like [`repose_row`], for a whole particle.
pub(crate) fn repose<P: Particle>(particle: &P, normal: Vec3, delta: &PackedDelta) -> (P, Vec3) {
    let mut row = [0; MAX_COLUMNS];
    write::<P>(particle, |column, word| row[column] = word);
    let normal = repose_row::<P>(&mut row, normal, delta);
    (read(|column| row[column]), normal)
}

struct ReposeJob<'a, P> {
    row: &'a mut [u32],
    normal: Vec3,
    layout: PhantomData<P>,
}

#[inline_lanes]
impl<P: Particle> Job<PackedDelta> for ReposeJob<'_, P> {
    type Output = Vec3;

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, delta: &PackedDelta) -> Vec3 {
        let part = |column: usize| Uint::constant(lanes, self.row[column]);
        let no_value = |_| Uint::constant(lanes, 0);
        let mut batch = Batch::<P, _>::load(lanes, part, no_value, PolicyState::default(), Context::default());
        batch.set_normal(self.normal);
        follow_emitter(&mut batch, |word| Uint::constant(lanes, delta[word]));
        batch.parts.store(0, &mut |column, value| self.row[column] = lanes.words(value)[0]);
        let Float3 { x, y, z } = batch.normal();
        Vec3::from([x, y, z].map(|component| f32::from_bits(lanes.words(component.to_bits())[0])))
    }
}
