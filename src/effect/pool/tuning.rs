//! Changing the affectors and the seeds of all the plays of a pool.

use super::pool::EffectPool;
use crate::lanes::random::mix;
use crate::{Backend, Effect, Error, Particle, SystemKey};

impl EffectPool {
    /// Changes an affector for all the plays, as [`System::tune`](crate::System::tune) does.
    ///
    /// # Panics
    /// If the key does not belong to the effect.
    pub fn tune<P: Particle, A: Clone + 'static>(
        &mut self,
        key: SystemKey<P, impl Backend>,
        change: impl FnOnce(&mut A),
    ) -> Result<(), Error> {
        self.tune_nth(key, 0, change)
    }

    /// Like [`tune`](Self::tune), but skips `nth` affectors of that type.
    pub fn tune_nth<P: Particle, A: Clone + 'static>(
        &mut self,
        key: SystemKey<P, impl Backend>,
        nth: usize,
        change: impl FnOnce(&mut A),
    ) -> Result<(), Error> {
        self.shared[key].tune_nth(nth, change)?;
        let tuned = self.shared[key].erased_mut().pool.policies_mut().with_affector(nth, |it: &mut A| it.clone())?;
        self.spare.as_mut().map_or(Ok(()), |spare| spare[key].tune_nth(nth, |affector| *affector = tuned))
    }

    /// Mixes a number into the seed of each system, so that two pools of one effect differ without the `Seed` part.
    pub fn mix_seed(&mut self, number: u32) {
        self.effects_mut()
            .flat_map(Effect::emitters_mut)
            .for_each(|emitters| emitters.plan.seed = mix(emitters.plan.seed, number));
    }

    /// Copies the affectors, the materials and the emitters' throttles again from the effect that it was made of.
    ///
    /// The plays go on with their particles, and the pool keeps its world, tint and throttle.
    /// If the pool's origin has been shifted, shift that of the effect too.
    ///
    /// ```
    /// use motes::EffectPool;
    /// use motes::prelude::*;
    ///
    /// let mut torch = Effect::new();
    /// let smoke = torch.add(System::<Parts![Vel, Owner]>::builder(10).on_update(Gravity(Vec3::ZERO)).build()?);
    /// let mut torches = EffectPool::new(&torch, 100)?;
    /// let first = torches.play(Vec3::ZERO)?;
    /// torches.play_mut(first).burst_each(Burst::new(1))?;
    ///
    /// torch[smoke].tune(|lift: &mut Gravity| lift.0 = Vec3::Y)?;
    /// torches.tune_like(&torch)?;
    /// torches.step(0.5)?;
    /// assert_eq!(torches[smoke].column::<Vel>()[1], [0.5]);
    /// # Ok::<(), motes::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the effect has other systems or types of affector, or more or fewer emitters or draws.
    pub fn tune_like(&mut self, effect: &Effect) -> Result<(), Error> {
        if !self.shared.is_shared_from(effect) {
            return Err(Error::Unsupported { name: "`tune_like`", needs: "the effect that the pool was made of" });
        }
        self.effects_mut().try_for_each(|shared| shared.tune_like(effect))
    }

    fn effects_mut(&mut self) -> impl Iterator<Item = &mut Effect> {
        [&mut self.shared].into_iter().chain(&mut self.spare)
    }
}

impl Effect {
    fn is_shared_from(&self, template: &Self) -> bool {
        #[cfg(feature = "render")]
        if !self.draw_list.is_like(&template.draw_list) {
            return false;
        }
        self.systems.len() == template.systems.len()
            && self.simulations().zip(template.simulations()).all(|(own, other)| {
                own.emitters.is_grouped_from(&other.emitters) && own.pool.policies().is_same_type(other.pool.policies())
            })
    }

    fn tune_like(&mut self, template: &Self) -> Result<(), Error> {
        for (own, other) in self.simulations_mut().zip(template.simulations()) {
            own.pool.policies_mut().replace(other.pool.clone_policies());
            own.emitters.revives = other.emitters.revives;
            own.emitters.throttle_like(&other.emitters);
        }
        #[cfg(feature = "render")]
        self.draw_list.copy_materials(&template.draw_list);
        // The copies have the solids of the template.
        let world = self.world.clone();
        if world.0.is_empty() && template.world.0.is_empty() { Ok(()) } else { self.set_world(&world) }
    }
}
