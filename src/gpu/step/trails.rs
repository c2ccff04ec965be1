//! The memory of a set of trails, and the command that extends them.

use crate::Error;
use crate::affect::EventKind;
use crate::affect::event::JUMP;
use crate::device::lock::lock;
use crate::gpu::compute::Binding;
use crate::gpu::compute::heap::Block;
use crate::gpu::compute::program::{ShaderSpec, WRITE};
use crate::gpu::compute::record::{read_record, size_in_words, words_of};
use crate::gpu::compute::recorder::{Recorder, Regions};
use crate::gpu::compute::transfer::Contents;
use crate::gpu::records::{Trail, TrailCounts, TrailHeader, TrailShape, Waypoint};
use crate::gpu::step::jobs::Jobs;
use crate::gpu::step::store::{Inputs, Store};
use crate::gpu::trace::Sent;
use crate::render::bands::history::History;
use crate::render::material::style::Style;
use std::sync::{Arc, Mutex};

pub(crate) const TRAILS: ShaderSpec = ShaderSpec {
    label: "motes trails",
    files: shaders!["lanes", "state", "page", "marks", "event_list", "trail_memory", "trail_recording"],
    bindings: &[WRITE, WRITE, WRITE, WRITE],
    kernels: &["age_trails", "add_waypoints", "sample_rows", "report_trails"],
    depth: None,
};

/// The points of a ring besides its samples: one that has expired, the birth, and some bounces.
const SPARE_POINTS: u32 = 8;

/// A trail outlives its particle, so there are this many for each one that the system can hold.
const TRAILS_PER_PARTICLE: usize = 4;
const MIN_TRAILS: usize = 1024;

pub(crate) struct TrailMemory {
    pub block: Arc<Block>,
    pub shape: TrailShape,
    /// The latest that have arrived.
    pub counts: Arc<Mutex<TrailCounts>>,
}

impl TrailMemory {
    /// It has fewer slots than the settings ask for, if one buffer cannot hold them.
    pub fn new(store: &mut Store, settings: &History, style: &Style) -> Result<Self, Error> {
        let (device, capacity) = (store.gpu.device(), store.capacity() as usize);
        let (ring, stride) = (settings.segments as u32 + SPARE_POINTS, 4 * style.format().attribute_count() as u32);
        let slot_words = 1 + size_in_words::<Trail>() + ((1 + ring) * stride) as usize;
        let words = |slots: usize| size_in_words::<TrailCounts>() + slots * slot_words;
        device.check_words("a trail", words(2) as u64)?;
        let wanted = settings.limit_for(capacity).min((TRAILS_PER_PARTICLE * capacity).max(MIN_TRAILS));
        let threads = device.max_groups().saturating_mul(crate::gpu::compute::device::THREADS) as usize;
        let slots = wanted.min(device.largest_words() / slot_words - 1).min(threads);

        let block = store.gpu.shared().trails.allocate(device, words(slots))?;
        store.transfers.push(&block, Contents::Zeros);
        for (bit, _) in waypoints() {
            store.listen(bit, None)?;
        }
        let (seconds, interval) = (settings.seconds, settings.seconds / settings.segments as f32);
        let shape = TrailShape { start: block.start(), slots: slots as u32, ring, stride, seconds, interval };
        Ok(Self { block, shape, counts: Arc::default() })
    }
}

/// The bit of each kind of event that a trail passes through, in the order in which a particle has them.
fn waypoints() -> [(u32, Waypoint); 4] {
    [
        (EventKind::Birth.bit(), Waypoint::Birth),
        (EventKind::Collision.bit(), Waypoint::Collision),
        (JUMP, Waypoint::Jump),
        (EventKind::Death.bit(), Waypoint::Death),
    ]
}

pub(crate) struct TrailRecording {
    pub memory: Arc<TrailMemory>,
    pub sent: Sent,
    pub header: TrailHeader,
    /// For each `Owner`, 1 if its trails no longer follow it.
    pub disowned: Vec<u32>,
    /// Whether it follows the particles. If not, it only clears or shifts the trails.
    pub samples: bool,
    /// Whether the system has events that these trails have not seen.
    pub has_waypoints: bool,
    /// Whether a particle can be born again with the same `Id`. Its death then comes before its birth.
    pub revives: bool,
}

impl TrailRecording {
    pub fn plan(&self, store: &Store, recorder: &mut Recorder, command: u32) -> Result<(), Error> {
        const HEADER_WORDS: usize = size_in_words::<TrailShape>() + size_in_words::<TrailHeader>();
        let TrailMemory { block, shape, counts } = &*self.memory;
        let readback = size_in_words::<TrailCounts>();
        let [parameters, tables] = self.sent.slices();
        let (disowned, disowned_count) = (tables.len() as u32, self.disowned.len() as u32);
        let tables = &[tables, &self.disowned].concat();
        let words = (Inputs { sent: [parameters, tables], births: 0 }, Regions { readback, ..Regions::default() });
        let place = store.send(recorder, "the data of a trail", words, |start| {
            let header = TrailHeader { report: start.readback as u32, disowned, disowned_count, ..self.header };
            read_record::<[u32; HEADER_WORDS]>(&[words_of(shape), words_of(&header)].concat())
        })?;
        let counts = counts.clone();
        recorder.deliver(place, readback, move |words| *lock(&counts) = read_record(words));
        recorder.hold(block);

        let (device, program) = (store.gpu.device(), &self.sent.compiled.program);
        let mut jobs = Jobs { recorder, place, command };
        let mut stages = 0..;
        let mut add = |kernel, page: usize, arguments: Option<[u32; 2]>, groups| {
            let (state, columns, of_page) = store.page_bindings(page);
            let bindings = &[state, columns, Binding::Memory(block.memory().clone())];
            jobs.add(stages.next().unwrap_or(0), (program, kernel), bindings, arguments.unwrap_or(of_page), groups);
        };
        add("age_trails", 0, None, device.looping_groups(shape.slots, 4));
        let mut waypoints = waypoints();
        waypoints.rotate_left(self.revives.into());
        for (bit, kind) in waypoints.into_iter().filter(|_| self.has_waypoints) {
            let list = store.shape.list_of(bit).expect("the system has listened since the trails were made");
            let groups = device.looping_groups(store.shape.listeners[list].room, 8);
            add("add_waypoints", 0, Some([list as u32, kind as u32]), groups);
        }
        for (index, page) in store.pages.iter().enumerate().filter(|_| self.samples) {
            add("sample_rows", index, None, page.groups());
        }
        add("report_trails", 0, None, 1);
        Ok(())
    }
}
