//! The `Effect` type, its systems and their links.

use super::key::SystemKey;
use super::link::Link;
use super::member::Member;
use crate::affect::{EventKind, Solids};
use crate::emit::{Burst, Pose};
use crate::scaling::sites::Sites;
use crate::sim::offspring::Offspring;
use crate::sim::simulation::Simulation;
use crate::{Backend, Error, Particle, System};
use glam::{Vec3, Vec4};
use std::ops::{Index, IndexMut};

const WRONG_KEY: &str = "the key names no system of this effect";

/// Several systems with one pose and one life cycle. They can have different layouts.
///
/// The events of one system can spawn particles in another. An effect can also own its materials and trails.
///
/// ```
/// use motes::prelude::*;
///
/// let mut firework = Effect::new();
/// let rocket = firework.add(System::<Parts![Pos, Life]>::builder(1).build()?);
/// let stars = firework.add(System::<Parts![Pos, Life, Color]>::builder(100).build()?);
/// firework.link(rocket, EventKind::Death, stars, 80)?;
///
/// firework[rocket].burst(Burst::new(1))?;
/// firework.step(1.1)?;
/// assert_eq!(firework[stars].len(), 80);
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Debug)]
pub struct Effect {
    /// In the order in which they are stepped.
    pub(super) systems: Vec<Box<dyn Member>>,
    pub(super) links: Vec<Link>,
    #[cfg(feature = "render")]
    pub(super) draw_list: super::draw_list::DrawList,
    /// The pose for the first system that is added. Later systems copy the pose of the first.
    pub(super) pose: Option<Pose>,
    /// The velocity that the game has given it, for the systems that are added later.
    pub(super) velocity: Option<Vec3>,
    pub(super) tint: Vec4,
    pub(super) throttle: f32,
    pub(super) world: Solids,
    /// It has some if it scales.
    pub(super) sites: Option<Box<Sites>>,
}

impl Default for Effect {
    fn default() -> Self {
        Self {
            systems: Vec::new(),
            links: Vec::new(),
            #[cfg(feature = "render")]
            draw_list: Default::default(),
            pose: None,
            velocity: None,
            tint: Vec4::ONE,
            throttle: 1.0,
            world: Solids::default(),
            sites: None,
        }
    }
}

impl Effect {
    /// An effect with no systems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a system. If the effect has a pose, the system is moved there.
    ///
    /// Systems are stepped in the order in which they were added.
    pub fn add<P: Particle, On: Backend>(&mut self, mut system: System<P, On>) -> SystemKey<P, On> {
        if let Some(pose) = self.systems.first().map_or(self.pose, |first| first.simulation().pose()) {
            system.teleport(pose).expect("the effect's pose was checked when it was set");
        }
        if self.velocity.is_some() {
            system.set_velocity(self.velocity).expect("the effect's velocity was checked when it was set");
        }
        if let Some(first) = self.systems.first().filter(|_| self.sites.is_some()) {
            system.erased_mut().emitters.set_whole_density(first.simulation().emitters.density);
        }
        self.systems.push(Box::new(system));
        SystemKey::new(self.systems.len() - 1)
    }

    /// Makes each event of `kind` in `parent` spawn `count` particles in `child`, as [`System::burst_from`] does.
    ///
    /// The parent must have been added before the child, so links cannot form a cycle.
    ///
    /// The parent then reports that kind of event. The link passes on all that the child has room for.
    ///
    /// Its limit in a frame is twice the parent's capacity, or 131,072 divided by the number of links if that is more.
    /// Events past the limit are counted as lost.
    ///
    /// Either system can be on either back end. The births come in the same step as their event, except that a child
    /// on the CPU gets the events of a parent on the GPU a few frames late.
    ///
    /// # Errors
    /// If the child comes first, the two are on different `Gpu`s, or there is no memory for the events.
    ///
    /// # Panics
    /// If a key does not belong to this effect.
    pub fn link<P: Particle, C: Particle>(
        &mut self,
        parent: SystemKey<P, impl Backend>,
        kind: EventKind,
        child: SystemKey<C, impl Backend>,
        count: u32,
    ) -> Result<(), Error> {
        self.link_with(parent, child, Offspring::new(kind, count))
    }

    /// Like [`link`](Self::link), with a choice of what the children inherit, a probability, or alignment to a surface.
    ///
    /// # Errors
    /// As [`link`](Self::link), or if the probability is out of range.
    ///
    /// # Panics
    /// If a key does not belong to this effect.
    pub fn link_with<P: Particle, C: Particle>(
        &mut self,
        parent: SystemKey<P, impl Backend>,
        child: SystemKey<C, impl Backend>,
        offspring: Offspring,
    ) -> Result<(), Error> {
        self.assert_has(parent);
        self.assert_has(child);
        if parent.0 >= child.0 {
            return Err(Error::BackwardLink { parent: parent.0, child: child.0 });
        }
        let offspring = offspring.for_link(self.links.len())?;
        self.links.push(Link::new((parent, child), offspring, &mut self.systems, self.links.len() + 1)?);
        Ok(())
    }

    /// Queues the same burst in each system that is not the child of a link.
    ///
    /// For a different count in each system, call `effect[key].burst`. A frame can have any number of bursts.
    pub fn burst_each(&mut self, burst: Burst) -> Result<(), Error> {
        self.roots_mut().try_for_each(|simulation| simulation.burst(burst))
    }

    /// The systems that are not the child of a link.
    pub(super) fn roots_mut(&mut self) -> impl Iterator<Item = &mut Simulation> {
        let is_child = |index| self.links.iter().any(|link| link.child == index);
        let roots = self.systems.iter_mut().enumerate().filter(move |(index, _)| !is_child(*index));
        roots.map(|(_, system)| system.simulation_mut())
    }

    /// The system for `key`, or `None` if the key does not belong to this effect.
    pub fn get<P: Particle, On: Backend>(&self, key: SystemKey<P, On>) -> Option<&System<P, On>> {
        self.systems.get(key.0)?.downcast()
    }

    /// Like [`get`](Self::get), for changing the system.
    pub fn get_mut<P: Particle, On: Backend>(&mut self, key: SystemKey<P, On>) -> Option<&mut System<P, On>> {
        self.systems.get_mut(key.0)?.downcast_mut()
    }

    pub(super) fn assert_has<P: Particle, On: Backend>(&self, key: SystemKey<P, On>) {
        assert!(self.get(key).is_some(), "{WRONG_KEY}");
    }
}

impl<P: Particle, On: Backend> Index<SystemKey<P, On>> for Effect {
    type Output = System<P, On>;
    fn index(&self, key: SystemKey<P, On>) -> &System<P, On> {
        self.get(key).expect(WRONG_KEY)
    }
}

impl<P: Particle, On: Backend> IndexMut<SystemKey<P, On>> for Effect {
    fn index_mut(&mut self, key: SystemKey<P, On>) -> &mut System<P, On> {
        self.get_mut(key).expect(WRONG_KEY)
    }
}
