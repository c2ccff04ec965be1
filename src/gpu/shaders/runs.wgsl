// Finds the run that a birth belongs to. `HAS_QUEUE` says whether it can be one that a link has queued.

var<private> header: StepHeader;

// The index of the birth among those that its run is numbered with.
var<private> run_index: u32;
// Where its run is: in the state if it is queued, and otherwise in `data`.
var<private> run: u32;
var<private> is_queued: bool;

fn run_word(word: u32) -> u32 {
    if HAS_QUEUE && is_queued {
        return state_word(run + word);
    }
    return data[run + word];
}

// Where one of the step's runs starts. Those from the queue have a list of their own.
fn run_start(number: u32) -> u32 {
    if HAS_QUEUE && is_queued {
        return state_word(pool.due + number) + QueueEntry_WORDS;
    }
    return pool.tables + header.runs + number * RUN_WORDS;
}

// As on the CPU, the births of links come after the game's bursts, and before the births of emitters.
fn find_run(index: u32) {
    let link_births = select(0u, state_word(State_link_births), HAS_QUEUE && index >= header.bursts);
    is_queued = index - header.bursts < link_births;
    run_index = index - select(link_births, header.bursts, is_queued);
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
