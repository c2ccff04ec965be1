//! What effect files need to give each play its own parameters, and to rebuild a pool with its ids intact.
#![allow(dead_code, reason = "only effect files use it")]

use super::play::PlayId;
use super::pool::EffectPool;
use crate::emit::Pose;
use crate::emit::group::Group;

impl EffectPool {
    /// How many values of `Owner` each play has in a system. A particle's play has the index `(Owner - 1) / size`.
    pub(crate) fn group_size(&self, system: usize) -> usize {
        self.shared.systems[system].simulation().emitters.groups.size()
    }

    /// What the game has set for a play, and its age in seconds.
    pub(crate) fn settings(&self, id: PlayId) -> Option<(Group, f64)> {
        self.index_of(id).map(|index| (*self.shared.group(index), self.slots[index].age))
    }

    /// Starts a play with an id from another pool, at a pose that has been checked. Returns whether its slot was free.
    pub(crate) fn play_as(&mut self, id: PlayId, pose: Pose) -> bool {
        let Some(nth) = self.free.iter().position(|&index| index == id.index) else { return false };
        self.free.remove(nth);
        self.start(id, pose);
        true
    }

    /// Takes over the plays of `old`, with their ids and the running state of their emitters.
    ///
    /// It takes no particles or trails. Add the particles afterwards, with the `Owner` that they had.
    /// Returns false, and changes nothing, unless the two pools have as many plays, systems and emitters.
    pub(crate) fn adopt(&mut self, old: &Self) -> bool {
        let fits = self.shared.systems.len() == old.shared.systems.len()
            && self.shared.simulations().zip(old.shared.simulations()).all(|(new, old)| new.can_adopt(old));
        if !fits {
            return false;
        }
        for (new, old) in [(&mut self.shared, &old.shared), (&mut self.spare, &old.spare)] {
            new.simulations_mut().zip(old.simulations()).for_each(|(new, old)| new.adopt(old));
            new.tint = old.tint;
            new.throttle = old.throttle;
        }
        // The new emitters may have another throttle or time scale of their own.
        for index in old.plays().map(|id| id.index) {
            let Group { throttle, time_scale, .. } = *old.shared.group(index);
            for emitters in self.shared.emitters_mut() {
                emitters.set_group_throttle(index, throttle);
                emitters.set_group_time_scale(index, time_scale);
            }
        }
        self.slots.clone_from(&old.slots);
        self.free.clone_from(&old.free);
        self.started = old.started;
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::EffectPool;
    use crate::layout::column_map::ColumnMap;
    use crate::layout::particle::table;
    use crate::layout::{Dynamic, Layout};
    use crate::parts::Seed;
    use crate::prelude::*;

    type Dot = Parts![Pos, Owner];

    fn pool(rate: f32) -> (EffectPool, SystemKey<Dot>) {
        let mut effect = Effect::new();
        let key = effect.add(System::<Dot>::builder(100).build().unwrap());
        effect[key].add_emitter(Emitter::new(Rate(rate)).duration(2.0)).unwrap();
        (EffectPool::new(&effect, 3).unwrap(), key)
    }

    #[test]
    fn a_new_pool_goes_on_with_the_plays_of_the_old_one() {
        let (mut old, key) = pool(1.0);
        let id = old.play(Vec3::X).unwrap();
        old.play_mut(id).set_throttle(2.0).unwrap();
        old.play_mut(id).set_emitter_throttle(0, 0, 3.0).unwrap();
        old.shift_origin(Vec3::Y).unwrap();
        old.step(1.0).unwrap();
        assert_eq!((old[key].len(), old.group_size(0)), (6, 2));

        let (mut new, _) = pool(10.0);
        assert!(new.adopt(&old));
        new.step(5.0).unwrap();
        assert_eq!((new[key].len(), new.state(id)), (60, State::Draining));
        assert!(new[key].iter().all(|dot| dot.get::<Pos>() == Vec3::X - Vec3::Y));
        assert_eq!(new.settings(id).map(|(group, age)| (group.throttle, age)), Some((2.0, 6.0)));
    }

    #[test]
    fn a_layout_that_is_made_at_run_time_can_be_pooled() {
        type Listed = Parts![Size, Seed, Life, Owner, Pos];
        let layout = Layout::<Dynamic>(ColumnMap::of(table::<Listed>().entries()).unwrap());
        let system = || {
            let builder = System::<Dynamic>::builder(10).on_birth(Lifetime::new(0.5..0.6));
            builder.options.build(layout, Box::new(builder.policies)).unwrap()
        };
        let mut effect = Effect::new();
        let (parents, children) = (effect.add(system()), effect.add(system()));
        effect.link(parents, EventKind::Death, children, 2).unwrap();
        let emitter = effect[parents].add_emitter(Emitter::new(Pulse::new(1))).unwrap();
        effect[parents].emitter_mut(emitter).set_values(&parts![Size(3.0)]).unwrap();

        let mut pool = EffectPool::new(&effect, 2).unwrap();
        let [fast, warmed] = [Vec3::X, Vec3::Y].map(|place| pool.play(place).unwrap());
        [fast, warmed].into_iter().for_each(|id| pool.play_mut(id).reseed(1));
        pool.play_mut(fast).set_time_scale(4.0).and(pool.play_mut(warmed).prewarm(0.6)).and(pool.step(0.2)).unwrap();
        let children = &pool[children];
        assert_eq!((children.column::<Owner>(), children.column::<Size>()), (&[2, 2, 1, 1][..], &[3.0; 4][..]));
        assert_eq!(children.column::<Seed>()[..2], children.column::<Seed>()[2..]);
    }

    #[test]
    fn a_play_can_be_started_with_an_id_from_another_pool() {
        let (mut old, mut new) = (pool(1.0).0, pool(1.0).0);
        let [_, id] = [(); 2].map(|()| old.play(Vec3::ZERO).unwrap());
        assert!(new.play_as(id, Pose::IDENTITY) && !new.play_as(id, Pose::IDENTITY));
        assert_eq!((new.state(id), new.len()), (State::Playing, 1));
    }
}
