// The first stage of each kind of sort. It calls the traced function `find_keys`.

// A key, and the index of its particle.
@group(0) @binding(4) var<storage, read_write> entries: array<vec2u>;

// The main key comes first.
var<private> keys: vec3u;

// For the radix sort. The key that it starts with goes into the entries, and the others wait in their own lists.
fn write_keys() {
    let count = begin_draw();
    if thread_index() == 0u {
        data[dispatch.scratch + header.count] = count;
    }
    let first = alive_before(page_index());
    let end = end_row();
    for (row = first_row(); row < end && first + row < count; row += THREADS) {
        find_keys();
        entries[header.entries + first + row] = vec2u(keys[header.first_key], first + row);
        for (var list = 0u; list + 1u < header.key_count; list++) {
            let key = keys[list + u32(list >= header.first_key)];
            data[dispatch.scratch + header.keys + list * header.max_len + first + row] = key;
        }
    }
}

// The keys of each particle, and then its row.
var<workgroup> tile: array<vec4u, GROUP_ROWS>;

// For a small system. It sorts each tile of rows by a bitonic network, and `merge_tiles` then finds the ranks.
fn sort_tiles() {
    let count = begin_draw();
    if thread_index() == 0u {
        data[dispatch.scratch + header.count] = count;
    }
    let first = job.group * GROUP_ROWS;
    for (row = first_row(); row < first + GROUP_ROWS; row += THREADS) {
        keys = vec3u(0xffffffffu);
        if row < count {
            find_keys();
        }
        tile[row - first] = vec4u(keys, row);
    }
    for (var size = 2u; size <= GROUP_ROWS; size *= 2u) {
        for (var gap = size / 2u; gap > 0u; gap /= 2u) {
            workgroupBarrier();
            for (var pair = lane; pair < GROUP_ROWS / 2u && first < count; pair += THREADS) {
                let low = pair / gap * 2u * gap + pair % gap;
                let a = tile[low];
                let b = tile[low + gap];
                if comes_before(b, a) == ((low & size) == 0u) {
                    tile[low] = b;
                    tile[low + gap] = a;
                }
            }
        }
    }
    workgroupBarrier();
    for (var index = first_row(); index < min(first + GROUP_ROWS, count); index += THREADS) {
        let entry = tile[index - first];
        for (var word = 0u; word < 4u; word++) {
            data[dispatch.scratch + header.keys + 4u * index + word] = entry[word];
        }
    }
}
