// Turning one page into instances, round the traced `pack` and `find_keys`.

struct Header {
    vertices: u32,
    // How many rows of four words an instance takes.
    blocks: u32,
    key_count: u32,
    unused: u32,
    padding: vec4u,
}

struct Chunk {
    index: u32,
    // How many blocks it may hold.
    room: u32,
}

// The same binding, for one kernel each.
@group(0) @binding(4) var<storage, read_write> entries: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> instances: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> ranks: array<u32>;
@group(0) @binding(6) var<uniform> chunk: Chunk;

// The blocks of the indirect draw's arguments.
const ARGUMENTS = 2u;

var<private> keys: vec2u;
var<private> first_block: u32;

fn put(block: u32, words: vec4u) {
    instances[first_block + block] = words;
}

fn living_before(end_page: u32) -> u32 {
    var living = 0u;
    for (var index = 0u; index < end_page; index++) {
        living += state.lens[index];
    }
    return living;
}

fn write_keys(thread: Thread) {
    row = thread_index(thread);
    if row == 0u {
        ranks[0] = living_before(MAX_PAGES);
    }
    if row < state.lens[page.index] {
        let index = living_before(page.index) + row;
        find_keys();
        entries[index] = vec2u(keys.x, index);
        ranks[1u + index] = keys.y;
    }
}

fn write_instances(thread: Thread) {
    let each = chunk.room / inputs.header.blocks;
    let first = chunk.index * each;
    row = thread_index(thread);
    if row == 0u {
        let count = clamp(living_before(MAX_PAGES), first, first + each) - first;
        instances[0] = vec4u(inputs.header.vertices, count, 0u, 0u);
    }
    if row >= state.lens[page.index] {
        return;
    }
    var place = living_before(page.index) + row;
    if inputs.header.key_count > 0u {
        place = ranks[1u + place];
    }
    if place >= first && place < first + each {
        first_block = ARGUMENTS + (place - first) * inputs.header.blocks;
        pack();
    }
}
