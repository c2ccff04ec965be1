// One entry point for each family of forms.

struct motes_Instance {
    @location(0) position_and_size: vec4f,
    @location(1) color: vec4f,
    @location(2) motion: vec4f,
    @location(3) scale: vec4f,
    @location(4) rotation_and_frame: vec2f,
    @location(5) orientation: vec4f,
    @location(6) part0: vec4u,
    @location(7) part1: vec4u,
    @location(8) part2: vec4u,
    @location(9) part3: vec4u,
}

// The second point of a band's segment. It is the next instance in the same buffer.
struct motes_Next {
    @location(10) position_and_size: vec4f,
    @location(11) color: vec4f,
    @location(12) motion: vec4f,
    @location(13) scale: vec4f,
}

struct motes_ModelVertex {
    @location(10) position: vec3f,
    @location(11) normal: vec3f,
    @location(12) uv: vec2f,
}

// A thinner shape can fall between pixel centres and flicker.
// So it is drawn at this width, and its alpha is reduced by the same factor.
const motes_MIN_WIDTH_PIXELS = 2.0;

fn motes_particle_size(p: motes_Instance) -> vec3f {
    return p.position_and_size.w * motes_style.size * select(vec3f(1.0), p.scale.xyz, motes_SCALED);
}

fn motes_widened(size: vec2f, position: vec3f) -> vec2f {
    if !motes_MULTIPLY_BY_ALPHA {
        return size;
    }
    let min_width = motes_MIN_WIDTH_PIXELS * view.pixel * (view.clip_from_world * vec4f(position, 1.0)).w;
    return select(size, sign(size) * min_width, abs(size) < vec2f(min_width));
}

fn motes_ratio(part: f32, whole: f32) -> f32 {
    return abs(part) / max(abs(whole), 1e-20);
}

fn motes_cell_corner(frame: f32) -> vec2f {
    let count = motes_style.grid.x * motes_style.grid.y;
    let index = frame - count * floor((frame + 0.5) / count);
    let row = floor((index + 0.5) / motes_style.grid.x);
    return vec2f(index - row * motes_style.grid.x, row);
}

fn motes_vertex_output(p: motes_Instance, world: vec3f, uv: vec2f, normal: vec3f, opacity: f32) -> motes_Varyings {
    var color = p.color;
    if motes_COLOR8 && !motes_ENCODED {
        color = vec4f(motes_decode_srgb(color.rgb), color.a);
    }
    color *= motes_style.tint;
    color.a = saturate(color.a) * opacity;
    let clip = view.clip_from_world * vec4f(world, 1.0);
    let frame = floor(p.rotation_and_frame.y);
    let cells = vec4f(motes_cell_corner(frame), motes_cell_corner(frame + 1.0));
    let next_frame_weight = p.rotation_and_frame.y - frame;
    return motes_Varyings(
        clip, color, uv, world, normal, clip, cells, next_frame_weight, p.part0, p.part1, p.part2, p.part3
    );
}

// Points and lines. A line's second vertex is behind the particle.
@vertex
fn motes_point_or_line_vertex(@builtin(vertex_index) index: u32, p: motes_Instance) -> motes_Varyings {
    let world = p.position_and_size.xyz - select(vec3f(), p.motion.xyz * motes_style.stretch, index == 1u);
    return motes_vertex_output(p, world, vec2f(1.0 - f32(index), 0.5), motes_towards_eye(world), 1.0);
}

@vertex
fn motes_quad_vertex(@builtin(vertex_index) index: u32, p: motes_Instance) -> motes_Varyings {
    var uv = vec2f(f32(index & 1u), f32(index >> 1u));
    let size = motes_particle_size(p).xy;
    let drawn = motes_widened(size, p.position_and_size.xyz);
    let corner = vec2f(uv.x - 0.5, 0.5 - uv.y) * drawn;
    var center = p.position_and_size.xyz;
    var normal = motes_towards_eye(center);
    var right = view.right;
    var up = view.up;
    var angle = p.rotation_and_frame.x;
    var streak = 0.0;
    if motes_STRETCHED {
        let travel = p.motion.xyz * motes_style.stretch;
        let across = p.motion.xyz - normal * dot(p.motion.xyz, normal);
        streak = length(across) * motes_style.stretch;
        right = motes_normalize_or(across, right);
        up = cross(normal, right) * sign(dot(cross(normal, view.right), view.up));
        center -= travel * (1.0 - uv.x);
        angle = 0.0;
    } else if motes_AXIAL {
        up = motes_style.axis;
        right = motes_normalize_or(cross(up, normal), right) * sign(dot(cross(view.up, normal), view.right));
    } else if motes_PLANAR {
        normal = motes_style.axis;
        right = motes_normalize_or(cross(vec3f(0.0, 1.0, 0.0), normal) * view.handedness, vec3f(1.0, 0.0, 0.0));
        up = cross(normal, right) * view.handedness;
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
fn motes_band_vertex(@builtin(vertex_index) index: u32, first: motes_Instance, next: motes_Next) -> motes_Varyings {
    var p = first;
    // For a band, the rotation's word says whether this point is joined to the next one.
    // If it is not, both ends are at the same position and nothing is drawn.
    if (index & 1u) == 1u && first.rotation_and_frame.x != 0.0 {
        p.position_and_size = next.position_and_size;
        p.color = next.color;
        p.motion = next.motion;
        p.scale = next.scale;
    }
    let uv = vec2f(p.motion.w, f32(index >> 1u));
    let taper = select(1.0, 1.0 - uv.x, motes_TAPERED);
    let width = motes_particle_size(p).x * taper;
    let drawn = motes_widened(vec2f(width + 1e-12), p.position_and_size.xyz).x;
    let normal = motes_towards_eye(p.position_and_size.xyz);
    let side = motes_normalize_or(cross(normal, p.motion.xyz) * view.handedness, view.up);
    let world = p.position_and_size.xyz + side * drawn * (0.5 - uv.y);
    return motes_vertex_output(p, world, uv, normal, taper * motes_ratio(width, drawn));
}

fn motes_rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

@vertex
fn motes_mesh_vertex(p: motes_Instance, vertex: motes_ModelVertex) -> motes_Varyings {
    let size = motes_particle_size(p);
    let world = p.position_and_size.xyz + motes_rotate(p.orientation, vertex.position * size);
    // Normals are scaled by the inverse of the scale.
    // Multiplying each axis by the other two gives the same direction without a division.
    let shape = select(vec3f(1.0), p.scale.xyz, motes_SCALED);
    let normal = motes_rotate(p.orientation, vertex.normal * abs(shape.yzx * shape.zxy) * sign(size));
    return motes_vertex_output(p, world, vertex.uv, normal, 1.0);
}
