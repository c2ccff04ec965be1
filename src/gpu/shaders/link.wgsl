// Turns the events of a parent into entries of its child's queue. It calls the traced function `inherit`.

// Where the event and the placement of its births are in `data`, and where its run is in the state.
var<private> event: u32;
var<private> placement: u32;
var<private> run: u32;

// Counts the events of a frame from 0.
var<private> event_number: u32;

fn parent_word(column: u32) -> u32 {
    return data[event + EventRecord_WORDS + column];
}

// Adds `a * b` to a 64-bit total.
fn add_product(at: u32, a: u32, b: u32) {
    let middle = vec2u((a >> 16u) * (b & 0xffffu), (a & 0xffffu) * (b >> 16u));
    add_to_total(at, (a & 0xffffu) * (b & 0xffffu));
    add_to_total(at, middle.x << 16u);
    add_to_total(at, middle.y << 16u);
    add_to_state(at + 1u, (a >> 16u) * (b >> 16u) + (middle.x >> 16u) + (middle.y >> 16u));
}

fn queue_births() {
    let header = read_LinkHeader(header_start());
    let events = dispatch.scratch + header.events;
    let waiting = state_word(State_waiting);
    let queued = min(min(data[events], header.room), pool.queue_size - waiting);
    if thread_index() == 0u {
        set_state_word(State_incoming, queued);
        add_product(State_link_requests, data[events] - queued, header.count);
    }
    for (var number = thread_index(); number < queued; number += thread_count()) {
        event_number = number;
        event = events + 1u + number * (EventRecord_WORDS + header.parent_columns);
        // The first placement is that of the whole system, and each group has another.
        var index = 0u;
        if header.parent_group_size != 0u && parent_word(header.parent_owner) != 0u {
            index = 1u + (parent_word(header.parent_owner) - 1u) / header.parent_group_size;
        }
        index = select(0u, index, index < header.placement_count);
        placement = pool.tables + header.placements + index * PLACEMENT_WORDS;

        let entry = queue_entry(waiting + number);
        run = entry + QueueEntry_WORDS;
        set_state_word(entry + QueueEntry_before, data[event + EventRecord_elapsed]);
        set_state_word(entry + QueueEntry_is_overdue, 0u);
        set_state_word(entry + QueueEntry_is_taken, 0u);
        for (var word = 0u; word < RUN_WORDS; word++) {
            set_state_word(run + word, data[placement + word]);
        }
        inherit();
    }
}
