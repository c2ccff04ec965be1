// The state of a system, for kernels that only read it. Plain loads are cached better than atomic ones.

@group(0) @binding(2) var<storage> state: array<u32>;

fn state_word(at: u32) -> u32 {
    return state[pool.state + at];
}
