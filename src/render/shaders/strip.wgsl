// What bands and beams share. Each instance is a strip of triangles, with two vertices at each step along it.

// A place on the middle line of a band or a beam.
struct motes_StripPoint {
    position: vec3f,
    // It points away from the head.
    tangent: vec3f,
    // The unit vector towards the top of the picture.
    side: vec3f,
    width: f32,
    // At a corner, the joint is this much longer than the band is wide.
    mitre: f32,
    // From 0 at the head to 1 at the tail.
    along: f32,
    texture_u: f32,
}

// How far along its instance a vertex is, from 0 to exactly 1.
fn motes_strip_fraction(index: u32) -> f32 {
    let segments = select(1u, motes_style.options.segments, motes_SUBDIVIDED);
    return select(f32(index >> 1u) / f32(segments), 1.0, index >> 1u == segments);
}

// The side of a band that faces the eye.
fn motes_facing_side(position: vec3f, tangent: vec3f) -> vec3f {
    return motes_across(motes_towards_eye(position), tangent * motes_handedness(), motes_up());
}

// The parts of `p` are those that blend along it.
fn motes_strip_vertex(index: u32, p: motes_Instance, at: motes_StripPoint, normal: vec3f, fade: f32) -> motes_Varyings {
    let v = f32(index & 1u);
    let drawn = motes_widened(vec2f(at.width + 1e-12), at.position).x;
    let position = at.position + at.side * drawn * at.mitre * (motes_pivot().y - v);
    let axes = motes_Axes(normal, at.side * drawn, motes_normalize_or(at.tangent, motes_right()) * abs(drawn));
    let opacity = select(fade, 1.0, motes_ERODES) * motes_ratio(at.width, drawn);

    var out = motes_vertex_output(p, position, vec2f(), axes, opacity);
    out.uv = vec4f(at.along, at.texture_u, abs(drawn) * (v - 0.5), abs(drawn));
    out.normal_and_remainder.w *= fade;
    out.band_part0 = bitcast<vec4f>(p.part0);
    out.band_part1 = bitcast<vec4f>(p.part1);
    out.band_part2 = bitcast<vec4f>(p.part2);
    out.band_part3 = bitcast<vec4f>(p.part3);
    return out;
}
