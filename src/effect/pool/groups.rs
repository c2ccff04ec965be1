//! What a pool does to one group in all the systems of an effect.

use crate::effect::member::{CpuMember, Member};
use crate::emit::emitters::Emitters;
use crate::emit::group::Group;
use crate::scaling::sites::{Sites, Unit};
use crate::{Effect, Error};

const ON_CPU: &str = "only a pool on the CPU has a spare effect";

pub(super) fn on_cpu(system: &mut Box<dyn Member>) -> &mut dyn CpuMember {
    system.on_cpu_mut().expect(ON_CPU)
}

impl Effect {
    /// An empty effect like this one, with a group for each of `plays`.
    pub(super) fn shared(&self, plays: usize) -> Result<Self, Error> {
        let systems = self.systems.iter().map(|system| system.shared(plays));
        let mut shared = Self {
            systems: systems.collect::<Result<_, _>>()?,
            links: self.links.clone(),
            #[cfg(feature = "render")]
            draw_list: self.draw_list.clone(),
            pose: None,
            velocity: None,
            world: self.world.clone(),
            sites: self.sites.as_ref().map(|sites| Sites::new(sites.scaling, Unit::Group)).transpose()?,
            ..*self
        };
        shared.sites.iter_mut().for_each(|sites| sites.reserve(plays));
        shared.links.iter().try_for_each(|link| link.listen(&mut shared.systems, self.links.len()))?;
        #[cfg(feature = "render")]
        {
            shared.draw_list.histories_mut().for_each(|(_, history, _)| *history = history.for_plays(plays));
            shared.draw_list.record_trails(&shared.systems);
        }
        Ok(shared)
    }

    pub(super) fn emitters(&self) -> impl Iterator<Item = &Emitters> {
        self.simulations().map(|simulation| &simulation.emitters)
    }

    pub(super) fn emitters_mut(&mut self) -> impl Iterator<Item = &mut Emitters> {
        self.simulations_mut().map(|simulation| &mut simulation.emitters)
    }

    /// The settings of a group, which are the same in every system.
    pub(super) fn group(&self, group: usize) -> &Group {
        &self.systems[0].simulation().emitters.groups.list[group]
    }

    pub(super) fn is_group_playing(&self, group: usize) -> bool {
        self.emitters().any(|emitters| emitters.is_group_playing(group))
    }

    /// Whether a group has no particles and no queued bursts.
    pub(super) fn is_group_empty(&self, group: usize) -> bool {
        !self.simulations().any(|simulation| simulation.pool.is_occupied(group))
            && !self.emitters().any(|emitters| emitters.group_has_queue(group))
    }

    /// Removes the particles, queued bursts and trails of a group.
    pub(super) fn clear_group(&mut self, group: usize) {
        self.simulations_mut().for_each(|simulation| simulation.clear_group(group));
        #[cfg(feature = "render")]
        for (system, history, _) in self.draw_list.histories_mut() {
            history.clear_owners(self.systems[system].simulation().emitters.groups.owners(group));
        }
    }

    /// Moves the emitters, bursts, particles and trails of a group into an empty group of `to`.
    pub(super) fn hand_over(&mut self, group: usize, to: &mut Self, to_group: usize) {
        for (system, to) in self.systems.iter_mut().zip(&mut to.systems) {
            on_cpu(system).hand_over(group, &mut **to, to_group);
        }
        #[cfg(feature = "render")]
        for ((system, history, _), (_, to, _)) in self.draw_list.histories_mut().zip(to.draw_list.histories_mut()) {
            let groups = &self.systems[system].simulation().emitters.groups;
            history.hand_over(groups.owners(group), to, groups.owners(to_group).start);
        }
    }
}
