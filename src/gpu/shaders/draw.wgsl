// What the kernels that read particles for a draw share.

var<private> header: DrawHeader;

// The inverse of `ordered_keys` in measure.wgsl.
fn floats_of_keys(keys: vec4u) -> vec4f {
    return bitcast<vec4f>(keys ^ select(vec4u(0xffffffffu), vec4u(0x80000000u), keys >= vec4u(0x80000000u)));
}

fn extent_keys(first: u32) -> vec4u {
    let at = State_extent + first;
    return vec4u(state_word(at), state_word(at + 1u), state_word(at + 2u), state_word(at + 3u));
}

// The bounds are those of the step that has just run, so nothing that is in view is left out.
fn is_in_view() -> bool {
    let low_keys = extent_keys(4u);
    if any(low_keys.xyz == vec3u(0u)) {
        return false;
    }
    let high = floats_of_keys(max(extent_keys(0u), vec4u(0u, 0u, 0u, 0x80000000u)));
    let low = floats_of_keys(vec4u(~low_keys.xyz, max(low_keys.w, 0x80000000u)));
    let radius = header.radius_per_size * min(high.w, 1e18) + header.radius_per_speed * sqrt(min(low.w, 1e36));
    for (var index = 0u; index < 6u; index++) {
        let at = pool.tables + header.planes + 4u * index;
        let plane = bitcast<vec4f>(vec4u(data[at], data[at + 1u], data[at + 2u], data[at + 3u]));
        let innermost_corner = select(low.xyz - radius, high.xyz + radius, plane.xyz >= vec3f());
        if dot(plane, vec4f(innermost_corner, 1.0)) < 0.0 {
            return false;
        }
    }
    return true;
}

fn alive_before(end_page: u32) -> u32 {
    var alive = 0u;
    for (var index = 0u; index < end_page; index++) {
        alive += state_word(State_WORDS + index);
    }
    return alive;
}

// Reads the header, and returns how many particles are drawn.
fn begin_draw() -> u32 {
    header = read_DrawHeader(header_start());
    return select(0u, min(alive_before(pool.page_count), header.max_len), is_in_view());
}
