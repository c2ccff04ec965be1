//! What an entity's components say, and what its effect has been told so far.

use super::controls::Controls;
use crate::log::ErrorLog;
use crate::{EffectParameters, ListenFor, Playback, Teleport};
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use motes::emit::Pose;
use std::fmt;

static NO_PARAMETERS: EffectParameters = EffectParameters(Vec::new());

/// What an effect has been told so far.
#[derive(Default)]
pub(super) struct Applied {
    pub playback: Playback,
    pub parameters: EffectParameters,
    /// `None` until the first frame.
    pub transform: Option<GlobalTransform>,
}

/// The components that both kinds of effect follow.
#[derive(QueryData)]
pub(crate) struct Followed {
    pub entity: Entity,
    pub transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    playback: &'static Playback,
    layers: Option<&'static RenderLayers>,
    parameters: Option<&'static EffectParameters>,
    pub events: Option<Ref<'static, ListenFor>>,
    teleports: Has<Teleport>,
    is_disabled: Has<Disabled>,
}

impl FollowedItem<'_, '_> {
    pub fn pose(&self) -> Pose {
        self.transform.affine().into()
    }

    pub fn layers(&self) -> &RenderLayers {
        self.layers.unwrap_or_default()
    }

    pub fn parameters(&self) -> &EffectParameters {
        self.parameters.unwrap_or(&NO_PARAMETERS)
    }

    pub fn playback(&self) -> Playback {
        Playback { paused: self.playback.paused || self.is_disabled, ..*self.playback }
    }

    pub fn is_visible(&self) -> bool {
        self.visibility.get() && !self.is_disabled
    }

    pub fn name(&self) -> impl fmt::Display + use<> {
        let entity = self.entity;
        fmt::from_fn(move |f| write!(f, "The effect of {entity}"))
    }
}

impl Applied {
    /// Whether [`follow`](Self::follow) has nothing to do.
    pub fn is_current(&self, entity: &FollowedItem) -> bool {
        self.transform == Some(*entity.transform)
            && self.playback == entity.playback()
            && self.parameters == *entity.parameters()
    }

    /// Tells the effect what has changed. `default_of` gives the default of a parameter.
    pub fn follow(
        &mut self,
        entity: &FollowedItem,
        mut controls: Controls<'_>,
        default_of: impl Fn(&str) -> Option<motes::file::ParameterValue>,
        log: &mut ErrorLog,
    ) {
        let before = self.transform.replace(*entity.transform);
        if before != self.transform {
            log.ok(entity.name(), controls.set_pose(entity.pose(), before.is_none() || entity.teleports));
        }
        // They come before the playback, which can run a prewarm.
        let (old, new) = (&self.parameters, entity.parameters());
        if old != new {
            let changed = new.0.iter().filter(|(name, value)| old.get(name) != Some(*value));
            let removed = old.0.iter().filter(|(name, _)| new.get(name).is_none());
            let defaults = removed.filter_map(|(name, _)| Some((name, default_of(name)?)));
            for (name, value) in changed.map(|(name, value)| (name, *value)).chain(defaults) {
                log.ok(entity.name(), controls.set_parameter(name, value));
            }
            self.parameters.clone_from(new);
        }
        let old = std::mem::replace(&mut self.playback, entity.playback());
        log.ok(entity.name(), controls.change_playback(&old, &self.playback));
    }
}

pub(super) fn remove_teleports(mut commands: Commands, entities: Query<Entity, With<Teleport>>) {
    entities.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<Teleport>());
}
