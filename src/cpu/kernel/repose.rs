//! Taking one particle from one pose to another, with the lane code that moves the particles of a local emitter.

use super::single::{SingleMemory, single_batch};
use crate::emit::pose_delta::{PackedDelta, follow_emitter};
use crate::lanes::isa::{Isa, Job};
use crate::lanes::simd::{Simd, SimdLanes};
use crate::lanes::{Float3, Uint};
use crate::layout::Layout;
use crate::layout::slots::Slots;
use crate::layout::table::MAX_COLUMNS;
use crate::sim::space::OwnSpace;
use crate::{Event, Particle, inline_lanes};
use glam::Vec3;

/// Applies `delta` to the words of a `P`, and to a normal that belongs to it. Returns that normal.
pub(crate) fn repose_row<P: Particle>(layout: Layout<P>, row: &mut [u32], normal: Vec3, delta: &PackedDelta) -> Vec3 {
    Isa::run_baseline(delta, ReposeJob { row, normal, layout })
}

/// Like [`repose_row`], for a whole particle.
pub(crate) fn repose<P: Particle>(layout: Layout<P>, particle: &P, normal: Vec3, delta: &PackedDelta) -> (P, Vec3) {
    let mut row = [0; MAX_COLUMNS];
    layout.write(particle, |column, word| row[column] = word);
    let normal = repose_row(layout, &mut row, normal, delta);
    (layout.read(|column| row[column]), normal)
}

/// The function that takes an event from an own space into the world.
pub(crate) fn event_in_world<P: Particle>(layout: Layout<P>, space: OwnSpace) -> impl Fn(&Event<P>) -> Event<P> {
    let to_world = space.to_world();
    let packed = to_world.pack();
    move |event| {
        let (particle, normal) = repose(layout, &event.particle, event.normal, &packed);
        let impact = (to_world.matrix() * event.normal).dot(normal) * event.impact;
        Event { particle, normal, impact, ..*event }
    }
}

struct ReposeJob<'a, P: Particle> {
    row: &'a mut [u32],
    normal: Vec3,
    layout: Layout<P>,
}

#[inline_lanes]
impl<P: Particle> Job<PackedDelta> for ReposeJob<'_, P> {
    type Output = Vec3;

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, delta: &PackedDelta) -> Vec3 {
        let mut memory = SingleMemory::default();
        let mut batch = single_batch(lanes, self.layout, self.row, &mut memory);
        let lanes = batch.lanes;
        batch.set_normal(self.normal);
        follow_emitter(&mut batch, |word| Uint::constant(lanes, delta[word]));
        batch.parts.store(0, &mut |column, value| self.row[column] = lanes.words(value)[0]);
        let Float3 { x, y, z } = batch.normal();
        Vec3::from([x, y, z].map(|component| f32::from_bits(lanes.words(component.to_bits())[0])))
    }
}
