// Ends the sort of a small system. The rank of a particle is the number of entries before it in all the tiles.

fn tile_entry(start: u32, index: u32) -> vec4u {
    let at = start + 4u * index;
    return vec4u(data[at], data[at + 1u], data[at + 2u], data[at + 3u]);
}

fn merge_tiles() {
    let header = read_DrawHeader(header_start());
    let count = data[dispatch.scratch + header.count];
    let start = dispatch.scratch + header.keys;
    if thread_index() >= count {
        return;
    }
    let own = tile_entry(start, thread_index());
    var rank = 0u;
    for (var first = 0u; first < count; first += GROUP_ROWS) {
        var before = 0u;
        for (var jump = GROUP_ROWS; jump > 0u; jump /= 2u) {
            let last = before + jump - 1u;
            if last < min(GROUP_ROWS, count - first) {
                // The main key nearly always decides, and it takes one load.
                let key = data[start + 4u * (first + last)];
                if key < own.x || (key == own.x && comes_before(tile_entry(start, first + last), own)) {
                    before += jump;
                }
            }
        }
        rank += before;
    }
    data[dispatch.scratch + header.ranks + own.w] = rank;
}
