// One segment of a ribbon or a trail. Neighbours share their end points' tangents, so they meet without a gap.

// The first point of a band's segment.
struct motes_BandPoint {
    @location(0) position_and_size: vec4f,
    @location(1) color: vec4f,
    @location(2) motion: vec4f,
    @location(3) part0: vec4u,
    @location(4) part1: vec4u,
    @location(5) part2: vec4u,
    @location(6) part3: vec4u,
    // This point is joined to the next one if the first is above 0.
    @location(7) joined_and_frame: vec2f,
}

// The second point. It is the next instance in the same buffer.
struct motes_Next {
    @location(8) position_and_size: vec4f,
    @location(9) color: vec4f,
    @location(10) motion: vec4f,
    @location(11) part0: vec4u,
    @location(12) part1: vec4u,
    @location(13) part2: vec4u,
    @location(14) part3: vec4u,
}

// A band is at most this many times as wide at a sharp corner.
const motes_MAX_MITRE = 2.0;

// The ends of a segment are exact, even for words that are no floats.
fn motes_between(first: vec4f, next: vec4f, t: f32) -> vec4f {
    let end = select(first, next, t == 1.0);
    return select(end, mix(first, next, t), motes_SUBDIVIDED && t > 0.0 && t < 1.0);
}

fn motes_words_between(first: vec4u, next: vec4u, t: f32) -> vec4u {
    return bitcast<vec4u>(motes_between(bitcast<vec4f>(first), bitcast<vec4f>(next), t));
}

fn motes_point_between(first: motes_BandPoint, next: motes_Next, t: f32) -> motes_Instance {
    var p: motes_Instance;
    p.position_and_size = motes_between(first.position_and_size, next.position_and_size, t);
    p.color = motes_between(first.color, next.color, t);
    p.motion = motes_between(first.motion, next.motion, t);
    p.rotation_and_frame = first.joined_and_frame;
    p.part0 = motes_words_between(first.part0, next.part0, t);
    p.part1 = motes_words_between(first.part1, next.part1, t);
    p.part2 = motes_words_between(first.part2, next.part2, t);
    p.part3 = motes_words_between(first.part3, next.part3, t);
    return p;
}

// The rate of change at one end of a cubic curve. With this length, it follows a circle that has these tangents.
fn motes_end_rate(tangent: vec3f, chord: vec3f) -> vec3f {
    let along_chord = motes_normalize_or(chord, vec3f());
    let direction = motes_normalize_or(tangent, along_chord);
    return direction * length(chord) * 2.0 / (1.0 + max(dot(direction, along_chord), 0.0));
}

// The place in the texture, in tiles. A measured band has its distance in the word that also says what is joined.
fn motes_band_u(first: motes_BandPoint, next: motes_Next, t: f32, along: f32) -> f32 {
    var ends = vec2f(along);
    if motes_MEASURED {
        ends = (abs(bitcast<vec2f>(vec2u(first.part3.z, next.part3.z))) - 1.0) * motes_style.options.tiles_per_unit;
    } else if motes_TILED_ON_PATH {
        let travel = vec2f(
            motes_part(motes_point_between(first, next, 0.0), motes_TRAVEL_PART).x,
            motes_part(motes_point_between(first, next, 1.0), motes_TRAVEL_PART).x,
        );
        ends = -travel * motes_style.options.tiles_per_unit;
        // Small numbers are interpolated more exactly.
        ends -= floor(ends.x);
    }
    return ends.x + (ends.y - ends.x) * t;
}

@vertex
fn motes_vertex(@builtin(vertex_index) index: u32, first: motes_BandPoint, next: motes_Next) -> motes_Varyings {
    // If the points are not joined, every vertex is at the first one and nothing is drawn.
    let is_joined = first.joined_and_frame.x > 0.0;
    let t = select(0.0, motes_strip_fraction(index), is_joined);
    let p = motes_point_between(first, next, t);
    let chord = next.position_and_size.xyz - first.position_and_size.xyz;
    let taper = select(1.0, 1.0 - p.motion.w, motes_TAPERED);

    var at: motes_StripPoint;
    at.position = p.position_and_size.xyz;
    at.tangent = p.motion.xyz;
    if motes_SUBDIVIDED && t > 0.0 && t < 1.0 {
        let leaving = motes_end_rate(first.motion.xyz, chord) - chord;
        let arriving = motes_end_rate(next.motion.xyz, chord) - chord;
        at.position += (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t);
        at.tangent = chord + leaving * (1.0 - t) * (1.0 - 3.0 * t) - arriving * t * (2.0 - 3.0 * t);
    }
    at.side = motes_axis_or(p, motes_facing_side(at.position, at.tangent));
    at.width = motes_particle_size(p).x * taper;
    at.mitre = 1.0;
    at.along = p.motion.w;
    at.texture_u = select(0.0, motes_band_u(first, next, t, at.along), is_joined);

    var normal = motes_towards_eye(at.position);
    if motes_ALONG_AXIS {
        // A mirrored pose has turned the axis already, and may have negated the size of only one end.
        var unsigned_point = p;
        unsigned_point.position_and_size.w = mix(abs(first.position_and_size.w), abs(next.position_and_size.w), t);
        at.width = motes_particle_size(unsigned_point).x * taper;
        let flat = motes_across(at.side, at.tangent, normal);
        normal = select(-flat, flat, dot(flat, normal) >= 0.0);
    } else if !motes_SUBDIVIDED {
        at.mitre = 1.0 / max(abs(dot(at.side, motes_across(normal, chord, at.side))), 1.0 / motes_MAX_MITRE);
    }

    var out = motes_strip_vertex(index, p, at, normal, taper);
    out.part0 = first.part0;
    out.part1 = first.part1;
    out.part2 = first.part2;
    out.part3 = first.part3;
    return out;
}
