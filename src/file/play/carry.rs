//! Carrying the living particles of an effect over to a new version of its file.

use crate::file::build::spec::{EffectSpec, SystemSpec};
use crate::layout::Dynamic;
use crate::layout::table::Entry;
use crate::{Effect, SystemKey};

/// Whether the two have the same systems, and the old particles have every part that the new ones need.
pub(super) fn can_carry(old: &EffectSpec, new: &EffectSpec) -> bool {
    let fits = |(old, new): (&SystemSpec, &SystemSpec)| {
        let is_old = |part: &Entry| old.parts.0.iter().any(|it| it.key == part.key);
        new.parts.0.iter().all(is_old) && new.described.capacity >= old.described.capacity
    };
    old.names == new.names && old.order == new.order && old.systems.iter().zip(&new.systems).all(fits)
}

pub(super) fn carry_particles(old: &Effect, new: &mut Effect, keys: &[SystemKey<Dynamic>]) {
    keys.iter().for_each(|&key| new[key].sim.pool.adopt(&old[key].sim.pool));
}
