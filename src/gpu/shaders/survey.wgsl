// The work on a page between steps: shifting the origin, removing some owners, and measuring what is left.
// It calls the traced functions `shift` and `measure`.

fn survey() {
    let header = read_SurveyHeader(header_start());
    let end = end_row();
    for (row = first_row(); row < end; row += THREADS) {
        if header.cleared_owners > 0u {
            find_owner();
            if owner - header.first_cleared < header.cleared_owners {
                mark(dead_rows(), row);
                continue;
            }
        }
        if any(header.origin != vec3f()) {
            shift();
        }
        measure();
        add_to_extent();
        count_owner();
    }
    share_extent();

    let waiting = select(0u, state_word(State_waiting), page_index() == 0u);
    for (var number = thread_index(); number < waiting; number += thread_count()) {
        let run = queue_entry(number) + QueueEntry_WORDS;
        if pool.group_size != 0u && state_word(run + RUN_OWNER) - header.first_cleared < header.cleared_owners {
            set_state_word(run + RUN_COUNT, 0u);
        }
        for (var axis = 0u; axis < 3u; axis++) {
            set_state_float(run + RUN_POSITION + axis, state_float(run + RUN_POSITION + axis) - header.origin[axis]);
        }
    }
}
