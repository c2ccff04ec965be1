// Turns trails into bands, in the order of their slots. Each thread takes one slot.

@group(0) @binding(3) var<storage, read_write> trails: array<atomic<u32>>;

// The ring's points that are drawn after the head: from `first` newer ones on, `count` of them.
struct Drawn {
    first: u32,
    count: u32,
}

fn drawn_points(slot: u32) -> Drawn {
    if slot >= shape.slots || trail_word(key_at(slot)) == FREE {
        return Drawn();
    }
    let trail = trail_at(slot);
    let owner = trail_word(trail + Trail_owner);
    if owner < header.hidden_count && data[pool.tables + header.hidden + owner] != 0u {
        return Drawn();
    }
    var drawn = Drawn();
    var last = head_of(trail);
    // With a fixed step, a bounce can be known before the moment that is drawn has reached it.
    while drawn.first < ring_len(trail) && along(trail, ring_point(trail, drawn.first)) <= along(trail, last) {
        drawn.first++;
    }
    while drawn.first + drawn.count < ring_len(trail) && along(trail, last) < 1.0 {
        last = ring_point(trail, drawn.first + drawn.count);
        drawn.count++;
    }
    return drawn;
}

fn band_len(drawn: Drawn) -> u32 {
    return drawn.count + min(drawn.count, 1u);
}

fn begin_trail_bands() {
    begin_band();
    shape = read_TrailShape(header_start() + DrawHeader_WORDS);
}

fn count_points() {
    begin_trail_bands();
    let total = sum_over_lanes(band_len(drawn_points(thread_index()))).total;
    if lane == 0u {
        data[dispatch.scratch + header.count + job.group] = total;
    }
}

fn write_band(trail: u32, drawn: Drawn, first: u32) {
    var has_gap = false;
    for (var index = 0u; index <= drawn.count; index++) {
        let source = select(ring_point(trail, drawn.first + index - 1u), head_of(trail), index == 0u);
        let point = first + index;
        for (var word = 0u; word < shape.stride; word++) {
            instances[point_word(point, word)] = trail_word(source + word);
        }
        let own_along = along(trail, source);
        instances[point_word(point, ALONG)] = bitcast<u32>(min(own_along, 1.0));
        set_joined(point, false);
        if index > 0u {
            set_joined(point - 1u, !has_gap && is_short_enough(point - 1u));
        }
        has_gap = trail_word(source + POINT_GAP) != 0u;

        // The oldest point may have expired. It is moved along its segment, so that the tail shortens smoothly.
        if own_along > 1.0 && index > 0u {
            let before = bitcast<f32>(instances[point_word(point - 1u, ALONG)]);
            for (var word = 0u; word < shape.stride; word = select(word + 1u, header.own_parts, word == 3u)) {
                let ends = bitcast<vec2f>(vec2u(instances[point_word(point - 1u, word)], trail_word(source + word)));
                instances[point_word(point, word)] = bitcast<u32>(mix(ends.x, ends.y, (1.0 - before) / (own_along - before)));
            }
        }
    }
}

fn write_points() {
    begin_trail_bands();
    var sum = 0u;
    for (var group = lane; group < job.group; group += THREADS) {
        sum += data[dispatch.scratch + header.count + group];
    }
    let earlier_groups = sum_over_lanes(sum).total;
    let drawn = drawn_points(thread_index());
    let points = sum_over_lanes(band_len(drawn));
    if drawn.count > 0u {
        write_band(trail_at(thread_index()), drawn, earlier_groups + points.before);
    }
    if job.group == job.groups - 1u && lane < ARGUMENT_WORDS {
        let segments = max(earlier_groups + points.total, 1u) - 1u;
        instances[arguments + lane] = select(select(0u, segments, lane == 1u), header.vertices, lane == 0u);
    }
}
