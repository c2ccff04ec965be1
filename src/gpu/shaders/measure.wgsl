// Finds the bounds of the living particles, and their owners. It calls the traced function `find_owner`.

// Traced code sets these. The first has the bits of x, y, z and the longest side.
var<private> measured: vec4u;
var<private> speed_squared: u32;
var<private> owner: u32;

// The two halves of `State.extent`, for the rows of this thread and for those of its workgroup.
var<private> highest: vec4u;
var<private> lowest: vec4u;
var<workgroup> extent: array<atomic<u32>, 8>;

// Converts the bits of floats to integer keys that compare in the same way as the floats.
fn ordered_keys(bits: vec4u) -> vec4u {
    return bits ^ select(vec4u(0x80000000u), vec4u(0xffffffffu), bits >= vec4u(0x80000000u));
}

// A key of zero stands for no number.
fn unless_nan(bits: vec4u, keys: vec4u) -> vec4u {
    return select(vec4u(0u), keys, (bits & vec4u(0x7fffffffu)) <= vec4u(0x7f800000u));
}

fn add_to_extent() {
    let low = vec4u(measured.xyz, speed_squared);
    let keys = ordered_keys(low);
    highest = max(highest, unless_nan(measured, ordered_keys(measured)));
    lowest = max(lowest, unless_nan(low, vec4u(~keys.xyz, keys.w)));
}

// A group needs its exact count. Any other owner only needs to be found, which takes far fewer atomics.
fn count_owner() {
    if pool.owner_count > 0u {
        find_owner();
        let index = count_index(owner);
        if index < pool.owner_count && (pool.group_size != 0u || state_word(pool.owners + index) == 0u) {
            add_to_state(pool.owners + index, 1u);
        }
    }
}

// Every lane must call it. Few of them find a new extreme, so each tests before it takes its turn at an atomic.
fn share_extent() {
    for (var index = 0u; index < 8u; index++) {
        let key = select(highest, lowest, index >= 4u)[index % 4u];
        if key > atomicLoad(&extent[index]) {
            atomicMax(&extent[index], key);
        }
    }
    workgroupBarrier();
    if lane < 8u && atomicLoad(&extent[lane]) > state_word(State_new_extent + lane) {
        atomicMax(&state[pool.state + State_new_extent + lane], atomicLoad(&extent[lane]));
    }
}
