//! The decisions of one frame.

use super::Viewpoint;
use super::budget::{share_catching_up, share_particles};
use super::claim::Claim;
use super::host::{Host, Scalable};
use super::sites::Sites;
use crate::affect::Hit;
use crate::affect::collide::rays::ray_query;
use crate::lanes::context::RayQuery;
use crate::{Error, check};
use glam::Vec3;

/// Puts effects to sleep, wakes them and thins them out, by their [`Scaling`](super::Scaling).
///
/// It remembers nothing between frames, so the snapshots of the effects hold all that a replay needs.
///
/// ```
/// use motes::EffectPool;
/// use motes::prelude::*;
/// use motes::scaling::{Scaler, Scaling, Viewpoint};
///
/// let mut torch = Effect::new();
/// let flames = torch.add(System::<Parts![Pos, Life, Owner]>::builder(200).build()?);
/// torch[flames].add_emitter(Emitter::new(Rate(100.0)))?;
/// torch.set_scaling(Scaling::new(1.0).max_distance(50.0))?;
///
/// let mut torches = EffectPool::new(&torch, 2)?;
/// let (near, far) = (torches.play(Vec3::X * 10.0)?, torches.play(Vec3::X * 500.0)?);
/// Scaler::new().update(&[Viewpoint::at(Vec3::ZERO)], &mut [&mut torches])?;
/// torches.step(0.5)?;
/// assert_eq!((torches.is_asleep(near), torches.is_asleep(far), torches[flames].len()), (false, true, 50));
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scaler {
    /// The fraction of their births that effects have, from 0 to 1. The default is 1.
    pub quality: f32,
    /// The most particles that all the effects of one update are expected to have together. The default is no limit.
    pub budget: Option<usize>,
    /// The most work that one update spends on waking effects, as particles times steps. The default is 250,000.
    pub catch_up_work: usize,
    claims: Vec<Claim>,
    waiting: Vec<usize>,
}

/// What a [`Scaler`] has decided. It counts emitters, effects and plays alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Those that can have births.
    pub awake: usize,
    /// Those that are culled.
    pub asleep: usize,
    /// Those of either sort that are waiting for a later frame to catch up in.
    pub waking: usize,
    /// How many particles are expected.
    pub particles: usize,
}

impl Default for Scaler {
    fn default() -> Self {
        Self { quality: 1.0, budget: None, catch_up_work: 250_000, claims: Vec::new(), waiting: Vec::new() }
    }
}

impl Scaler {
    /// Full quality and no budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decides for all the `effects` together. Call it once in each frame, after moving them and before stepping them.
    ///
    /// Effects with no scaling are left alone, and are not counted. With no views, everything is out of view.
    ///
    /// # Errors
    /// If the quality is out of range, or a view's matrix cannot be inverted.
    pub fn update(&mut self, views: &[Viewpoint], effects: &mut [&mut dyn Scalable]) -> Result<Summary, Error> {
        self.update_with(views, effects, None)
    }

    /// Like [`update`](Self::update), with a ray query as in [`step_with_rays`](crate::Effect::step_with_rays).
    ///
    /// Effects use it while they catch up.
    pub fn update_with_rays(
        &mut self,
        views: &[Viewpoint],
        effects: &mut [&mut dyn Scalable],
        rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync,
    ) -> Result<Summary, Error> {
        self.update_with(views, effects, Some(&ray_query(rays)))
    }

    fn update_with(
        &mut self,
        views: &[Viewpoint],
        effects: &mut [&mut dyn Scalable],
        rays: Option<&RayQuery<'_>>,
    ) -> Result<Summary, Error> {
        check::fraction("the quality", self.quality)?;
        views.iter().try_for_each(|view| check::finite("the position of a view", view.position))?;
        self.claims.clear();
        for (index, effect) in effects.iter_mut().enumerate() {
            with_sites(effect.host(), |sites, host| {
                sites.survey(host);
                sites.claim((index, host), views, self.quality, &mut self.claims);
            });
        }
        self.budget.into_iter().for_each(|budget| share_particles(&mut self.claims, budget as f32));
        share_catching_up(&mut self.claims, self.catch_up_work as f32, &mut self.waiting);

        let mut summary = Summary::default();
        let mut rest = &self.claims[..];
        for (index, effect) in effects.iter_mut().enumerate() {
            let claims = rest.split_off(..rest.partition_point(|claim| claim.host == index)).unwrap_or_default();
            let own_rays = effect.own_rays();
            let own_rays = own_rays.as_deref().map(ray_query);
            with_sites(effect.host(), |sites, host| {
                sites.apply(host, claims, rays.or(own_rays.as_ref().map(|rays| rays as &RayQuery<'_>)));
                summary.asleep += sites.asleep;
                summary.awake += claims.iter().filter(|claim| !sites.is_asleep(claim.site)).count();
            });
        }
        summary.waking =
            self.waiting.iter().map(|&index| self.claims[index]).filter(|it| it.granted_steps < it.steps).count();
        summary.particles = self.claims.iter().map(|claim| f64::from(claim.cost())).sum::<f64>().round() as usize;
        Ok(summary)
    }
}

/// Calls `f` if the host scales and has a system.
fn with_sites(host: &mut dyn Host, f: impl FnOnce(&mut Sites, &mut dyn Host)) {
    if host.system(0).is_some()
        && let Some(mut sites) = host.sites().take()
    {
        f(&mut sites, host);
        *host.sites() = Some(sites);
    }
}
