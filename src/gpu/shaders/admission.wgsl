// Chooses the births that the groups of a pool have room for, so that a full one takes no rows from the others.

const HAS_QUEUE = true;

// It runs after the update, which has counted the survivors of each group.
fn admit_births() {
    header = read_StepHeader(header_start());
    let births = pool.births + state_word(State_link_births);
    for (var index = thread_index(); index < births; index += thread_count()) {
        find_run(index);
        let group = count_index(run_word(RUN_OWNER));
        if group >= pool.owner_count {
            continue;
        }
        if add_to_state(pool.owners + group, 1u) < pool.capacity / pool.owner_count {
            mark(admitted_births(), index);
        } else {
            atomicSub(&state[pool.state + pool.owners + group], 1u);
        }
    }
}

fn rank_births() {
    let admitted = rank_marks(admitted_births(), pool.admitted, pool.capacity);
    if thread_index() == 0u {
        set_state_word(State_admitted, admitted);
    }
}
