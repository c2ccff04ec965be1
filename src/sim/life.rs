//! Ageing, the end of life, and the timing of rebirth.

use crate::affect::kernel::Kernel;
use crate::lanes::{Float, Mask, Operand};
use crate::layout::slots::Slots;
use crate::layout::step_values::StartVel;
use crate::parts::{Life, Pos, PrevPos, Vel, WideLife};
use crate::{Batch, Lanes, Particle, inline_lanes};

/// Runs before the update policy. It adds `dt` to the age, and saves the position and the velocity.
pub(crate) struct Age;

#[inline_lanes]
impl<P: Particle, On> Kernel<P, On> for Age {
    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.dying = Mask::constant(p.lanes, false);
        p.changes_dying = true;
        if let Some(life) = p.try_get::<Life>() {
            p.parts.set_word::<Life>(0, (life.age + p.dt()).to_bits());
        }
        if let Some(velocity) = p.try_get::<Vel>() {
            // A plain copy is compiled to slow moves through the stack, and this product is not: see `benches/file.rs`.
            p.set_step_value::<StartVel>(velocity * 1.0);
        }
        if let Some(previous) = p.try_get::<PrevPos>() {
            p.try_set::<PrevPos>(p.state.prev_pos_is_set.widen(p.lanes).select(previous, p.get_or_default::<Pos>()));
        }
    }
}

/// Runs after the update policy. It kills the particles whose age has reached their lifetime, or is NaN.
#[inline_lanes]
pub(crate) fn expire<P: Particle, L: Lanes>(p: &mut Batch<P, L>) {
    if let Some(life) = p.try_get::<Life>() {
        p.kill(Mask(p.lanes, p.lanes.not_lt(life.age.1, life.lifetime.1)));
    }
}

/// The seconds from the end of a life to the end of a step of `dt` seconds.
///
/// It is 0 if the lifetime was not reached in this step.
#[inline_lanes]
pub(crate) fn time_since_death<L: Lanes>(life: WideLife<L>, dt: Float<L>) -> Float<L> {
    let excess = life.age - life.lifetime;
    let zero = excess.literal(0.0);
    (excess.ge(zero) & excess.le(dt)).select(excess, zero)
}

/// The seconds from a particle's rebirth to the end of the step.
///
/// Whole lifetimes are left out, so that the ages stay spread after a very long step.
#[inline_lanes]
pub(crate) fn time_since_rebirth<L: Lanes>(life: WideLife<L>, dt: Float<L>) -> Float<L> {
    let since_death = time_since_death(life, dt);
    since_death.remainder(life.lifetime).max(since_death.literal(0.0))
}
