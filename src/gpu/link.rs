//! A link between two systems on one device.

use super::events::export::ExportedList;
use super::events::link::{LINK, LinkBirths, LinkTrace};
use super::pool::GpuPool;
use super::queue::command::Command;
use super::records::{LinkHeader, QUEUE_VALUES};
use super::step::jobs::QUEUE;
use super::step::shape::Shape;
use super::trace::Sent;
use crate::emit::birth_run::BirthRun;
use crate::gpu::compute::record::words_of;
use crate::parts::Owner;
use crate::sim::offspring::Offspring;
use crate::sim::pool::Pool;
use crate::sim::simulation::Simulation;
use crate::sim::space::{OwnSpace, normal_map};
use crate::{Error, Part};

impl Simulation<GpuPool> {
    pub(crate) fn shares_gpu_with(&self, other: &Self) -> bool {
        self.pool.queue.gpu().is(other.pool.queue.gpu())
    }

    /// Makes room for `limit` events of a frame in `parent`, and for their births here. It builds the pipelines too.
    ///
    /// It does little when that has been done already.
    pub(crate) fn connect(&mut self, parent: &mut Self, offspring: &Offspring, limit: usize) -> Result<(), Error> {
        self.pool.queue.link(&parent.pool.queue);
        let limit = parent.pool.limit_for_links(limit);
        parent.pool.listen(offspring.kind.bit(), limit)?;

        let entries = self.link_room(offspring, limit);
        let known = self.pool.links.iter().position(|&(salt, _)| salt == offspring.salt);
        if known.is_some_and(|index| self.pool.links[index].1 >= entries) {
            return Ok(());
        }
        let mut submission = self.pool.queue.lock();
        let store = &mut submission.store;
        // With a fixed step, the births of one frame can wait while those of the next come.
        let added = if self.clock.fixed.is_some() { 2 * entries } else { entries };
        let most = 2 * store.share_of_buffer(QUEUE_VALUES + store.layout.table.columns());
        store
            .reshape(Shape { queue_size: (store.shape.queue_size + added).min(most).max(1), ..store.shape.clone() })?;
        store.gpu.program(&QUEUE, "")?;
        drop(submission);
        self.pool.links.retain(|&(salt, _)| salt != offspring.salt);
        self.pool.links.push((offspring.salt, entries));
        self.trace_link(parent, offspring)?;
        self.pool.build_pipelines()
    }

    /// Queues births for the events of the parent's last frame.
    pub(crate) fn queue_link_births(&mut self, parent: &Self, offspring: &Offspring) {
        if !parent.pool.has_stepped {
            return;
        }
        match self.trace_link(parent, offspring) {
            Ok(Some(births)) => {
                self.pool.queue.lock().progress.link_frames += 1;
                self.pool.queue.enqueue(Command::Link(births));
                Simulation::start(self);
            }
            Ok(None) => {}
            Err(error) => self.pool.fail(error),
        }
    }

    /// How many of the `limit` events it has room for the births of.
    fn link_room(&self, offspring: &Offspring, limit: u32) -> u32 {
        offspring.events_to_fill(self.emitters.capacity()).min(limit as usize) as u32
    }

    /// Returns `None` if the two have not been connected.
    fn trace_link(&self, parent: &Self, offspring: &Offspring) -> Result<Option<LinkBirths>, Error> {
        let (id, events) = {
            let submission = parent.pool.queue.lock();
            let Some(index) = submission.store.shape.list_of(offspring.kind.bit()) else { return Ok(None) };
            let Some(&(_, room)) = self.pool.links.iter().find(|link| link.0 == offspring.salt) else {
                return Ok(None);
            };
            (submission.id, ExportedList { index, room, event_words: submission.store.event_words() })
        };
        // Within one space, going through the world would lose precision, and everything at a scale of zero.
        let differs = parent.space != self.space;
        let to_world =
            |space: OwnSpace| if differs { space.to_world() } else { crate::emit::pose_delta::PoseDelta::NONE };
        let trace = LinkTrace {
            parent: parent.pool.layout.table,
            offspring,
            to_world: parent.space.map(to_world),
            to_child: self.space.filter(|_| differs),
            normals_to_child: normal_map(parent.space.filter(|_| differs), self.space.filter(|_| differs)),
            ages_repeat: parent.emitters.revives,
            step: self.emitters.plan.step,
            step_key: parent.emitters.plan.step_key(),
        };
        let placements = self.placements(offspring, trace.to_child);
        let mut submission = self.pool.queue.lock();
        submission.tape.record(self.pool.layout, |lanes| (self.pool.traces.link)(&trace, lanes));
        let owner = parent.pool.layout.table.first_column(Owner::KEY);
        let header = LinkHeader {
            events: 0,
            room: events.room,
            count: offspring.count,
            parent_columns: parent.pool.layout.table.columns() as u32,
            parent_owner: owner.unwrap_or(0) as u32,
            parent_group_size: parent.emitters.groups.size() as u32,
            placements: submission.tape.send(&placements),
            placement_count: 1 + self.emitters.groups.list.len() as u32,
        };
        let sent = Sent::new(submission.compile(&LINK)?, &submission.tape);
        Ok(Some(LinkBirths { parent: id, events, header, sent }))
    }

    /// The run and the delta for the whole system, and then those for each group.
    fn placements(&self, offspring: &Offspring, space: Option<OwnSpace>) -> Vec<u32> {
        let (groups, capacity) = (&self.emitters.groups, self.emitters.capacity());
        let in_groups = groups.list.iter().enumerate().map(|(index, group)| (group.pose, groups.anchor_owner(index)));
        let room = (capacity / groups.list.len().max(1)) as u32;
        let mut words = Vec::new();
        for (pose, owner) in [(self.emitters.parent.unwrap_or_default(), 0)].into_iter().chain(in_groups) {
            let (run, undo) = offspring.placement(pose, space);
            words.extend(words_of(&BirthRun { count: run.count.min(room), owner, ..run }));
            words.extend(undo.pack());
        }
        words
    }
}
