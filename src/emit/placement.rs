//! The last stage of birth: moving newborns from the emitter's space into the world.

use super::birth_run::{BirthRun, Detail, Turn};
use super::transform::{Transform, field};
use crate::lanes::{Float, Float3, Float4, FloatQuat, Uint};
use crate::layout::particle::may_have;
use crate::layout::slots::Slots;
use crate::layout::step_values::{Dt, Inheritance};
use crate::layout::{Interpolate, WideOf};
use crate::parts::{Anchor, Color, Color8, End, Life, Owner, Pos, PrevPos, Start, Travel, Vel};
use crate::{Batch, Lanes, Part, Particle, inline_lanes};
use std::mem::offset_of;

/// Places newborns in the world. It also sets their `dt` to the time from their birth to the end of the step.
///
/// `run` gives the words of each particle's [`BirthRun`].
/// `index` is each particle's index among the births of the step.
/// `detail` is at least the [`BirthRun::detail`] of every lane.
#[inline_lanes]
pub(crate) fn place<P: Particle, L: Lanes>(
    p: &mut Batch<P, L>,
    run: impl Fn(usize) -> Uint<L>,
    index: Uint<L>,
    detail: Detail,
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
    let mut origin = position + backward_velocity * lived;
    let mut velocity: Float3<L> = field!(run, BirthRun, velocity);
    if detail >= Detail::Tint {
        let acceleration: Float3<L> = field!(run, BirthRun, acceleration);
        origin += acceleration * (lived * lived * lived.literal(0.5));
        velocity -= acceleration * lived;
        tint::<Color, P, L>(p, field!(run, BirthRun, tint.linear));
        tint::<Color8, P, L>(p, field!(run, BirthRun, tint.packed));
    }
    if detail >= Detail::Inner {
        let mut transform = turn_at(|word| run(offset_of!(BirthRun, inner) / 4 + word), lived);
        if detail >= Detail::Outer {
            transform = turn_at(|word| run(offset_of!(BirthRun, outer) / 4 + word), lived).after(&transform);
        }
        p.transform(&transform);
        p.parts.map_points(&|point| transform.vector(point));
        p.set_normal(transform.normal(p.normal()));
    }
    p.parts.map_points(&|point| origin + point);
    p.try_set::<Vel>(p.get_or_default::<Vel>() + velocity * p.step_value::<Inheritance>());

    let min_lifetime_or_travel: Float<L> = field!(run, BirthRun, min_lifetime_or_travel);
    let zero = lived.literal(0.0);
    if let Some(life) = p.try_get::<Life>() {
        p.parts.set_word::<Life>(1, life.lifetime.max(min_lifetime_or_travel.max(zero)).to_bits());
    }
    if const { may_have::<P, Travel>() }
        && let Some(travel) = p.try_get::<Travel>()
    {
        p.try_set::<Travel>(travel - min_lifetime_or_travel.min(zero) - origin.distance(position));
    }
    let owner: Uint<L> = field!(run, BirthRun, owner);
    p.try_set::<Owner>(owner);
    p.try_set::<Anchor>(origin);
    p.try_set::<PrevPos>(p.get_or_default::<Pos>());
    // Each `Start<T>` takes the value that `T` has now.
    let born = p.parts;
    p.parts.record(&born);
}

/// The [`Turn`] with these words, as it was `lived` seconds before the end of the step.
#[inline_lanes]
fn turn_at<L: Lanes>(word: impl Fn(usize) -> Uint<L>, lived: Float<L>) -> Transform<L> {
    let end_rotation: Float4<L> = field!(word, Turn, rotation);
    let backward_turn: Float4<L> = field!(word, Turn, backward_turn);
    turn_and_scale(end_rotation + backward_turn * lived, field!(word, Turn, scale))
}

#[inline_lanes]
fn turn_and_scale<L: Lanes>(rotation: Float4<L>, scale: Float3<L>) -> Transform<L> {
    scale.x.0.out_of_line(|| Transform::new(FloatQuat(rotation).normalize(), scale))
}

/// Multiplies the colour part `T` and its start and end values, where the layout has them.
#[inline_lanes]
fn tint<T: Part<Value: Interpolate>, P: Particle, L: Lanes>(p: &mut Batch<P, L>, tint: WideOf<T, L>) {
    if const { may_have::<P, T>() } {
        p.try_set::<T>(T::Value::scale(p.get_or_default::<T>(), tint));
    }
    if const { may_have::<P, Start<T>>() } {
        p.try_set::<Start<T>>(T::Value::scale(p.get_or_default::<Start<T>>(), tint));
    }
    if const { may_have::<P, End<T>>() } {
        p.try_set::<End<T>>(T::Value::scale(p.get_or_default::<End<T>>(), tint));
    }
}
