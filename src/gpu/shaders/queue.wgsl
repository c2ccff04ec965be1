// The births that links have queued in a system. They are a ring, from which each step takes those that are due.

// The threads of `queue_births` read the length of the queue, so they cannot change it.
fn extend_queue() {
    if lane == 0u {
        add_to_state(State_waiting, take_state_word(State_incoming));
    }
}

// Starts a frame whose seconds are the bits of `job.first`.
fn age_queue() {
    for (var number = thread_index(); number < state_word(State_waiting); number += thread_count()) {
        let entry = queue_entry(number);
        if state_word(entry + QueueEntry_is_overdue) != 0u {
            set_state_float(entry + QueueEntry_before, state_float(entry + QueueEntry_before) + bitcast<f32>(job.first));
        }
        set_state_word(entry + QueueEntry_is_overdue, 1u);
    }
}

fn is_waiting(entry: u32) -> bool {
    return state_word(entry + QueueEntry_is_taken) == 0u;
}

fn is_due(entry: u32, rest_of_frame: f32) -> bool {
    let before = state_float(entry + QueueEntry_before);
    return is_waiting(entry) && before + DUE_EPSILON * max(rest_of_frame, 1.0) >= rest_of_frame;
}

fn pace_of(run_owner: u32, header: StepHeader) -> f32 {
    if run_owner >= header.pace_count {
        return 1.0;
    }
    return bitcast<f32>(data[pool.tables + header.paces + run_owner]);
}

// The most entries that are left behind the first one that still waits.
var<workgroup> still_waiting: atomic<u32>;

// Runs as one workgroup. It numbers the births that are due in this step, and lists their entries.
fn take_due() {
    let header = read_StepHeader(header_start());
    let waiting = state_word(State_waiting);
    let own = lane_range(waiting);
    var own_runs = 0u;
    var own_births = 0u;
    for (var number = own.x; number < own.y; number++) {
        if is_due(queue_entry(number), header.rest_of_frame) {
            own_runs++;
            own_births += state_word(queue_entry(number) + QueueEntry_WORDS + RUN_COUNT);
        }
    }
    var runs = sum_over_lanes(own_runs);
    var births = sum_over_lanes(own_births);

    // As on the CPU, the game's bursts and the links together can have at most the capacity waiting.
    let room = pool.capacity - header.bursts;
    for (var number = own.x; number < own.y; number++) {
        let entry = queue_entry(number);
        let run = entry + QueueEntry_WORDS;
        if is_due(entry, header.rest_of_frame) {
            let count = state_word(run + RUN_COUNT);
            let first = min(births.before, room);
            let lived = max(state_float(entry + QueueEntry_before) - header.rest_of_frame, 0.0);
            set_state_word(run + RUN_FIRST, first);
            set_state_word(run + RUN_COUNT, min(count, room - first));
            set_state_float(run + RUN_LIVED, lived * pace_of(state_word(run + RUN_OWNER), header));
            set_state_word(entry + QueueEntry_is_taken, 1u);
            set_state_word(pool.due + runs.before, entry);
            // The run may have fewer births than its link asked for, and the rest count as dropped.
            add_to_total(State_link_requests, select(0u, state_word(run + RUN_SEED_BIRTHS), count > 0u));
            runs.before++;
            births.before += count;
        } else if is_waiting(entry) {
            atomicMax(&still_waiting, waiting - number);
        }
    }
    workgroupBarrier();
    storageBarrier();
    if lane == 0u {
        let left = atomicLoad(&still_waiting);
        set_state_word(State_queue_head, (state_word(State_queue_head) + waiting - left) % pool.queue_size);
        set_state_word(State_waiting, left);
        set_state_word(State_due_count, runs.total);
        set_state_word(State_link_births, min(births.total, room));
    }
}
