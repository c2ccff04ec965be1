// Removing the dead, and what else is done to a page apart from its policies.
//
// Which particle fills which hole follows from the marks alone, so the order of the rows never depends on timing.

struct Header {
    // The one field that `count_dead` reads, and the first of a step's header too.
    births: u32,
    cleared_owner: u32,
    owners: u32,
    unused: u32,
    padding: vec4u,
}

// A bit for each owner.
@group(0) @binding(4) var<storage, read_write> owners: array<atomic<u32>>;

var<private> owner: u32;
// The bits of x, y, z and the longest side.
var<private> measured: vec4u;

fn bits(word: u32) -> u32 {
    return atomicLoad(&state.marks[word]);
}

fn plus(total: vec2u, more: u32) -> vec2u {
    let low = total.x + more;
    return vec2u(low, total.y + u32(low < more));
}

// One workgroup. It turns each block's count into that of the blocks before it, and settles the page's length.
fn count_dead(thread: Thread) {
    let born = admitted();
    let end = state.lens[page.index] + born;
    let blocks = share(thread.lane, (end + BLOCK - 1u) / BLOCK);
    var own = 0u;
    for (var block = blocks.x; block < blocks.y; block++) {
        own += bits(count_word(block));
    }
    storageBarrier();
    var dead = sum_before(thread.lane, own);
    for (var block = blocks.x; block < blocks.y; block++) {
        dead += atomicExchange(&state.marks[count_word(block)], dead);
    }
    if thread.lane == THREADS - 1u {
        state.dead = dead;
        state.end = end;
        state.lens[page.index] = end - dead;
        state.births_taken += born;
        state.admitted = plus(state.admitted, born);
        state.reborn = plus(state.reborn, atomicExchange(&state.revivals, 0u));
    }
}

fn dead_before_row() -> u32 {
    let first = count_word(row / BLOCK);
    var dead = bits(first);
    for (var word = first + 1u; word < mark_word(row); word++) {
        dead += countOneBits(bits(word));
    }
    return dead + countOneBits(bits(mark_word(row)) & ((1u << (row % 32u)) - 1u));
}

// The dead row that has `nth` others before it.
fn hole(nth: u32) -> u32 {
    let blocks = (state.end + BLOCK - 1u) / BLOCK;
    var block = 0u;
    for (var leap = 1u << firstLeadingBit(blocks); leap > 0u; leap /= 2u) {
        if block + leap < blocks && bits(count_word(block + leap)) <= nth {
            block += leap;
        }
    }
    var left = nth - bits(count_word(block));
    var first = block * BLOCK;
    var marks = bits(mark_word(first));
    while countOneBits(marks) <= left && first + 32u < state.end {
        left -= countOneBits(marks);
        first += 32u;
        marks = bits(mark_word(first));
    }
    for (; left > 0u && marks != 0u; left--) {
        marks &= marks - 1u;
    }
    return first + firstTrailingBit(marks);
}

// Moves the living that lie past the page's new end into the holes before it.
fn fill_holes(thread: Thread) {
    for (var later = thread_index(thread); later < state.dead; later += thread_count(thread)) {
        row = state.end - 1u - later;
        if ((bits(mark_word(row)) >> (row % 32u)) & 1u) == 0u {
            let to = hole(later - (state.dead - dead_before_row()));
            for (var column = 0u; column < COLUMNS; column++) {
                columns[column * page.stride + to] = load(column);
            }
        }
    }
}

fn clear_marks(thread: Thread) {
    let words = count_word((state.end + BLOCK - 1u) / BLOCK);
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

fn note_owner() {
    find_owner();
    let word = owner / 32u;
    let bit = 1u << (owner % 32u);
    if owner < inputs.header.owners && (atomicLoad(&owners[word]) & bit) == 0u {
        atomicOr(&owners[word], bit);
    }
}

var<workgroup> extent: array<atomic<u32>, 8>;

// Finds the bounds, and which owners have particles.
fn survey(thread: Thread) {
    var highest = vec4u(0u);
    var lowest = vec4u(0u);
    let len = state.lens[page.index];
    for (row = thread_index(thread); row < len; row += thread_count(thread)) {
        measure();
        let is_number = (measured & vec4u(0x7fffffffu)) <= vec4u(0x7f800000u);
        highest = max(highest, select(vec4u(0u), rising(measured), is_number));
        lowest = max(lowest, select(vec4u(0u), ~rising(measured), is_number));
        if inputs.header.owners > 0u {
            note_owner();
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
