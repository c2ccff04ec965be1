// Puts events in order, and copies them out. `job.first` is the index of their list.

fn reset_events() {
    if lane < EventCounts_WORDS {
        set_state_word(event_list(job.first).counts + lane, 0u);
    }
}

fn rank_events() {
    let list = event_list(job.first);
    let added = rank_marks(event_marks(list), 0u, 0u);
    if thread_index() == 0u {
        set_state_word(list.counts + EventCounts_ordered, add_to_state(list.counts + EventCounts_ranked, added));
        let lost = max(state_word(list.counts + EventCounts_raised), list.limit) - list.limit;
        add_to_total(State_events_lost, lost - state_word(list.counts + EventCounts_lost));
        set_state_word(list.counts + EventCounts_lost, lost);
    }
}

fn order_events() {
    let list = event_list(job.first);
    let first = state_word(list.counts + EventCounts_ordered);
    for (var number = first + thread_index(); number < event_count(list); number += thread_count()) {
        let rank = marks_before(event_marks(list), state_word(stored_event(list, number) + EventRecord_mark));
        set_state_word(list.order + min(first + rank, list.room - 1u), number);
    }
    clear_sections(event_marks(list));
}

// Writes how many events the frame has within the limit, and then the first of them.
fn export_events() {
    let header = read_ExportHeader(header_start());
    let list = event_list(job.first);
    let start = header.start + select(dispatch.scratch, dispatch.readback, header.is_for_cpu != 0u);
    let count = min(event_count(list), list.limit);
    let words = EventRecord_WORDS + pool.columns;
    if thread_index() == 0u {
        data[start] = count;
    }
    for (var word = thread_index(); word < min(count, header.room) * words; word += thread_count()) {
        data[start + 1u + word] = state_word(ordered_event(list, word / words) + word % words);
    }
}
