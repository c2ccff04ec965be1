// The points of ribbons and trails, as `join` in render/bands/join.rs leaves them.

@group(0) @binding(2) var<storage, read_write> instances: array<u32>;

// The words of a point that have its position, whether a segment joins it to the next, its tangent and its u.
const POSITION = 0u;
const JOINED = 6u;
const TANGENT = 8u;
const ALONG = 11u;

// A point that has not moved takes its direction from this many neighbours at most.
const MAX_STILL_POINTS = 32u;

var<private> header: DrawHeader;
// The arguments of the draw call, which the points follow.
var<private> arguments: u32;

fn begin_band() {
    header = read_DrawHeader(header_start());
    arguments = data[pool.tables + header.calls];
}

fn point_word(point: u32, word: u32) -> u32 {
    return arguments + ARGUMENT_WORDS + point * header.stride + word;
}

fn position_of(point: u32) -> vec3f {
    let at = point_word(point, POSITION);
    return bitcast<vec3f>(vec3u(instances[at], instances[at + 1u], instances[at + 2u]));
}

fn is_short_enough(point: u32) -> bool {
    return distance(position_of(point), position_of(point + 1u)) <= header.max_segment_length;
}

fn set_joined(point: u32, is_joined: bool) {
    instances[point_word(point, JOINED)] = bitcast<u32>(f32(is_joined));
}

fn is_joined(point: u32) -> bool {
    return bitcast<f32>(instances[point_word(point, JOINED)]) > 0.0;
}

// The direction of the first segment with a length, from the one that starts at `point`. `way` is 1 or -1.
fn direction_from(point: u32, way: u32) -> vec3f {
    var at = point;
    for (var tried = 0u; tried < MAX_STILL_POINTS && at < instances[arguments + 1u] && is_joined(at); tried++) {
        let segment = position_of(at + 1u) - position_of(at);
        if dot(segment, segment) > 1e-30 {
            return normalize(segment);
        }
        at += way;
    }
    return vec3f();
}

fn write_tangents() {
    begin_band();
    for (var point = thread_index(); point <= instances[arguments + 1u]; point += thread_count()) {
        var tangent = direction_from(point - 1u, 0xffffffffu) + direction_from(point, 0xffffffffu);
        if all(tangent == vec3f()) {
            tangent = direction_from(point, 1u);
        }
        for (var axis = 0u; axis < 3u; axis++) {
            instances[point_word(point, TANGENT + axis)] = bitcast<u32>(tangent[axis]);
        }
    }
}

// As `measure` in join.rs. The thread of each head walks its whole band, and that keeps the sign of every word.
fn measure_bands() {
    begin_band();
    let segments = instances[arguments + 1u];
    for (var head = thread_index(); head < segments; head += thread_count()) {
        if head > 0u && is_joined(head - 1u) {
            continue;
        }
        var tail = head;
        var whole = 0.0;
        for (; tail < segments && is_joined(tail); tail++) {
            whole += distance(position_of(tail), position_of(tail + 1u));
        }
        let scale = select(1.0, 1.0 / max(whole, 1e-20), header.fits_length != 0u);
        var covered = 0.0;
        for (var point = head; point <= tail; point++) {
            instances[point_word(point, JOINED)] = bitcast<u32>((1.0 + covered * scale) * select(-1.0, 1.0, point < tail));
            covered += distance(position_of(point), position_of(min(point + 1u, tail)));
        }
    }
}
