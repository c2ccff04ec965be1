// One step of one page.
// It calls the traced functions `update`, `follow_emitter`, `measure`, `birth`, `death` and `rebirth`.

// The large tables that stay on the device between steps.
@group(0) @binding(4) var<storage> resident: array<u32>;

var<private> dt: f32;
var<private> dying: bool;
var<private> reborn: bool;
// The seconds for which a dying particle has stood still.
var<private> halted: f32;

// The index of a newborn among those that the step has room for.
var<private> birth_index: u32;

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

fn spawn() {
    header = read_StepHeader(header_start());
    let accepted = accepted_births();
    for (var newborn = thread_index(); newborn < accepted; newborn += thread_count()) {
        row = page_len() + newborn;
        birth_index = state_word(State_births_taken) + newborn;
        if pool.group_size == 0u {
            find_run(birth_index);
        } else {
            find_run(state_word(pool.admitted + birth_index));
        }
        // A group has counted the newborn already, when it admitted it.
        let group = count_index(run_word(RUN_OWNER));
        birth();
        if !dying || handle_death() {
            add_to_extent();
            if pool.group_size == 0u {
                count_owner();
            }
        } else if pool.group_size != 0u && group < pool.owner_count {
            atomicSub(&state[pool.state + pool.owners + group], 1u);
        }
    }
    if pool.group_size != 0u {
        clear_sections(admitted_births());
    }
    share_extent();
}
