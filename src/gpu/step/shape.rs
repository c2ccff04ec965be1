//! What a system keeps on the device besides its particles, and where each part of that is.

use crate::gpu::compute::record::size_in_words;
use crate::gpu::records::{EVENT_SITES, EventCounts, EventList, EventRecord, Pool, QUEUE_VALUES, SECTION_MARKS, State};

/// The parts of a state whose sizes can change. They only grow.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    /// The entries of the queue of births.
    pub queue_size: u32,
    pub listeners: Vec<Listener>,
    /// The counts of owners that it has room for.
    pub owner_room: u32,
    /// Whether it is shared by the plays of a pool.
    pub has_groups: bool,
}

/// The events of one kind that are recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Listener {
    pub bit: u32,
    /// How many of a frame are passed on. The rest count as lost. It is `None` while only trails use them.
    pub limit: Option<u32>,
    pub room: u32,
}

/// The offsets of a [`Shape`].
#[derive(Debug, Default)]
pub(crate) struct Offsets {
    pub pool: Pool,
    pub event_lists: Vec<EventList>,
    pub words: u64,
}

impl Shape {
    /// `pool` has the sizes of the pages. The parts are in this order so that a copy of the first ones stays valid:
    /// the `State`, the lengths of the pages, the queue, the dead, the admitted births, the events, and the owners.
    pub fn offsets(&self, pool: Pool) -> Offsets {
        let mut end = (size_in_words::<State>() as u32 + pool.page_count).into();
        let mut take = |count: u32, words: usize| {
            let start: u64 = end;
            end += u64::from(count) * words as u64;
            start as u32
        };
        let marks = |count: u32| count.div_ceil(SECTION_MARKS) + 3 * count.div_ceil(32);
        let columns = pool.columns as usize;
        let queue = take(self.queue_size, QUEUE_VALUES + columns);
        let due = take(self.queue_size, 1);
        let dead_rows = take(marks(pool.page_rows), 1);
        let holes = take(pool.page_rows / 2, 1);
        let admitted = take(pool.capacity + marks(3 * pool.capacity), self.has_groups.into());
        let list = |&Listener { limit, room, .. }: &Listener| EventList {
            counts: take(1, size_in_words::<EventCounts>()),
            order: take(room, 1),
            records: take(room, size_in_words::<EventRecord>() + columns),
            marks: take(marks(pool.page_rows * EVENT_SITES), 1),
            room,
            limit: limit.unwrap_or(u32::MAX),
        };
        let event_lists = self.listeners.iter().map(list).collect();
        let owners = take(self.owner_room, 1);
        let pool = Pool { queue, due, dead_rows, holes, admitted, owners, queue_size: self.queue_size, ..pool };
        Offsets { pool, event_lists, words: end }
    }

    /// The index of the list of events that has this bit.
    pub fn list_of(&self, bit: u32) -> Option<usize> {
        self.listeners.iter().position(|listener| listener.bit == bit)
    }
}
