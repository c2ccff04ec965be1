//! The last stage of birth: moving newborns from the emitter's space into the world.

use super::birth_run::BirthRun;
use super::transform::field;
use crate::lanes::{Float, Float3, Float4, FloatQuat, Uint};
use crate::layout::Interpolate;
use crate::layout::slots::Slots;
use crate::layout::step_values::{Dt, Inheritance};
use crate::parts::{Anchor, Color, Color8, Life, Owner, Pos, PrevPos, Vel};
use crate::{Batch, Lanes, Particle, inline_lanes};

/// Places newborns in the world. It also sets their `dt` to the time from their birth to the end of the step.
///
/// `run` gives the words of each particle's [`BirthRun`].
/// `index` is each particle's index among the births of the step.
/// `only_translates` may be set if [`BirthRun::only_translates`] is true for every lane.
#[inline_lanes]
pub(crate) fn place<P: Particle, L: Lanes>(
    p: &mut Batch<P, L>,
    run: impl Fn(usize) -> Uint<L>,
    index: Uint<L>,
    only_translates: bool,
) {
    let first: Uint<L> = field!(run, BirthRun, first);
    let count: Uint<L> = field!(run, BirthRun, count);
    let later_births = (first + count - index - index.literal(1)).to_float();
    let newest_lived: Float<L> = field!(run, BirthRun, lived);
    let interval: Float<L> = field!(run, BirthRun, interval);
    let lived = newest_lived + interval * later_births;
    p.set_step_value::<Dt>(lived);

    let position: Float3<L> = field!(run, BirthRun, position);
    let backward_velocity: Float3<L> = field!(run, BirthRun, backward_velocity);
    let origin = position + backward_velocity * lived;
    let velocity: Float3<L> = field!(run, BirthRun, velocity);
    if !only_translates {
        rotate_scale_and_tint(p, &run, lived);
    }
    p.change::<Pos>(|pos| origin + pos);
    p.try_set::<Vel>(p.get_or_default::<Vel>() + velocity * p.step_value::<Inheritance>());

    if let Some(life) = p.try_get::<Life>() {
        let min_lifetime: Float<L> = field!(run, BirthRun, min_lifetime);
        p.parts.set_word::<Life>(1, life.lifetime.max(min_lifetime).to_bits());
    }
    let owner: Uint<L> = field!(run, BirthRun, owner);
    p.try_set::<Owner>(owner);
    p.try_set::<Anchor>(origin);
    p.try_set::<PrevPos>(p.get_or_default::<Pos>());
    // Each `Start<T>` takes the value that `T` has now.
    let born = p.parts;
    p.parts.record(&born);
}

#[inline_lanes]
fn rotate_scale_and_tint<P: Particle, L: Lanes>(p: &mut Batch<P, L>, run: &impl Fn(usize) -> Uint<L>, lived: Float<L>) {
    let end_rotation: Float4<L> = field!(run, BirthRun, rotation);
    let backward_turn: Float4<L> = field!(run, BirthRun, backward_turn);
    let rotation = FloatQuat(end_rotation + backward_turn * lived).normalize();
    let scale: Float3<L> = field!(run, BirthRun, scale);
    let vector = |vector: Float3<L>| rotation * (vector * scale);
    let Float3 { x, y, z } = scale.abs();
    let median_scale = x.min(y).max(x.max(y).min(z));
    p.transform(vector, rotation, median_scale);
    p.change::<Pos>(vector);
    p.set_normal(rotation * p.normal());
    p.change::<Color>(|color| glam::Vec4::scale::<L>(color, field!(run, BirthRun, tint.linear)));
    p.change::<Color8>(|color| Color8::scale(color, field!(run, BirthRun, tint.packed)));
}
