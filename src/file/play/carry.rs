//! Carrying the living particles of an effect over to a new version of its file.

use crate::file::build::spec::{EffectSpec, SystemSpec};
use crate::file::format::emitter::Emitter;
use crate::layout::Dynamic;
use crate::layout::table::Entry;
use crate::{Effect, SystemKey};

/// Whether the two have the same systems and times, and the old particles have every part that the new ones need.
pub(super) fn can_carry(old: &EffectSpec, new: &EffectSpec) -> bool {
    let fits = |(old, new): (&SystemSpec, &SystemSpec)| {
        let is_old = |part: &Entry| old.parts.0.iter().any(|it| it.key == part.key);
        new.parts.0.iter().all(is_old)
            && new.described.capacity >= old.described.capacity
            && new.described.emitters.iter().map(times).eq(old.described.emitters.iter().map(times))
    };
    old.names == new.names && old.order == new.order && old.systems.iter().zip(&new.systems).all(fits)
}

/// What decides when an emitter starts and ends. One that has ended would not start again by itself.
fn times(emitter: &Emitter) -> impl PartialEq {
    let Emitter { delay, duration, loops, endless, rate, per_distance, .. } = *emitter;
    let pulses = Vec::from_iter(emitter.pulses.iter().map(|pulse| pulse.time));
    let last_key = emitter.rate_curve.as_ref().and_then(|keys| keys.last()).map(|&[time, rate]| (time, rate == 0.0));
    (delay, duration, loops, endless, rate.is_some(), per_distance.is_some(), pulses, last_key)
}

pub(super) fn carry_particles(old: &Effect, new: &mut Effect, keys: &[SystemKey<Dynamic>]) {
    keys.iter().for_each(|&key| new[key].sim.pool.adopt(&old[key].sim.pool));
}
