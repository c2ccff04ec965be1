// Turns one page into instances. It calls the traced functions `pack` and `find_keys`.

struct Header {
    vertices: u32,
    // The number of attributes in an instance. An attribute is four words.
    attribute_count: u32,
    key_count: u32,
    unused: u32,
    padding: vec4u,
}

struct Chunk {
    index: u32,
    // The number of attributes that it can hold.
    capacity: u32,
}

// These two share a binding. Each kernel uses only one of them.
@group(0) @binding(4) var<storage, read_write> entries: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> instances: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> ranks: array<u32>;
@group(0) @binding(6) var<uniform> chunk: Chunk;

// The number of `vec4u` values that the arguments of the indirect draw take.
const ARGUMENTS = 2u;

var<private> keys: vec2u;
var<private> first_attribute: u32;

fn put(index: u32, words: vec4u) {
    instances[first_attribute + index] = words;
}

fn alive_before(end_page: u32) -> u32 {
    var alive = 0u;
    for (var index = 0u; index < end_page; index++) {
        alive += state.lens[index];
    }
    return alive;
}

fn write_keys(thread: Thread) {
    row = thread_index(thread);
    if row == 0u {
        ranks[0] = alive_before(MAX_PAGES);
    }
    if row < state.lens[page.index] {
        let index = alive_before(page.index) + row;
        find_keys();
        entries[index] = vec2u(keys.x, index);
        ranks[1u + index] = keys.y;
    }
}

fn write_instances(thread: Thread) {
    let per_chunk = chunk.capacity / inputs.header.attribute_count;
    let first = chunk.index * per_chunk;
    row = thread_index(thread);
    if row == 0u {
        let count = clamp(alive_before(MAX_PAGES), first, first + per_chunk) - first;
        instances[0] = vec4u(inputs.header.vertices, count, 0u, 0u);
    }
    if row >= state.lens[page.index] {
        return;
    }
    var rank = alive_before(page.index) + row;
    if inputs.header.key_count > 0u {
        rank = ranks[1u + rank];
    }
    if rank >= first && rank < first + per_chunk {
        first_attribute = ARGUMENTS + (rank - first) * inputs.header.attribute_count;
        pack();
    }
}
