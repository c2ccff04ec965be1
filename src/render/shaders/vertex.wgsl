// One entry point for each family of forms.
// They work in the space that the particles are stored in. `motes_vertex_output` takes the result into the world.

struct motes_Instance {
    @location(0) position_and_size: vec4f,
    @location(1) color: vec4f,
    @location(2) motion: vec4f,
    @location(3) part0: vec4u,
    @location(4) part1: vec4u,
    @location(5) part2: vec4u,
    @location(6) part3: vec4u,
    @location(7) rotation_and_frame: vec2f,
    @location(8) scale: vec4f,
    @location(9) orientation: vec4f,
}

// The first point of a band's segment.
struct motes_BandPoint {
    @location(0) position_and_size: vec4f,
    @location(1) color: vec4f,
    @location(2) motion: vec4f,
    @location(3) part0: vec4u,
    @location(4) part1: vec4u,
    @location(5) part2: vec4u,
    @location(6) part3: vec4u,
    // If the first is 0, this point is not joined to the next one.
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

struct motes_ModelVertex {
    @location(10) position: vec3f,
    @location(11) normal: vec3f,
    @location(12) uv: vec2f,
}

// A thinner shape can fall between pixel centres and flicker.
// So it is drawn at this width, and its alpha is reduced by the same factor.
const motes_MIN_WIDTH_PIXELS = 2.0;

// A band is at most this many times as wide at a sharp corner.
const motes_MAX_MITRE = 2.0;

// The instance of a hidden play has a size below this. All its vertices go to one point outside the view.
const motes_HIDDEN_BELOW = -3e38;
const motes_CLIPPED = vec4f(2.0, 2.0, 2.0, 1.0);

// The camera, in the space of the particles.
fn motes_right() -> vec3f {
    return select(view.right, motes_style.own_view.right, motes_OWN_SPACE);
}

fn motes_up() -> vec3f {
    return select(view.up, motes_style.own_view.up, motes_OWN_SPACE);
}

fn motes_handedness() -> f32 {
    return select(view.handedness, motes_style.own_view.handedness, motes_OWN_SPACE);
}

fn motes_towards_eye(position: vec3f) -> vec3f {
    let eye = select(view.eye, motes_style.own_view.eye, motes_OWN_SPACE);
    return motes_normalize_or(eye.xyz - position * eye.w, cross(motes_right(), motes_up()) * motes_handedness());
}

fn motes_to_world(position: vec3f) -> vec4f {
    if motes_OWN_SPACE {
        return motes_style.own_view.world_from_own * vec4f(position, 1.0);
    }
    return vec4f(position, 1.0);
}

// The unit vector along `cross(normal, direction)`, where `normal` has length 1.
// If the two are nearly parallel, that product is only rounding noise, and `fallback` is used.
fn motes_across(normal: vec3f, direction: vec3f, fallback: vec3f) -> vec3f {
    let across = cross(normal, direction);
    return select(fallback, motes_normalize_or(across, fallback), dot(across, across) > 1e-8 * dot(direction, direction));
}

fn motes_particle_size(p: motes_Instance) -> vec3f {
    return p.position_and_size.w * motes_style.size * select(vec3f(1.0), p.scale.xyz, motes_SCALED);
}

fn motes_rotation_and_frame(p: motes_Instance) -> vec2f {
    return select(p.rotation_and_frame, vec2f(0.0), motes_TRIMMED);
}

fn motes_widened(size: vec2f, position: vec3f) -> vec2f {
    if !motes_MULTIPLY_BY_ALPHA {
        return size;
    }
    let pixel = select(view.pixel, motes_style.own_view.pixel, motes_OWN_SPACE);
    let min_width = motes_MIN_WIDTH_PIXELS * pixel * (view.clip_from_world * motes_to_world(position)).w;
    return select(size, sign(size) * min_width, abs(size) < vec2f(min_width));
}

fn motes_ratio(part: f32, whole: f32) -> f32 {
    return abs(part) / max(abs(whole), 1e-20);
}

fn motes_cell_corner(frame: f32) -> vec2f {
    let index = frame - motes_style.frames * floor((frame + 0.5) / motes_style.frames);
    let row = floor((index + 0.5) / motes_style.grid.x);
    return vec2f(index - row * motes_style.grid.x, row);
}

fn motes_vertex_output(p: motes_Instance, position: vec3f, uv: vec2f, normal: vec3f, opacity: f32) -> motes_Varyings {
    var color = p.color;
    if motes_COLOR8 && !motes_ENCODED {
        color = vec4f(motes_decode_srgb(color.rgb), color.a);
    }
    color *= motes_style.tint;
    color.a = saturate(color.a) * opacity;
    let world = motes_to_world(position);
    let frame = floor(motes_rotation_and_frame(p).y);

    var out: motes_Varyings;
    out.position = select(view.clip_from_world * world, motes_CLIPPED, p.position_and_size.w < motes_HIDDEN_BELOW);
    out.clip = out.position;
    out.color = color;
    out.uv = vec4f(uv, 0.0, 0.0);
    out.world_and_next_frame_weight = vec4f(world.xyz, motes_rotation_and_frame(p).y - frame);
    out.normal = normal;
    if motes_OWN_SPACE {
        out.normal = motes_style.own_view.normal_axes * normal;
    }
    out.cells = vec4f(motes_cell_corner(frame), motes_cell_corner(frame + 1.0));
    out.part0 = p.part0;
    out.part1 = p.part1;
    out.part2 = p.part2;
    out.part3 = p.part3;
    return out;
}

// Points and lines. A line's second vertex is behind the particle.
@vertex
fn motes_point_or_line_vertex(@builtin(vertex_index) index: u32, p: motes_Instance) -> motes_Varyings {
    let position = p.position_and_size.xyz - select(vec3f(), p.motion.xyz * motes_style.stretch, index == 1u);
    return motes_vertex_output(p, position, vec2f(1.0 - f32(index), 0.5), motes_towards_eye(position), 1.0);
}

@vertex
fn motes_quad_vertex(@builtin(vertex_index) index: u32, p: motes_Instance) -> motes_Varyings {
    var uv = vec2f(f32(index & 1u), f32(index >> 1u));
    var size = motes_particle_size(p).xy;
    // A mirrored pose negates x. A stretched quad must keep its head in front, so it is mirrored in y instead.
    if motes_STRETCHED && motes_SCALED && p.scale.x < 0.0 {
        size = -size;
    }
    let drawn = motes_widened(size, p.position_and_size.xyz);
    let corner = vec2f(uv.x - 0.5, 0.5 - uv.y) * drawn;
    var center = p.position_and_size.xyz;
    var normal = motes_towards_eye(center);
    var right = motes_right();
    var up = motes_up();
    var angle = motes_rotation_and_frame(p).x;
    var streak = 0.0;
    if motes_STRETCHED {
        let travel = p.motion.xyz * motes_style.stretch;
        streak = length(cross(normal, travel));
        let side = motes_across(normal, p.motion.xyz, motes_across(normal, right, up));
        right = cross(side, normal);
        up = side * sign(dot(cross(normal, motes_right()), up));
        center -= travel * (1.0 - uv.x);
        angle = 0.0;
    } else if motes_AXIAL {
        up = motes_style.axis;
        right = motes_across(normal, -up, right) * sign(dot(cross(motes_up(), normal), right));
    } else if motes_PLANAR {
        normal = motes_style.axis;
        right = motes_normalize_or(cross(vec3f(0.0, 1.0, 0.0), normal) * view.handedness, vec3f(1.0, 0.0, 0.0));
        up = cross(normal, right) * view.handedness;
        if motes_ORIENTED {
            // A mirrored pose negates the particle's own x, which need not be the quad's. The corner has that sign too.
            let mirror = vec3f(select(1.0, -1.0, motes_SCALED && p.scale.x < 0.0), 1.0, 1.0);
            normal = motes_rotate(p.orientation, normal * mirror);
            right = motes_rotate(p.orientation, right * mirror) * mirror.x;
            up = motes_rotate(p.orientation, up * mirror);
            angle = 0.0;
        }
    } else {
        uv.y = 0.5 + (uv.y - 0.5) * view.upright;
    }
    let rotated = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner;
    var opacity = 1.0;
    if motes_MULTIPLY_BY_ALPHA {
        opacity = motes_ratio(abs(size.x) + streak, abs(drawn.x) + streak) * motes_ratio(size.y, drawn.y);
    }
    return motes_vertex_output(p, center + right * rotated.x + up * rotated.y, uv, normal, opacity);
}

// One segment of a ribbon or a trail. Neighbours share their end points' tangents, so they meet without a gap.
@vertex
fn motes_band_vertex(@builtin(vertex_index) index: u32, first: motes_BandPoint, next: motes_Next) -> motes_Varyings {
    // If the points are not joined, both ends are at the first one and nothing is drawn.
    let is_next = (index & 1u) == 1u && first.joined_and_frame.x != 0.0;
    var p: motes_Instance;
    p.position_and_size = select(first.position_and_size, next.position_and_size, is_next);
    p.color = select(first.color, next.color, is_next);
    p.motion = select(first.motion, next.motion, is_next);
    p.rotation_and_frame = first.joined_and_frame;
    p.part0 = first.part0;
    p.part1 = first.part1;
    p.part2 = first.part2;
    p.part3 = first.part3;

    let uv = vec2f(p.motion.w, f32(index >> 1u));
    let taper = select(1.0, 1.0 - uv.x, motes_TAPERED);
    let width = motes_particle_size(p).x * taper;
    let drawn = motes_widened(vec2f(width + 1e-12), p.position_and_size.xyz).x;
    let normal = motes_towards_eye(p.position_and_size.xyz);
    let side = motes_across(normal, p.motion.xyz * motes_handedness(), motes_up());

    // At a corner, the joint is longer than the band is wide.
    let segment_side = motes_across(normal, next.position_and_size.xyz - first.position_and_size.xyz, side);
    let mitre = 1.0 / max(abs(dot(side, segment_side)), 1.0 / motes_MAX_MITRE);
    let position = p.position_and_size.xyz + side * drawn * mitre * (0.5 - uv.y);

    var out = motes_vertex_output(p, position, uv, normal, taper * motes_ratio(width, drawn));
    out.uv = vec4f(uv, abs(drawn) * (uv.y - 0.5), abs(drawn));
    out.band_part0 = bitcast<vec4f>(select(first.part0, next.part0, is_next));
    out.band_part1 = bitcast<vec4f>(select(first.part1, next.part1, is_next));
    out.band_part2 = bitcast<vec4f>(select(first.part2, next.part2, is_next));
    out.band_part3 = bitcast<vec4f>(select(first.part3, next.part3, is_next));
    return out;
}

fn motes_rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

@vertex
fn motes_mesh_vertex(p: motes_Instance, vertex: motes_ModelVertex) -> motes_Varyings {
    let size = motes_particle_size(p);
    let position = p.position_and_size.xyz + motes_rotate(p.orientation, vertex.position * size);
    // Normals are scaled by the inverse of the scale.
    // Multiplying each axis by the other two gives the same direction without a division.
    let shape = select(vec3f(1.0), p.scale.xyz, motes_SCALED);
    let normal = motes_rotate(p.orientation, vertex.normal * abs(shape.yzx * shape.zxy) * sign(size));
    return motes_vertex_output(p, position, vertex.uv, normal, 1.0);
}
