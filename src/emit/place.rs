//! The end of birth: from the emitter's space to the world.

use super::run::Run;
use super::transform::field;
use crate::lanes::{Float, Float3, Float4, FloatQuat, Uint};
use crate::layout::Interpolate;
use crate::layout::batch::{Dt, Inheritance};
use crate::layout::slots::Slots;
use crate::parts::{Anchor, Color, Color8, Life, Owner, Pos, PrevPos, Vel};
use crate::{Batch, Lanes, Particle, inline_lanes};

/// Places newborns, and sets the time that each has left in this step.
///
/// `run` gives the words of each particle's [`Run`], and `index` is its place among the births of the step.
/// `only_moves` may be set if [`Run::only_moves`] holds for every lane.
#[inline_lanes]
pub(crate) fn place<P: Particle, L: Lanes>(
    p: &mut Batch<P, L>,
    run: impl Fn(usize) -> Uint<L>,
    index: Uint<L>,
    only_moves: bool,
) {
    let (first, count): (Uint<L>, Uint<L>) = (field!(run, Run, first), field!(run, Run, count));
    let newer = (first + count - index - index.literal(1)).to_float();
    let (lived, interval): (Float<L>, Float<L>) = (field!(run, Run, lived), field!(run, Run, interval));
    let lived = lived + interval * newer;
    p.set_side::<Dt>(lived);

    let (position, sweep): (Float3<L>, Float3<L>) = (field!(run, Run, position), field!(run, Run, sweep));
    let (origin, velocity): (_, Float3<L>) = (position + sweep * lived, field!(run, Run, velocity));
    if !only_moves {
        turn_scale_and_tint(p, &run, lived);
    }
    p.change::<Pos>(|pos| origin + pos);
    p.try_set::<Vel>(p.get_or_default::<Vel>() + velocity * p.side::<Inheritance>());

    if let Some(life) = p.try_get::<Life>() {
        let least: Float<L> = field!(run, Run, least_life);
        p.parts.set_word::<Life>(1, life.lifetime.max(least).to_bits());
    }
    let owner: Uint<L> = field!(run, Run, owner);
    p.try_set::<Owner>(owner);
    p.try_set::<Anchor>(origin);
    p.try_set::<PrevPos>(p.get_or_default::<Pos>());
    let born = p.parts;
    p.parts.record(&born);
}

#[inline_lanes]
fn turn_scale_and_tint<P: Particle, L: Lanes>(p: &mut Batch<P, L>, run: &impl Fn(usize) -> Uint<L>, lived: Float<L>) {
    let (rotation, turn): (Float4<L>, Float4<L>) = (field!(run, Run, rotation), field!(run, Run, turn));
    let (rotation, scale): (_, Float3<L>) = (FloatQuat(rotation + turn * lived).normalize(), field!(run, Run, scale));
    let vector = |vector: Float3<L>| rotation * (vector * scale);
    let Float3 { x, y, z } = scale.abs();
    p.transform(vector, rotation, x.min(y).max(x.max(y).min(z)));
    p.change::<Pos>(vector);
    p.set_normal(rotation * p.normal());
    p.change::<Color>(|color| glam::Vec4::scale::<L>(color, field!(run, Run, tint.linear)));
    p.change::<Color8>(|color| Color8::scale(color, field!(run, Run, tint.packed)));
}
