// One step of one page. It calls the traced functions `follow_emitter`, `update`, `birth`, `death` and `rebirth`.

struct Header {
    births: u32,
    dt: f32,
    first_id: u32,
    // Where the runs of births start in `data`. Each run starts with the index of its first birth.
    runs: u32,
    run_count: u32,
    run_words: u32,
    // Whether any emitter has a time of its own or has moved its particles.
    has_pose_deltas: u32,
    // Whether the particles only follow their emitters, with no update.
    only_moves: u32,
}

// The data sent with this step, and the large tables that stay on the device between steps.
@group(0) @binding(4) var<storage> data: array<u32>;
@group(0) @binding(5) var<storage> resident: array<u32>;

var<private> dt: f32;
var<private> birth_index: u32;
var<private> run: u32;
var<private> dying: bool;
var<private> reborn: bool;

fn look_up(start: u32, len: u32, index: u32) -> u32 {
    if index >= len {
        return 0u;
    }
    if start >= RESIDENT {
        return resident[start - RESIDENT + index];
    }
    return data[start + index];
}

fn handle_death() {
    death();
    if reborn {
        // A particle that dies again in this step stays until the next step.
        rebirth();
        atomicAdd(&state.new_rebirths, 1u);
    } else if dying {
        mark_dead();
    }
}

fn update_old(thread: Thread) {
    row = thread_index(thread);
    if row >= state.lens[page.index] {
        return;
    }
    dt = inputs.header.dt;
    if inputs.header.has_pose_deltas != 0u {
        follow_emitter();
    }
    if inputs.header.only_moves != 0u {
        return;
    }
    update();
    if dying {
        handle_death();
    }
}

fn run_start(index: u32) -> u32 {
    return inputs.header.runs + index * inputs.header.run_words;
}

fn spawn(thread: Thread) {
    let newborn = thread_index(thread);
    if newborn >= accepted_births() {
        return;
    }
    row = state.lens[page.index] + newborn;
    birth_index = state.births_taken + newborn;

    // A binary search for the run that this birth belongs to.
    var found = 0u;
    for (var jump = 1u << firstLeadingBit(inputs.header.run_count); jump > 0u; jump /= 2u) {
        if found + jump < inputs.header.run_count && data[run_start(found + jump)] <= birth_index {
            found += jump;
        }
    }
    run = run_start(found);
    birth();
    if dying {
        handle_death();
    }
}
