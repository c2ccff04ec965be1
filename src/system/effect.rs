//! Several systems under one handle.

use super::backend::Backend;
use super::control::Control;
use crate::affect::EventKind;
use crate::emit::{Burst, Pose};
use crate::{Cpu, Error, Particle, System};
use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// Systems of any layouts with one pose and one life cycle, where the events of one can give birth in another.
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
#[derive(Debug, Default)]
pub struct Effect {
    members: Vec<Box<dyn Member>>,
    links: Vec<Link>,
    #[cfg(feature = "render")]
    pub(crate) looks: Vec<Box<dyn crate::render::pairing::Look>>,
    /// For the first system to come. After that, the systems hold it.
    pose: Option<Pose>,
}

/// Names a system within an [`Effect`]: `effect[key]`.
///
/// It holds only the system's place and type, so it fits every effect that has a system of that type in that place.
pub struct SystemKey<P, On = Cpu>(usize, PhantomData<fn() -> (P, On)>);

trait Member: Any + fmt::Debug + Send + Sync {
    fn control(&self) -> &Control;
    fn control_mut(&mut self) -> &mut Control;
}

impl<P: Particle, On: Backend> Member for System<P, On> {
    fn control(&self) -> &Control {
        self.control()
    }

    fn control_mut(&mut self) -> &mut Control {
        self.control_mut()
    }
}

#[derive(Clone, Copy, Debug)]
struct Link {
    parent: usize,
    child: usize,
    kind: EventKind,
    count: u32,
    feed: fn(&dyn Any, &mut dyn Any, &Link),
}

impl Effect {
    /// An effect with no systems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in a system, and gives it the effect's pose, if it has one.
    ///
    /// Systems are stepped in the order in which they were added.
    pub fn add<P: Particle, On: Backend>(&mut self, mut system: System<P, On>) -> SystemKey<P, On> {
        if let Some(pose) = self.controls().next().map_or(self.pose, |first| first.emitters.parent) {
            system.teleport(pose).expect("the effect's pose was checked when it was set");
        }
        self.members.push(Box::new(system));
        SystemKey(self.members.len() - 1, PhantomData)
    }

    /// Has each event of `kind` in `parent` give `count` births in `child`, as [`System::burst_from`] does.
    ///
    /// The parent must have been added first, which rules out cycles. For each kind, it listens for as many events
    /// in a frame as it holds particles, up to 4,096, unless it was built to listen for more.
    ///
    /// # Panics
    /// If a key does not fit this effect.
    pub fn link<P: Particle, C: Particle>(
        &mut self,
        parent: SystemKey<P>,
        kind: EventKind,
        child: SystemKey<C>,
        count: u32,
    ) -> Result<(), Error> {
        let _ = (&self[parent], &self[child]);
        if parent.0 >= child.0 {
            return Err(Error::BackwardLink { parent: parent.0, child: child.0 });
        }
        let (each, events) = (self[parent].capacity().min(4096), &mut self[parent].control.pool.events);
        events.listen([kind], 0)?;
        events.listen([], each * events.kinds.count_ones() as usize)?;
        let feed = |parent: &dyn Any, child: &mut dyn Any, link: &Link| {
            if let (Some(parent), Some(child)) = (parent.downcast_ref::<System<P>>(), child.downcast_mut::<System<C>>())
            {
                child.burst_from(parent.events(), link.kind, link.count);
            }
        };
        self.links.push(Link { parent: parent.0, child: child.0, kind, count, feed });
        Ok(())
    }

    /// Queues the same burst in each system that no link feeds.
    ///
    /// For a different count in each, call `effect[key].burst`. Any number of bursts can share a frame.
    pub fn burst_each(&mut self, burst: Burst) -> Result<(), Error> {
        let fed = |index| self.links.iter().any(|link| link.child == index);
        let mut sources = self.members.iter_mut().enumerate().filter(|(index, _)| !fed(*index));
        sources.try_for_each(|(_, member)| member.control_mut().burst(burst))
    }

    /// The system that `key` names, or `None` if the key does not fit this effect.
    pub fn get<P: Particle, On: Backend>(&self, key: SystemKey<P, On>) -> Option<&System<P, On>> {
        (&**self.members.get(key.0)? as &dyn Any).downcast_ref()
    }

    /// The system that `key` names, for changing, or `None` if the key does not fit this effect.
    pub fn get_mut<P: Particle, On: Backend>(&mut self, key: SystemKey<P, On>) -> Option<&mut System<P, On>> {
        (&mut **self.members.get_mut(key.0)? as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn controls(&self) -> impl Iterator<Item = &Control> {
        self.members.iter().map(|member| member.control())
    }

    pub(crate) fn controls_mut(&mut self) -> impl Iterator<Item = &mut Control> {
        self.members.iter_mut().map(|member| member.control_mut())
    }

    pub(crate) fn drive(&mut self, mut step: impl FnMut(&mut Control)) {
        for index in 0..self.members.len() {
            let (earlier, rest) = self.members.split_at_mut(index);
            for link in self.links.iter().filter(|link| link.child == index) {
                (link.feed)(&*earlier[link.parent], &mut *rest[0], link);
            }
            step(rest[0].control_mut());
        }
    }

    pub(crate) fn place(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        self.pose = Some(pose.checked()?);
        self.controls_mut().try_for_each(|control| control.set_pose(pose, teleport))
    }
}

const MISFIT: &str = "the key names no system of this effect";

impl<P: Particle, On: Backend> Index<SystemKey<P, On>> for Effect {
    type Output = System<P, On>;
    fn index(&self, key: SystemKey<P, On>) -> &System<P, On> {
        self.get(key).expect(MISFIT)
    }
}

impl<P: Particle, On: Backend> IndexMut<SystemKey<P, On>> for Effect {
    fn index_mut(&mut self, key: SystemKey<P, On>) -> &mut System<P, On> {
        self.get_mut(key).expect(MISFIT)
    }
}

impl<P, On> Copy for SystemKey<P, On> {}

impl<P, On> Clone for SystemKey<P, On> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, On> PartialEq for SystemKey<P, On> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<P, On> Eq for SystemKey<P, On> {}

impl<P, On> Hash for SystemKey<P, On> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<P, On> fmt::Debug for SystemKey<P, On> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SystemKey").field(&self.0).finish()
    }
}
