//! The records and constants that the Rust code and the shaders share.

use super::compute::device::THREADS;
use super::compute::heap::ALIGNMENT;
use super::compute::record::{records, size_in_words};
use super::compute::recorder::MAX_JOBS;
use crate::emit::birth_run::BirthRun;
use crate::emit::pose_delta::PoseDelta;
use crate::emit::queue::DUE_EPSILON;
use glam::Vec3;
use std::mem::offset_of;
use std::sync::LazyLock;

/// The rows that a workgroup takes.
pub(super) const GROUP_ROWS: u32 = 4 * THREADS;

/// The marks that a workgroup ranks.
pub(super) const SECTION_MARKS: u32 = 128 * THREADS;

/// How many events of one kind a row can have in a step.
pub(super) const EVENT_SITES: u32 = 4;

/// Bits of `job.second` for `rank_dead`: it is the last of its command, and that command writes a report.
pub(super) const ENDS_COMMAND: u32 = 1 << 8;
pub(super) const REPORTS: u32 = 1 << 9;

/// This bit is set in the start of a table that stays on the device.
pub(super) const RESIDENT: u32 = 1 << 31;

/// An entry of the queue is a [`QueueEntry`], a run, and then the values that its newborns start from.
pub(super) const QUEUE_VALUES: usize = size_in_words::<QueueEntry>() + BirthRun::WORDS;

/// The values of a pass of the radix sort, and the entries that one of its workgroups takes.
pub(super) const DIGITS: u32 = 256;
pub(super) const PARTITION_SIZE: u32 = 16 * THREADS;

/// The values of [`State::ties`]: a sort found at most `MAX_TIES` particles with one main key, or more.
pub(super) const FEW_TIES: u32 = 1;
const MANY_TIES: u32 = 2;
const MAX_TIES: u32 = 32;

/// The instances of a draw call come after the arguments of that call.
pub(super) const ARGUMENT_WORDS: usize = 8;

/// The kinds of point that a trail passes through, as `add_waypoints` numbers them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Waypoint {
    Birth,
    Collision,
    Jump,
    Death,
}

records! {
    write_records;

    /// Where a system is on the device. Every job starts with one.
    struct Pool {
        capacity: u32,
        columns: u32,
        page_rows: u32,
        page_count: u32,
        /// The start of its state in that buffer. The next six are offsets from there.
        state: u32,
        queue: u32,
        due: u32,
        dead_rows: u32,
        holes: u32,
        admitted: u32,
        owners: u32,
        /// How many entries the queue has room for.
        queue_size: u32,
        /// How many owners are counted, or how many groups if it has a `group_size`.
        owner_count: u32,
        group_size: u32,
        /// The births in the command's runs.
        births: u32,
        /// Where the command's report goes in the readback.
        report: u32,
        /// These three are in `data`.
        event_lists: u32,
        parameters: u32,
        tables: u32,
    }

    /// The start of a system's state. The length of each page follows it.
    struct State {
        /// Totals, as a low and a high word. `clear` keeps them, unless the system is restarted.
        accepted_births: [u32; 2],
        reborn: [u32; 2],
        link_requests: [u32; 2],
        events_lost: [u32; 2],
        /// How many ids the births of links have taken.
        link_ids: u32,
        /// The largest x, y, z and side, the complements of the least x, y and z, and the largest squared speed.
        /// They are `ordered_keys`.
        extent: [u32; 8],
        /// The same, as far as the current command has got.
        new_extent: [u32; 8],
        /// What the sorts since the last report have found, or 0.
        ties: u32,
        /// How many of the step's births the pages have taken so far.
        births_taken: u32,
        /// How many of them the groups of a pool have room for.
        admitted: u32,
        /// These have not been added to their total yet.
        new_rebirths: u32,
        /// The dead rows of the current page, and its rows with those.
        dead: u32,
        end: u32,
        /// The queue: its first entry, its length, and the entries that are being added.
        queue_head: u32,
        waiting: u32,
        incoming: u32,
        /// The entries and the births that this step takes from the queue.
        due_count: u32,
        link_births: u32,
    }

    /// Its offsets are from `Pool::tables`.
    struct StepHeader {
        dt: f32,
        rest_of_frame: f32,
        first_id: u32,
        runs: u32,
        run_count: u32,
        /// How many of the births are the game's own bursts.
        bursts: u32,
        templates: u32,
        emitter_values: u32,
        paces: u32,
        pace_count: u32,
        /// Whether any emitter has a time of its own or has moved its particles.
        has_pose_deltas: u32,
        /// Whether the particles only follow their emitters, with no update.
        only_moves: u32,
        /// Where its large tables start in their buffer.
        resident: u32,
    }

    struct SurveyHeader {
        origin: Vec3,
        first_cleared: u32,
        cleared_owners: u32,
    }

    /// Where the events of one kind are in the state.
    struct EventList {
        counts: u32,
        order: u32,
        records: u32,
        marks: u32,
        /// How many events it can store, and how many of those are passed on.
        room: u32,
        limit: u32,
    }

    /// The counts of an [`EventList`] in the current frame.
    struct EventCounts {
        raised: u32,
        /// How many have a rank, and how many had one before the last round.
        ranked: u32,
        ordered: u32,
        lost: u32,
    }

    /// The fields of an [`Event`](crate::Event).
    struct EventRecord {
        mark: u32,
        elapsed: f32,
        overshoot: f32,
        impact: f32,
        normal: Vec3,
        position: Vec3,
    }

    struct ExportHeader {
        /// In the readback if it is for the CPU, and otherwise in the scratch.
        start: u32,
        is_for_cpu: u32,
        room: u32,
    }

    struct LinkHeader {
        /// Where the parent's events are in the scratch, and the most that there can be.
        events: u32,
        room: u32,
        /// The births of each.
        count: u32,
        parent_columns: u32,
        /// The column of `Owner`, if the parent has groups.
        parent_owner: u32,
        parent_group_size: u32,
        /// Among the tables: a run, and the delta that undoes its pose.
        placements: u32,
        placement_count: u32,
    }

    struct QueueEntry {
        /// The seconds from its births to the end of the frame.
        before: f32,
        /// Whether that frame has begun.
        is_overdue: u32,
        is_taken: u32,
    }

    /// The camera that drew the scene's depth, in the space of the particles.
    struct Scene {
        clip_from_own: [f32; 16],
        own_from_clip: [f32; 16],
        /// Its position with w = 1, or the direction towards it with w = 0.
        eye: [f32; 4],
    }

    struct DrawHeader {
        vertices: u32,
        /// The words from one instance to the next.
        stride: u32,
        instances_per_call: u32,
        /// The most particles that there can be.
        max_len: u32,
        radius_per_size: f32,
        radius_per_speed: f32,
        is_ribbon: u32,
        max_segment_length: f32,
        /// Whether the distances of a measured band are fractions of its length.
        fits_length: u32,
        /// The first word of a point's `Axis` and `Travel`, which end with the point.
        own_parts: u32,
        /// Among the tables: the frustum, the start of each draw call among the instances, and the jumps of ribbons.
        planes: u32,
        calls: u32,
        jumps: u32,
        jump_count: u32,
        /// For trails, the tables also say of this many owners whether they are hidden.
        hidden: u32,
        hidden_count: u32,
        key_count: u32,
        /// The key that a radix sort starts with.
        first_key: u32,
        /// Where its entries start in their buffers.
        entries: u32,
        /// In the scratch: the number of particles, and the lists that the sort and a ribbon need.
        count: u32,
        keys: u32,
        ranks: u32,
        digit_counts: u32,
        ribbons: u32,
    }

    struct TrailShape {
        /// Where the trails are in their buffer.
        start: u32,
        slots: u32,
        /// The points of a slot's ring, and the words of a point.
        ring: u32,
        stride: u32,
        seconds: f32,
        /// The seconds between two samples.
        interval: f32,
    }

    struct TrailHeader {
        /// The seconds since the last recording, and those from the moment that is drawn to the end of the frame.
        seconds: f32,
        delay: f32,
        serial: u32,
        paces: u32,
        pace_count: u32,
        origin: Vec3,
        first_cleared: u32,
        cleared_owners: u32,
        /// Among the tables, whether the trails of each owner are let go.
        disowned: u32,
        disowned_count: u32,
        report: u32,
    }

    struct TrailCounts {
        trails: u32,
        points_dropped: u32,
    }

    struct Trail {
        /// The seconds that it has lived, at the pace of its owner.
        clock: f32,
        owner: u32,
        /// How many points its ring has had.
        pushed: u32,
        has_jumped: u32,
        is_newborn: u32,
        /// The last recording and kind of waypoint that added to it.
        stamp: u32,
    }
}

/// The WGSL of all the above.
pub(super) static COMMON_WGSL: LazyLock<String> = LazyLock::new(|| {
    let run = |offset: usize| (offset / 4) as u32;
    macro_rules! constants {
        ($($name:ident $(= $value:expr)?),*) => {
            [$(format!("const {} = {}u;\n", stringify!($name), constants!(@ $name $($value)?))),*].concat()
        };
        (@ $name:ident) => { $name };
        (@ $name:ident $value:expr) => { $value };
    }
    let constants = constants!(
        THREADS,
        MAX_JOBS,
        GROUP_ROWS,
        SECTION_MARKS,
        EVENT_SITES,
        ENDS_COMMAND,
        REPORTS,
        RESIDENT,
        QUEUE_VALUES,
        DIGITS,
        PARTITION_SIZE,
        FEW_TIES,
        MANY_TIES,
        MAX_TIES,
        ARGUMENT_WORDS,
        COLUMN_ALIGNMENT = ALIGNMENT,
        BIRTH = Waypoint::Birth as u32,
        JUMP = Waypoint::Jump as u32,
        DEATH = Waypoint::Death as u32,
        OWN_VALUES = BirthRun::OWN_VALUES,
        PLACEMENT_WORDS = BirthRun::WORDS + PoseDelta::WORDS,
        RUN_WORDS = BirthRun::WORDS,
        RUN_FIRST = run(offset_of!(BirthRun, first)),
        RUN_COUNT = run(offset_of!(BirthRun, count)),
        RUN_OWNER = run(offset_of!(BirthRun, owner)),
        RUN_LIVED = run(offset_of!(BirthRun, lived)),
        RUN_POSITION = run(offset_of!(BirthRun, position)),
        RUN_SEED_BIRTHS = run(offset_of!(BirthRun, seed_births))
    );
    format!("{constants}const DUE_EPSILON = {DUE_EPSILON:e};\n{}", write_records())
});
