//! Giving an effect its materials and trails, and giving it to the renderer.

use crate::parts::{Id, Pos};
use crate::render::{Draw, Material, Trails};
use crate::{Backend, Effect, Has, System, SystemKey};

impl Effect {
    /// Like [`add`](Self::add), and keeps a material for [`draws`](Self::draws) to draw the system with.
    pub fn add_drawn<P: Has<Pos>, On: Backend>(
        &mut self,
        system: System<P, On>,
        material: Material<P>,
    ) -> SystemKey<P, On> {
        let key = self.add(system);
        self.add_material(key, material);
        key
    }

    /// Gives a system trails, which the effect then records after each step.
    ///
    /// The effect also clears them and shifts them together with the particles.
    /// They are drawn just before their system. If the system has no material, they are drawn after all that the
    /// effect has so far.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// let mut comets = Effect::new();
    /// let heads = comets.add_drawn(System::<Parts![Pos, Id]>::builder(10).build()?, Material::additive());
    /// comets.add_trails(heads, Trails::new(0.5, Material::additive().size(0.1)));
    ///
    /// comets.burst_each(Burst::new(3))?;
    /// comets.step(0.01)?;
    /// assert_eq!(comets.draws().map(|draw| draw.count()).collect::<Vec<_>>(), [3, 3]);
    /// # Ok::<(), motes::Error>(())
    /// ```
    ///
    /// # Panics
    /// If the key does not belong to this effect.
    pub fn add_trails<P: Has<Pos> + Has<Id>>(&mut self, key: SystemKey<P, impl Backend>, mut trails: Trails<P>) {
        trails.record(&self[key]);
        self.draw_list.add_trails(key.0, trails);
    }

    /// The first material of a system, or `None` if it has none.
    pub fn material_mut<P: Has<Pos>, On: Backend>(&mut self, key: SystemKey<P, On>) -> Option<&mut Material<P>> {
        self.draw_list.material_mut::<P, On>(key.0)
    }

    /// Its trails, and the systems that have a material, to give to a renderer. The systems are in the order added.
    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        self.draw_list.draws(&self.systems).map(|draw| Draw { tint: self.tint, ..draw })
    }

    /// Draws a system with `material`, after all that the effect has so far. A system can have several materials.
    ///
    /// # Panics
    /// If the key does not belong to this effect.
    pub fn add_material<P: Has<Pos>, On: Backend>(&mut self, key: SystemKey<P, On>, material: Material<P>) {
        self.assert_has(key);
        self.draw_list.add_material::<P, On>(key.0, material);
    }
}
