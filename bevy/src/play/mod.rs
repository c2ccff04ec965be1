//! Playing the effects of entities, in the main world.

mod composed;
mod controls;
mod level;
mod player;
mod pool;
mod pooled;
mod pools;
mod state;

pub(crate) use composed::ComposedState;
pub(crate) use pooled::PlayState;
pub(crate) use pools::Pools;
pub(crate) use state::Followed;

use crate::{MotesSystems, ParticleScaler, ParticleWorld};
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    let give_world = level::give_world.run_if(resource_exists::<ParticleWorld>);
    let follow =
        (pooled::reload, pooled::start, give_world, pooled::follow, composed::follow, state::remove_teleports).chain();
    app.init_resource::<Pools>()
        .init_resource::<ParticleScaler>()
        .add_observer(pooled::stop)
        .add_observer(composed::stop)
        .add_systems(PostUpdate, follow.in_set(MotesSystems::Follow))
        .add_systems(PostUpdate, (level::scale, pooled::step, composed::step).chain().in_set(MotesSystems::Step));
}
