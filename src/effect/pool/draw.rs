//! Giving a pool to the renderer.

use super::pool::EffectPool;
use crate::parts::Pos;
use crate::render::{Draw, Material};
use crate::{Backend, Has, SystemKey};

impl EffectPool {
    /// The draws of all its plays, to give to a renderer. There are as many as the effect has.
    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        self.shared.draws()
    }

    /// The first material of a system, or `None` if it has none.
    pub fn material_mut<P: Has<Pos>>(&mut self, key: SystemKey<P, impl Backend>) -> Option<&mut Material<P>> {
        self.shared.material_mut(key)
    }
}
