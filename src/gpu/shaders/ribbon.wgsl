// Joins the sorted particles of each emitter.

// The owner of a point, and how often its emitter had jumped.
fn ribbon_of(point: u32) -> vec2u {
    let at = dispatch.scratch + header.ribbons + 2u * point;
    return vec2u(data[at], data[at + 1u]);
}

// How many of the first `count` points have a lower owner, or with `or_equal` one that is no higher.
fn points_below(count: u32, owner: u32, or_equal: bool) -> u32 {
    var below = 0u;
    for (var jump = 1u << firstLeadingBit(count); jump > 0u; jump /= 2u) {
        if below + jump <= count {
            let other = ribbon_of(below + jump - 1u).x;
            below += select(0u, jump, other < owner || (or_equal && other == owner));
        }
    }
    return below;
}

fn join_ribbons() {
    begin_band();
    let count = data[dispatch.scratch + header.count];
    for (var point = thread_index(); point < count; point += thread_count()) {
        let own = ribbon_of(point);
        let first = points_below(count, own.x, false);
        let last = points_below(count, own.x, true) - 1u;
        instances[point_word(point, ALONG)] = bitcast<u32>(f32(point - first) / f32(max(last - first, 1u)));
        set_joined(point, point < last && all(ribbon_of(point + 1u) == own) && is_short_enough(point));
    }
}
