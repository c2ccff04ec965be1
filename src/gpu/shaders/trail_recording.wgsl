// Extends trails to their particles. It calls the traced functions `pack` and `identify`.
//
// Rows move, so a trail is found by the `Id` of its particle, in the slot with that number or in one of a few others.
// Those are far apart, because a burst takes many slots in a row.

const PROBES = 32u;
const NO_TRAIL = 0xffffffffu;

@group(0) @binding(4) var<storage, read_write> trails: array<atomic<u32>>;

var<private> header: TrailHeader;
var<private> id: u32;
var<private> owner: u32;
// Where the event that is packed is in the state. It is 0 for a row.
var<private> event: u32;
// Where `put` writes.
var<private> point: u32;

fn load(column: u32) -> u32 {
    if event != 0u {
        return state_word(event + EventRecord_WORDS + column);
    }
    return columns[column_word(column, row)];
}

fn load_float(column: u32) -> f32 {
    return bitcast<f32>(load(column));
}

fn set_trail_word(at: u32, value: u32) {
    atomicStore(&trails[at], value);
}

fn set_trail_float(at: u32, value: f32) {
    set_trail_word(at, bitcast<u32>(value));
}

fn put(index: u32, words: vec4u) {
    for (var word = 0u; word < 4u; word++) {
        set_trail_word(point + 4u * index + word, words[word]);
    }
}

fn copy_words(source: u32, destination: u32, first: u32, end: u32) {
    for (var word = first; word < end; word++) {
        set_trail_word(destination + word, trail_word(source + word));
    }
}

fn begin_trails() {
    shape = read_TrailShape(header_start());
    header = read_TrailHeader(header_start() + TrailShape_WORDS);
}

fn pace_of(of_owner: u32) -> f32 {
    if of_owner >= header.pace_count {
        return 1.0;
    }
    return bitcast<f32>(data[pool.tables + header.paces + of_owner]);
}

fn count_dropped(points: u32) {
    atomicAdd(&trails[shape.start + TrailCounts_points_dropped], points);
}

// Advances the clock of each trail, and frees those that have faded or are cleared.
fn age_trails() {
    begin_trails();
    for (var slot = thread_index(); slot < shape.slots; slot += thread_count()) {
        if trail_word(key_at(slot)) == FREE {
            continue;
        }
        let trail = trail_at(slot);
        var own = trail_word(trail + Trail_owner);
        if own < header.disowned_count && data[pool.tables + header.disowned + own] != 0u {
            own = 0u;
            set_trail_word(trail + Trail_owner, own);
        }
        // The trail of a living particle must outlast a long frame, since its head is about to be renewed.
        let has_faded = along(trail, head_of(trail)) >= 1.0;
        set_trail_float(trail + Trail_clock, trail_float(trail + Trail_clock) + header.seconds * pace_of(own));
        let has_ended = trail_word(key_at(slot)) == ENDED && along(trail, head_of(trail)) >= 1.0;
        if has_faded || has_ended || own - header.first_cleared < header.cleared_owners {
            set_trail_word(key_at(slot), FREE);
            atomicSub(&trails[shape.start + TrailCounts_trails], 1u);
            continue;
        }
        for (var word = 0u; any(header.origin != vec3f()) && word < 3u * (1u + shape.ring); word++) {
            let at = head_of(trail) + word / 3u * shape.stride + word % 3u;
            set_trail_float(at, trail_float(at) - header.origin[word % 3u]);
        }
    }
}

fn own_key() -> u32 {
    return id % (ENDED - 1u) + 1u;
}

// Changes the first slot that has the key `old` to the particle's own.
fn claim_slot(old: u32) -> u32 {
    for (var probe = 0u; probe < min(PROBES, shape.slots); probe++) {
        let slot = (id % shape.slots + probe * (shape.slots / 8u * 3u + 1u)) % shape.slots;
        if trail_word(key_at(slot)) == old
            && (old == own_key() || atomicCompareExchangeWeak(&trails[key_at(slot)], old, own_key()).exchanged) {
            return slot;
        }
    }
    return NO_TRAIL;
}

// Finds the particle's slot, or starts a trail. If none is free, it takes that of a dead particle.
fn find_slot() -> u32 {
    var slot = claim_slot(own_key());
    if slot != NO_TRAIL {
        return slot;
    }
    slot = claim_slot(FREE);
    if slot != NO_TRAIL {
        atomicAdd(&trails[shape.start + TrailCounts_trails], 1u);
    } else {
        slot = claim_slot(ENDED);
        if slot == NO_TRAIL {
            count_dropped(1u);
            return slot;
        }
        count_dropped(ring_len(trail_at(slot)));
    }
    for (var word = 0u; word < Trail_WORDS; word++) {
        set_trail_word(trail_at(slot) + word, 0u);
    }
    set_trail_word(trail_at(slot) + Trail_owner, owner);
    return slot;
}

// Packs the particle into the head, at this time. An event has a position of its own.
fn set_head(trail: u32, time: f32) {
    point = head_of(trail);
    pack();
    for (var axis = 0u; event != 0u && axis < 3u; axis++) {
        set_trail_word(point + axis, state_word(event + EventRecord_position + axis));
    }
    set_trail_float(point + POINT_TIME, time);
    set_trail_word(point + POINT_GAP, atomicExchange(&trails[trail + Trail_has_jumped], 0u));
    // A newborn has not been through the update policy, so its first point takes the look of its second.
    if atomicExchange(&trails[trail + Trail_is_newborn], 0u) != 0u {
        copy_words(point, ring_point(trail, 0u), 3u, POINT_TIME);
        copy_words(point, ring_point(trail, 0u), POINT_TIME + 4u, shape.stride);
    }
}

// Adds a copy of the head to the ring.
fn keep_head(trail: u32) {
    if ring_len(trail) == shape.ring && along(trail, ring_point(trail, shape.ring - 2u)) < 1.0 {
        count_dropped(1u);
    }
    atomicAdd(&trails[trail + Trail_pushed], 1u);
    copy_words(head_of(trail), ring_point(trail, 0u), 0u, shape.stride);
}

fn newest_time(trail: u32) -> f32 {
    return select(-1e30, trail_float(ring_point(trail, 0u) + POINT_TIME), ring_len(trail) > 0u);
}

// Adds the events in the list `job.first`, whose kind is `job.second`.
fn add_waypoints() {
    begin_trails();
    let list = event_list(job.first);
    if thread_index() == 0u {
        count_dropped(state_word(list.counts + EventCounts_raised) - event_count(list));
    }
    for (var rank = thread_index(); rank < event_count(list); rank += thread_count()) {
        event = ordered_event(list, rank);
        identify();
        // Only a birth starts a trail here, because two events of another kind could each start one.
        var slot = claim_slot(own_key());
        if job.second == BIRTH {
            slot = find_slot();
        }
        // A frame of several steps can have several of one kind for a particle. Only one thread may write them.
        let stamp = header.serial * 4u + job.second + 1u;
        if slot == NO_TRAIL || atomicExchange(&trails[trail_at(slot) + Trail_stamp], stamp) == stamp {
            continue;
        }
        let trail = trail_at(slot);
        let clock = trail_float(trail + Trail_clock);
        let time = clock + (header.delay - state_float(event + EventRecord_elapsed)) * pace_of(owner);
        if job.second == JUMP {
            // The head is the last point before the gap.
            if trail_float(head_of(trail) + POINT_TIME) > newest_time(trail) {
                keep_head(trail);
            }
            set_trail_word(trail + Trail_has_jumped, 1u);
        } else if job.second == DEATH {
            set_head(trail, max(min(time, clock), newest_time(trail)));
            set_trail_word(key_at(slot), ENDED);
        } else {
            set_head(trail, max(select(time, min(time, clock), job.second == BIRTH), newest_time(trail)));
            keep_head(trail);
            set_trail_word(trail + Trail_is_newborn, u32(job.second == BIRTH));
        }
    }
}

fn sample_rows() {
    begin_trails();
    let end = end_row();
    for (row = first_row(); row < end; row += THREADS) {
        identify();
        let slot = find_slot();
        if slot == NO_TRAIL {
            continue;
        }
        let trail = trail_at(slot);
        let clock = trail_float(trail + Trail_clock);
        set_head(trail, clock);
        if clock - newest_time(trail) >= shape.interval || trail_word(head_of(trail) + POINT_GAP) != 0u {
            keep_head(trail);
        }
    }
}

fn report_trails() {
    begin_trails();
    if lane < TrailCounts_WORDS {
        data[dispatch.readback + header.report + lane] = trail_word(shape.start + lane);
    }
}
