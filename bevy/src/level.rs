//! What all the effects of a level share.

use bevy::prelude::*;
use motes::affect::Solids;
use motes::scaling::{Scaler, Summary};

/// The quality and the budget of every effect that has a scaling. The plugin gives it the active cameras in each frame.
///
/// While there is no such camera, nothing is decided.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct ParticleScaler {
    #[deref]
    pub(crate) scaler: Scaler,
    pub(crate) summary: Summary,
}

impl ParticleScaler {
    /// What was decided in the last frame.
    pub fn summary(&self) -> Summary {
        self.summary
    }
}

/// The solids for every `collide_world` in a file, and every `Collide<Solids>` in a composed effect.
///
/// Insert it, and change it whenever the solids move. Without it, each effect keeps the solids that it has.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct ParticleWorld(pub Solids);
