//! What effects tell the game. Each event is both a message and an event for observers.

use crate::DespawnWhenFinished;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use motes::EventSummary;
use motes::affect::EventKind;

/// Asks for a [`ParticleEvent`] for each collision, death or other event of the entity's particles.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct ListenFor {
    /// The kinds that are reported.
    pub kinds: Vec<EventKind>,
    /// The most events of one system in a frame. The entities of a pool share the sum of their limits.
    pub limit: usize,
}

impl ListenFor {
    /// These kinds, with a limit of 256.
    pub fn new(kinds: impl IntoIterator<Item = EventKind>) -> Self {
        Self { kinds: kinds.into_iter().collect(), limit: 256 }
    }
}

/// Something happened to a particle of an entity that has [`ListenFor`]. From the GPU it comes a few frames late.
#[derive(EntityEvent, Message, Clone, Copy, Debug, Deref)]
pub struct ParticleEvent {
    /// The entity that has the effect.
    pub entity: Entity,
    /// What happened, and where.
    #[deref]
    pub summary: EventSummary,
}

/// An entity's effect has stopped emitting, and its last particle has died.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
pub struct EffectFinished {
    /// The entity that has the effect.
    pub entity: Entity,
}

#[derive(SystemParam)]
pub(crate) struct Reporter<'w, 's> {
    commands: Commands<'w, 's>,
    particle_events: MessageWriter<'w, ParticleEvent>,
    finished: MessageWriter<'w, EffectFinished>,
    despawns: Query<'w, 's, (), With<DespawnWhenFinished>>,
}

impl Reporter<'_, '_> {
    /// A system also has the events that its links need, so the kinds are checked here.
    pub fn report(&mut self, entity: Entity, summary: EventSummary, wanted: &ListenFor) {
        if wanted.kinds.contains(&summary.kind) {
            self.particle_events.write(ParticleEvent { entity, summary });
            self.commands.trigger(ParticleEvent { entity, summary });
        }
    }

    pub fn finish(&mut self, entity: Entity) {
        self.finished.write(EffectFinished { entity });
        self.commands.trigger(EffectFinished { entity });
        if self.despawns.contains(entity) {
            self.commands.entity(entity).try_despawn();
        }
    }
}
