// Beams. The `motion` of an instance is its end and its age, and its rotation is a number that only it has.

// The coarsest kinks cut a beam into this many pieces.
const motes_COARSEST_PIECES = 4u;

// An age that should be a whole number of ticks may have been summed to a little less.
const motes_TICK_TOLERANCE = 1e-3;

fn motes_hash(a: u32, b: u32) -> u32 {
    var bits = (a ^ (b * 0x9e3779b9u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 15u)) * 0x297a2d39u;
    bits = (bits ^ (bits >> 13u)) * 0x85ebca6bu;
    return bits ^ (bits >> 16u);
}

// The offset of one of the joints between `pieces`, from -1 to 1 along each axis. The ends have none.
fn motes_kink(key: u32, joint: u32, pieces: u32) -> vec3f {
    let bits = (vec3u(motes_hash(key, pieces + joint)) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
    return (vec3f(bits) / 511.5 - 1.0) * f32(joint > 0u && joint < pieces);
}

// The sum of all levels of kinks, in amplitudes.
fn motes_kinks(p: motes_Instance, t: f32) -> vec3f {
    let tick = u32(min(p.motion.w * motes_style.options.lightning_rate + motes_TICK_TOLERANCE, 4e9));
    let key = motes_hash(motes_hash(motes_style.options.seed, u32(p.rotation_and_frame.x)), tick);
    var sum = vec3f();
    var reach = 1.0;
    for (var pieces = motes_COARSEST_PIECES; pieces <= max(motes_style.options.segments, 4u); pieces *= 2u) {
        let place = t * f32(pieces);
        let joint = u32(place);
        sum += reach * mix(motes_kink(key, joint, pieces), motes_kink(key, joint + 1u, pieces), place - f32(joint));
        reach *= motes_style.options.lightning_roughness;
    }
    return sum;
}

@vertex
fn motes_vertex(@builtin(vertex_index) index: u32, instance: motes_Instance) -> motes_Varyings {
    var p = instance;
    let t = motes_strip_fraction(index);
    let chord = p.motion.xyz - p.position_and_size.xyz;
    let along_chord = motes_normalize_or(chord, vec3f());
    let leaving = motes_style.options.start_bend * 3.0 + (motes_axis_or(p, along_chord) - along_chord) * length(chord);
    let arriving = motes_style.options.end_bend.xyz * 3.0;

    var at: motes_StripPoint;
    at.position = p.position_and_size.xyz + chord * t + (leaving * (1.0 - t) + arriving * t) * t * (1.0 - t);
    // The kinks do not turn its side, so a wide beam never folds over itself at them.
    at.tangent = chord + leaving * (1.0 - t) * (1.0 - 3.0 * t) + arriving * t * (2.0 - 3.0 * t);
    if motes_LIGHTNING {
        let kinks = motes_kinks(p, t) * motes_style.options.lightning_amplitude * length(chord);
        let forward = motes_normalize_or(at.tangent, vec3f());
        at.position += kinks - forward * dot(kinks, forward);
    }
    at.side = motes_facing_side(at.position, at.tangent);
    let size = p.position_and_size.w * motes_style.size * select(1.0, motes_pixel_size(at.position), motes_IN_PIXELS);
    at.width = size * motes_curve_at(motes_BEAM_WIDTH_CURVE, t).x;
    at.mitre = 1.0;
    at.along = t;
    at.texture_u = select(t, t * length(chord) * motes_style.options.tiles_per_unit, motes_TILED);

    let color = motes_curve_at(motes_BEAM_COLOR_CURVE, t);
    var out = motes_strip_vertex(index, p, at, motes_towards_eye(at.position), saturate(color.a));
    out.color *= vec4f(color.rgb, 1.0);
    return out;
}
