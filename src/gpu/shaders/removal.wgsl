// Removes the dead particles of a page, and reports to the CPU. It is the same for every layout.

// At most half of the rows can be holes that a living particle moves into.
fn max_holes() -> u32 {
    return pool.page_rows / 2u;
}

fn count_page(dead: u32) {
    let born = accepted_births();
    let end = page_len() + born;
    set_state_word(State_dead, min(dead, end));
    set_state_word(State_end, end);
    set_state_word(State_WORDS + page_index(), end - min(dead, end));
    add_to_state(State_births_taken, born);
    add_to_total(State_accepted_births, born);
    add_to_total(State_reborn, take_state_word(State_new_rebirths));
}

fn end_command() {
    if lane == 0u {
        set_state_word(State_births_taken, 0u);
        set_state_word(State_admitted, 0u);
        add_to_state(State_link_ids, take_state_word(State_link_births));
    }
    if lane < 8u {
        set_state_word(State_extent + lane, take_state_word(State_new_extent + lane));
    }
    // A group is not empty while it has births in the queue.
    for (var number = lane; pool.group_size != 0u && number < state_word(State_waiting); number += THREADS) {
        let entry = queue_entry(number);
        let group = count_index(state_word(entry + QueueEntry_WORDS + RUN_OWNER));
        if state_word(entry + QueueEntry_is_taken) == 0u && group < pool.owner_count {
            add_to_state(pool.owners + group, 1u);
        }
    }
}

// A report is the `State`, the length of each page, and then the count of each owner.
fn write_report() {
    let report = dispatch.readback + pool.report;
    let words = State_WORDS + pool.page_count;
    let is_wanted = (job.second & REPORTS) != 0u;
    for (var word = lane; is_wanted && word < words; word += THREADS) {
        data[report + word] = state_word(word);
        if word == State_ties {
            set_state_word(word, 0u);
        }
    }
    for (var index = lane; index < pool.owner_count; index += THREADS) {
        let count = take_state_word(pool.owners + index);
        if is_wanted {
            data[report + words + index] = count;
        }
    }
}

// Lists the holes, and sets the page's new length.
fn rank_dead() {
    let dead = rank_marks(dead_rows(), pool.holes, max_holes());
    if thread_index() == 0u {
        count_page(dead);
    }
    let is_last = job.group == 0u && (job.second & ENDS_COMMAND) != 0u;
    storageBarrier();
    if is_last {
        end_command();
    }
    storageBarrier();
    if is_last {
        write_report();
    }
}

// Moves the living particles that are past the page's new end into the holes before it, the last into the first.
fn fill_holes() {
    let dead = state_word(State_dead);
    for (var from_end = thread_index(); from_end < dead; from_end += thread_count()) {
        row = state_word(State_end) - 1u - from_end;
        if !was_marked(dead_rows(), row) {
            let later_survivors = from_end - (dead - marks_before(dead_rows(), row));
            let hole = min(state_word(pool.holes + later_survivors), row);
            for (var column = 0u; column < pool.columns; column++) {
                columns[column_word(column, hole)] = columns[column_word(column, row)];
            }
        }
    }
    clear_sections(dead_rows());
}

// Zeroes the state from the word `job.first` to the end of the pages' lengths.
fn clear() {
    for (var word = job.first + lane; word < State_WORDS + pool.page_count; word += THREADS) {
        set_state_word(word, 0u);
    }
}
