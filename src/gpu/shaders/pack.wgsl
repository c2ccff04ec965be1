// Turns one page into the instances of one draw call, whose index is `job.second` without its lowest byte.
// It calls the traced functions `pack` and `identify`.

// Traced code declares `Words` as the widest type that an instance is a whole number of. It has `WIDTH` words.
@group(0) @binding(4) var<storage, read_write> instances: array<Words>;

var<private> instance: u32;
var<private> id: u32;
var<private> owner: u32;
var<private> strip: u32;

fn put(index: u32, words: vec4u) {
    instances[instance + index] = first_words(words);
}

fn put_arguments(vertices: u32, count: u32) {
    for (var word = 0u; word < ARGUMENT_WORDS; word += WIDTH) {
        let later = vec4u(select(0u, count, word == 1u), 0u, 0u, 0u);
        put(word / WIDTH, select(later, vec4u(vertices, count, 0u, 0u), word == 0u));
    }
}

// How often the particle's emitter had jumped when it was born. The jumps are pairs of an owner and an id, by owner.
fn jumps_before() -> u32 {
    let start = pool.tables + header.jumps;
    var first = 0u;
    for (var jump = 1u << firstLeadingBit(header.jump_count | 1u); jump > 0u; jump /= 2u) {
        if first + jump <= header.jump_count && data[start + 2u * (first + jump - 1u)] < owner {
            first += jump;
        }
    }
    var jumps = 0u;
    for (var index = first; index < header.jump_count && data[start + 2u * index] == owner; index++) {
        jumps += u32(bitcast<i32>(id - data[start + 2u * index + 1u]) >= 0);
    }
    return jumps;
}

fn write_instances() {
    let total = begin_draw();
    let call = job.second >> 8u;
    let first_rank = call * header.instances_per_call;
    let count = clamp(total, first_rank, first_rank + header.instances_per_call) - first_rank;
    let start = data[pool.tables + header.calls + call];
    if thread_index() == 0u {
        // A ribbon has one segment fewer than it has points.
        instance = start / WIDTH;
        put_arguments(header.vertices, count - min(count, header.is_ribbon));
    }
    let first = alive_before(page_index());
    let end = end_row();
    for (row = first_row(); row < end && first + row < total; row += THREADS) {
        var rank = first + row;
        if header.key_count > 0u {
            rank = data[dispatch.scratch + header.ranks + rank];
        }
        if rank - first_rank >= count {
            continue;
        }
        instance = (start + ARGUMENT_WORDS + (rank - first_rank) * header.stride) / WIDTH;
        pack();
        if header.is_ribbon != 0u {
            identify();
            let at = dispatch.scratch + header.ribbons + 3u * rank;
            data[at] = owner;
            data[at + 1u] = strip;
            data[at + 2u] = jumps_before();
        }
    }
}
