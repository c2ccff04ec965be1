//! The events that have arrived from the device, as the game sees them.

use super::export::{Arrived, Exported, FrameStamp};
use crate::affect::EventKind;
use crate::cpu::kernel::repose::event_in_world;
use crate::device::lock::lock;
use crate::emit::Pose;
use crate::gpu::compute::record::{read_record, size_in_words};
use crate::gpu::records::EventRecord;
use crate::layout::Layout;
use crate::parts::Pos;
use crate::sim::events::Limits;
use crate::sim::space::OwnSpace;
use crate::{Event, Particle};
use std::any::Any;

pub(crate) struct Arrivals {
    pub limits: Limits,
    pub arrived: Arrived,
    /// The current frame.
    pub now: FrameStamp,
    /// Those that arrived, but were past the limit for all kinds together.
    pub lost: u64,
    /// The frame that the last events were from, and how many of them it has had.
    last_frame: (u64, usize),
    /// The number of the last frame before the system was cleared.
    cleared_in: u64,
    list: Box<dyn List>,
}

/// A list of events, with its layout erased.
trait List: Any + Send + Sync {
    fn clear(&mut self);

    /// Adds events that happened `delay` seconds before the end of their frame, and applies `space` to them.
    fn extend(&mut self, kind: EventKind, records: &[u32], delay: f32, space: Option<OwnSpace>);

    fn event_words(&self) -> usize;
}

struct Typed<P: Particle>(Layout<P>, Vec<Event<P>>);

impl Arrivals {
    pub fn new<P: Particle>(layout: Layout<P>) -> Self {
        let list = Box::new(Typed(layout, Vec::new()));
        Self {
            limits: Limits::default(),
            arrived: Arrived::default(),
            now: FrameStamp::default(),
            lost: 0,
            last_frame: (0, 0),
            cleared_in: 0,
            list,
        }
    }

    pub fn events<P: Particle>(&self) -> &[Event<P>] {
        &self.typed().1
    }

    pub fn layout<P: Particle>(&self) -> Layout<P> {
        self.typed().0
    }

    fn typed<P: Particle>(&self) -> &Typed<P> {
        (&*self.list as &dyn Any).downcast_ref().expect("a pool has the layout of its system")
    }

    pub fn begin_frame(&mut self, seconds: f32, space: Option<OwnSpace>) {
        self.list.clear();
        self.now.time += f64::from(seconds);
        self.now.number += 1;
        self.now.space = space;
    }

    /// Lists the events that have arrived since the last call.
    pub fn receive(&mut self) {
        let mut arrived = std::mem::take(&mut *lock(&self.arrived));
        arrived.sort_by_key(|exported| exported.frame.number);
        for Exported { frame, bit, count, records } in
            arrived.into_iter().filter(|it| it.frame.restarts == self.now.restarts)
        {
            let earlier = if self.last_frame.0 == frame.number { self.last_frame.1 } else { 0 };
            let is_cleared = frame.number <= self.cleared_in && self.limits.feeds_link(bit);
            let room = if is_cleared { 0 } else { self.limits.room(bit, earlier) };
            let taken = room.min(records.len() / self.list.event_words());
            self.last_frame = (frame.number, earlier + taken);
            self.lost += (count - taken) as u64;

            let shift = Some(frame.origin - self.now.origin).filter(|shift| *shift != glam::Vec3::ZERO);
            let pose = frame.space.map_or_else(Pose::default, |space| space.0);
            let space = shift.map(|shift| OwnSpace(Pose { position: pose.position + shift, ..pose })).or(frame.space);
            let kind = EventKind::from_bit_index(bit.trailing_zeros());
            let records = &records[..taken * self.list.event_words()];
            self.list.extend(kind, records, (self.now.time - frame.time) as f32, space);
        }
    }

    /// Counts the events for links that are still on their way as lost, so that no child is born after the clearing.
    pub fn clear(&mut self) {
        self.cleared_in = self.now.number;
    }

    /// Forgets all events, even those that are still on their way.
    pub fn reset(&mut self) {
        self.list.clear();
        self.lost = 0;
        self.now.restarts += 1;
    }
}

impl<P: Particle> List for Typed<P> {
    fn clear(&mut self) {
        self.1.clear();
    }

    fn extend(&mut self, kind: EventKind, records: &[u32], delay: f32, space: Option<OwnSpace>) {
        let (layout, in_world) = (self.0, space.map(|space| event_in_world(self.0, space)));
        self.1.extend(records.chunks_exact(self.event_words()).map(|words| {
            let EventRecord { elapsed, overshoot, impact, normal, position, .. } = read_record(words);
            let mut particle = layout.read(|column| words[size_in_words::<EventRecord>() + column]);
            if kind == EventKind::Collision {
                particle = layout.with_part::<Pos>(&particle, position);
            }
            let event = Event { kind, particle, normal, impact, elapsed: elapsed + delay, overshoot };
            if let Some(in_world) = &in_world { in_world(&event) } else { event }
        }));
    }

    fn event_words(&self) -> usize {
        size_in_words::<EventRecord>() + self.0.columns()
    }
}
