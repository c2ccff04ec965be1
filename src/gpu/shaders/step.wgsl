// One step of one page.
// It calls the traced functions `update`, `follow_emitter`, `measure`, `birth`, `death` and `rebirth`.

// The large tables that stay on the device between steps.
@group(0) @binding(4) var<storage> resident: array<u32>;

var<private> header: StepHeader;
var<private> dt: f32;
var<private> dying: bool;
var<private> reborn: bool;
// The seconds for which a dying particle has stood still.
var<private> halted: f32;

// The index of a newborn among all the births of the step, and among those that its run is numbered with.
var<private> birth_index: u32;
var<private> run_index: u32;
// Where its run is: in the state if a link has queued it, and otherwise in `data`.
var<private> run: u32;
var<private> is_queued: bool;

fn look_up(start: u32, len: u32, index: u32) -> u32 {
    if start < RESIDENT {
        return look_up_sent(start, len, index);
    }
    return select(0u, resident[header.resident + start - RESIDENT + min(index, len - 1u)], index < len);
}

// Returns whether the row holds a living particle afterwards.
fn handle_death() -> bool {
    death();
    if reborn {
        // A particle that dies again in this step stays until the next step.
        is_queued = false;
        rebirth();
        add_to_state(State_new_rebirths, 1u);
        return true;
    }
    if dying {
        mark(dead_rows(), row);
    }
    return !dying;
}

fn update_old() {
    header = read_StepHeader(header_start());
    let end = end_row();
    for (row = first_row(); row < end; row += THREADS) {
        dt = header.dt;
        if header.has_pose_deltas != 0u {
            follow_emitter();
        }
        if header.only_moves != 0u {
            measure();
        } else {
            update();
            if dying && !handle_death() {
                continue;
            }
        }
        add_to_extent();
        count_owner();
    }
    share_extent();
}

fn run_word(word: u32) -> u32 {
    if HAS_QUEUE && is_queued {
        return state_word(run + word);
    }
    return data[run + word];
}

// Where the values that a newborn starts from are in `data`, or 0 for the defaults. The arguments are from its run.
fn find_start_values(number: u32, run_owner: u32) -> u32 {
    if number == OWN_VALUES {
        return pool.tables + header.emitter_values + (run_owner - 1u) * pool.columns;
    }
    return select(0u, pool.tables + header.templates + (number - 1u) * pool.columns, number != 0u);
}

fn start_value(start: u32, column: u32, fallback: u32) -> u32 {
    if HAS_QUEUE && is_queued {
        return state_word(run + RUN_WORDS + column);
    }
    return select(fallback, data[start + column], start != 0u);
}

// Where one of the step's runs starts. Those from the queue have a list of their own.
fn run_start(number: u32) -> u32 {
    if HAS_QUEUE && is_queued {
        return state_word(pool.due + number) + QueueEntry_WORDS;
    }
    return pool.tables + header.runs + number * RUN_WORDS;
}

// As on the CPU, the births of links come after the game's bursts, and before the births of emitters.
fn find_run() {
    let link_births = select(0u, state_word(State_link_births), HAS_QUEUE && birth_index >= header.bursts);
    is_queued = birth_index - header.bursts < link_births;
    run_index = birth_index - select(link_births, header.bursts, is_queued);
    let count = select(header.run_count, state_word(State_due_count), HAS_QUEUE && is_queued);
    var found = 0u;
    for (var jump = 1u << firstLeadingBit(count); jump > 0u; jump /= 2u) {
        run = run_start(min(found + jump, count - 1u));
        if found + jump < count && run_word(RUN_FIRST) <= run_index {
            found += jump;
        }
    }
    run = run_start(found);
}

fn spawn() {
    header = read_StepHeader(header_start());
    let accepted = accepted_births();
    for (var newborn = thread_index(); newborn < accepted; newborn += thread_count()) {
        row = page_len() + newborn;
        birth_index = state_word(State_births_taken) + newborn;
        find_run();

        // A newborn is counted before it is born, so that a full group refuses it.
        let group = count_index(run_word(RUN_OWNER));
        let is_grouped = pool.group_size != 0u && group < pool.owner_count;
        var is_alive = !is_grouped || add_to_state(pool.owners + group, 1u) < pool.capacity / pool.owner_count;
        if is_alive {
            birth();
            is_alive = !dying || handle_death();
        } else {
            mark(dead_rows(), row);
            add_to_state(State_new_refusals, 1u);
        }

        if is_alive {
            add_to_extent();
        }
        if is_alive && !is_grouped {
            count_owner();
        } else if !is_alive && is_grouped {
            atomicSub(&state[pool.state + pool.owners + group], 1u);
        }
    }
    share_extent();
}
