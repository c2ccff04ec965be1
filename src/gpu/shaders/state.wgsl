// What a system keeps on the device besides its particles. `Shape` in shape.rs has the order of the parts.

@group(0) @binding(2) var<storage, read_write> state: array<atomic<u32>>;

fn state_word(at: u32) -> u32 {
    return atomicLoad(&state[pool.state + at]);
}

fn set_state_word(at: u32, value: u32) {
    atomicStore(&state[pool.state + at], value);
}

fn state_float(at: u32) -> f32 {
    return bitcast<f32>(state_word(at));
}

fn set_state_float(at: u32, value: f32) {
    set_state_word(at, bitcast<u32>(value));
}

// These two return what the word held.
fn add_to_state(at: u32, amount: u32) -> u32 {
    return atomicAdd(&state[pool.state + at], amount);
}

fn take_state_word(at: u32) -> u32 {
    return atomicExchange(&state[pool.state + at], 0u);
}

// Adds to a 64-bit total, which is stored as a low and a high word.
fn add_to_total(at: u32, amount: u32) {
    if add_to_state(at, amount) + amount < amount {
        add_to_state(at + 1u, 1u);
    }
}

// The index of the count that an `Owner` belongs to. It is `pool.owner_count` or more if there is none.
fn count_index(owner: u32) -> u32 {
    if pool.group_size == 0u {
        return owner;
    }
    return min(owner - 1u, pool.owner_count * pool.group_size) / pool.group_size;
}

// Where an entry of the queue of births is. The oldest is number 0.
fn queue_entry(number: u32) -> u32 {
    return pool.queue + (state_word(State_queue_head) + number) % pool.queue_size * (QUEUE_VALUES + pool.columns);
}
