// Removes dead particles, and does the other work on a page that is not part of a policy.
//
// The marks alone decide which particle fills which hole, so the arrangement of the rows never depends on timing.

struct Header {
    // This is the only field that `count_dead` reads. It is also the first field of a step's header.
    births: u32,
    cleared_owner: u32,
    owner_count: u32,
    unused: u32,
    padding: vec4u,
}

// A bit for each owner.
@group(0) @binding(4) var<storage, read_write> owners: array<atomic<u32>>;

var<private> owner: u32;
// The bits of x, y, z and the longest side.
var<private> measured: vec4u;

fn load_marks(word: u32) -> u32 {
    return atomicLoad(&state.marks[word]);
}

// Adds to a 64-bit total, which is stored as a low and a high word.
fn add_u64(total: vec2u, amount: u32) -> vec2u {
    let low = total.x + amount;
    return vec2u(low, total.y + u32(low < amount));
}

// Runs as one workgroup. It replaces each section's count with the sum of the counts before it.
// It also sets the page's new length.
fn count_dead(thread: Thread) {
    let born = accepted_births();
    let end = state.lens[page.index] + born;
    let sections = lane_range(thread.lane, (end + SECTION_ROWS - 1u) / SECTION_ROWS);
    var lane_dead = 0u;
    for (var section = sections.x; section < sections.y; section++) {
        lane_dead += load_marks(count_word(section));
    }
    storageBarrier();
    var dead = exclusive_sum(thread.lane, lane_dead);
    for (var section = sections.x; section < sections.y; section++) {
        dead += atomicExchange(&state.marks[count_word(section)], dead);
    }
    if thread.lane == THREADS - 1u {
        state.dead = dead;
        state.end = end;
        state.lens[page.index] = end - dead;
        state.births_taken += born;
        state.accepted_births = add_u64(state.accepted_births, born);
        state.reborn = add_u64(state.reborn, atomicExchange(&state.new_rebirths, 0u));
    }
}

fn dead_before_row() -> u32 {
    let first = count_word(row / SECTION_ROWS);
    var dead = load_marks(first);
    for (var word = first + 1u; word < mark_word(row); word++) {
        dead += countOneBits(load_marks(word));
    }
    return dead + countOneBits(load_marks(mark_word(row)) & ((1u << (row % 32u)) - 1u));
}

// Finds the dead row that has `nth` dead rows before it.
fn find_hole(nth: u32) -> u32 {
    let sections = (state.end + SECTION_ROWS - 1u) / SECTION_ROWS;
    var section = 0u;
    for (var jump = 1u << firstLeadingBit(sections); jump > 0u; jump /= 2u) {
        if section + jump < sections && load_marks(count_word(section + jump)) <= nth {
            section += jump;
        }
    }
    var remaining = nth - load_marks(count_word(section));
    var first = section * SECTION_ROWS;
    var marks = load_marks(mark_word(first));
    while countOneBits(marks) <= remaining && first + 32u < state.end {
        remaining -= countOneBits(marks);
        first += 32u;
        marks = load_marks(mark_word(first));
    }
    for (; remaining > 0u && marks != 0u; remaining--) {
        marks &= marks - 1u;
    }
    return first + firstTrailingBit(marks);
}

// Moves the living particles that are past the page's new end into the holes before it.
fn fill_holes(thread: Thread) {
    for (var from_end = thread_index(thread); from_end < state.dead; from_end += thread_count(thread)) {
        row = state.end - 1u - from_end;
        if ((load_marks(mark_word(row)) >> (row % 32u)) & 1u) == 0u {
            let to = find_hole(from_end - (state.dead - dead_before_row()));
            for (var column = 0u; column < COLUMNS; column++) {
                columns[column * page.stride + to] = load(column);
            }
        }
    }
}

fn clear_marks(thread: Thread) {
    let words = count_word((state.end + SECTION_ROWS - 1u) / SECTION_ROWS);
    for (var word = thread_index(thread); word < words; word += thread_count(thread)) {
        atomicStore(&state.marks[word], 0u);
    }
}

fn clear_owner(thread: Thread) {
    row = thread_index(thread);
    if row < state.lens[page.index] {
        find_owner();
        if owner == inputs.header.cleared_owner {
            mark_dead();
        }
    }
}

fn shift_origin(thread: Thread) {
    for (row = thread_index(thread); row < state.lens[page.index]; row += thread_count(thread)) {
        shift();
    }
}

fn mark_owner() {
    find_owner();
    let word = owner / 32u;
    let bit = 1u << (owner % 32u);
    if owner < inputs.header.owner_count && (atomicLoad(&owners[word]) & bit) == 0u {
        atomicOr(&owners[word], bit);
    }
}

var<workgroup> extent: array<atomic<u32>, 8>;

// Finds the bounds, and which owners have particles.
fn gather_report(thread: Thread) {
    var highest = vec4u(0u);
    var lowest = vec4u(0u);
    let len = state.lens[page.index];
    for (row = thread_index(thread); row < len; row += thread_count(thread)) {
        measure();
        let is_number = (measured & vec4u(0x7fffffffu)) <= vec4u(0x7f800000u);
        highest = max(highest, select(vec4u(0u), ordered_keys(measured), is_number));
        lowest = max(lowest, select(vec4u(0u), ~ordered_keys(measured), is_number));
        if inputs.header.owner_count > 0u {
            mark_owner();
        }
    }
    for (var axis = 0u; axis < 4u; axis++) {
        atomicMax(&extent[axis], highest[axis]);
        atomicMax(&extent[4u + axis], lowest[axis]);
    }
    workgroupBarrier();
    if thread.lane < 8u {
        atomicMax(&state.extent[thread.lane], atomicLoad(&extent[thread.lane]));
    }
}
