// Joins the sorted particles of each emitter, or of each strip.

// The owner of a point, its strip, and how often its emitter had jumped.
fn ribbon_of(point: u32) -> vec3u {
    let at = dispatch.scratch + header.ribbons + 3u * point;
    return vec3u(data[at], data[at + 1u], data[at + 2u]);
}

// How many of the first `count` points are in an earlier band, or with `or_equal` in one that is no later.
fn points_below(count: u32, band: vec2u, or_equal: bool) -> u32 {
    var below = 0u;
    for (var jump = 1u << firstLeadingBit(count); jump > 0u; jump /= 2u) {
        if below + jump <= count {
            let other = ribbon_of(below + jump - 1u).xy;
            let is_earlier = other.x < band.x || (other.x == band.x && other.y < band.y);
            below += select(0u, jump, is_earlier || (or_equal && all(other == band)));
        }
    }
    return below;
}

fn join_ribbons() {
    begin_band();
    let count = data[dispatch.scratch + header.count];
    for (var point = thread_index(); point < count; point += thread_count()) {
        let own = ribbon_of(point);
        let first = points_below(count, own.xy, false);
        let last = points_below(count, own.xy, true) - 1u;
        instances[point_word(point, ALONG)] = bitcast<u32>(f32(point - first) / f32(max(last - first, 1u)));
        set_joined(point, point < last && all(ribbon_of(point + 1u) == own) && is_short_enough(point));
    }
}
