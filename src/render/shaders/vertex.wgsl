// One entry point for each family of forms.

struct motes_Instance {
    @location(0) place: vec4f,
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

// The far end of a strip's segment: the same buffer, one instance on.
struct motes_Next {
    @location(10) place: vec4f,
    @location(11) color: vec4f,
    @location(12) motion: vec4f,
    @location(13) scale: vec4f,
}

struct motes_ModelVertex {
    @location(10) position: vec3f,
    @location(11) normal: vec3f,
    @location(12) uv: vec2f,
}

// Anything thinner slips between pixel centres and sparkles, so it is drawn this wide, and fainter to match.
const motes_THINNEST_PIXELS = 2.0;

fn motes_extent(p: motes_Instance) -> vec3f {
    return p.place.w * motes_style.size * select(vec3f(1.0), p.scale.xyz, motes_SCALED);
}

fn motes_widened(size: vec2f, position: vec3f) -> vec2f {
    if !motes_WEIGH_BY_ALPHA {
        return size;
    }
    let thinnest = motes_THINNEST_PIXELS * view.pixel * (view.clip_from_world * vec4f(position, 1.0)).w;
    return select(size, sign(size) * thinnest, abs(size) < vec2f(thinnest));
}

fn motes_share(part: f32, whole: f32) -> f32 {
    return abs(part) / max(abs(whole), 1e-20);
}

fn motes_cell_corner(frame: f32) -> vec2f {
    let count = motes_style.grid.x * motes_style.grid.y;
    let index = frame - count * floor((frame + 0.5) / count);
    let row = floor((index + 0.5) / motes_style.grid.x);
    return vec2f(index - row * motes_style.grid.x, row);
}

fn motes_emit(p: motes_Instance, world: vec3f, uv: vec2f, normal: vec3f, opacity: f32) -> motes_Varyings {
    var color = p.color;
    if motes_COLOR8 && !motes_ENCODED {
        color = vec4f(motes_decode_srgb(color.rgb), color.a);
    }
    color *= motes_style.tint;
    color.a = saturate(color.a) * opacity;
    let clip = view.clip_from_world * vec4f(world, 1.0);
    let frame = floor(p.rotation_and_frame.y);
    let cells = vec4f(motes_cell_corner(frame), motes_cell_corner(frame + 1.0));
    let next_share = p.rotation_and_frame.y - frame;
    return motes_Varyings(clip, color, uv, world, normal, clip, cells, next_share, p.part0, p.part1, p.part2, p.part3);
}

// Points, and lines, whose second vertex lies behind the particle.
@vertex
fn motes_thin_vertex(@builtin(vertex_index) index: u32, p: motes_Instance) -> motes_Varyings {
    let world = p.place.xyz - select(vec3f(), p.motion.xyz * motes_style.stretch, index == 1u);
    return motes_emit(p, world, vec2f(1.0 - f32(index), 0.5), motes_towards_eye(world), 1.0);
}

@vertex
fn motes_quad_vertex(@builtin(vertex_index) index: u32, p: motes_Instance) -> motes_Varyings {
    var uv = vec2f(f32(index & 1u), f32(index >> 1u));
    let size = motes_extent(p).xy;
    let drawn = motes_widened(size, p.place.xyz);
    let corner = vec2f(uv.x - 0.5, 0.5 - uv.y) * drawn;
    var center = p.place.xyz;
    var normal = motes_towards_eye(center);
    var right = view.right;
    var up = view.up;
    var angle = p.rotation_and_frame.x;
    var streak = 0.0;
    if motes_STRETCHED {
        let travel = p.motion.xyz * motes_style.stretch;
        let across = p.motion.xyz - normal * dot(p.motion.xyz, normal);
        streak = length(across) * motes_style.stretch;
        right = motes_unit_or(across, right);
        up = cross(normal, right) * sign(dot(cross(normal, view.right), view.up));
        center -= travel * (1.0 - uv.x);
        angle = 0.0;
    } else if motes_AXIAL {
        up = motes_style.axis;
        right = motes_unit_or(cross(up, normal), right) * sign(dot(cross(view.up, normal), view.right));
    } else if motes_PLANAR {
        normal = motes_style.axis;
        right = motes_unit_or(cross(vec3f(0.0, 1.0, 0.0), normal) * view.handedness, vec3f(1.0, 0.0, 0.0));
        up = cross(normal, right) * view.handedness;
    } else {
        uv.y = 0.5 + (uv.y - 0.5) * view.upright;
    }
    let turned = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner;
    var opacity = 1.0;
    if motes_WEIGH_BY_ALPHA {
        opacity = motes_share(abs(size.x) + streak, abs(drawn.x) + streak) * motes_share(size.y, drawn.y);
    }
    return motes_emit(p, center + right * turned.x + up * turned.y, uv, normal, opacity);
}

// One segment of a ribbon or a trail. Neighbours share their end points' tangents, so they meet without a gap.
@vertex
fn motes_strip_vertex(@builtin(vertex_index) index: u32, first: motes_Instance, next: motes_Next) -> motes_Varyings {
    var p = first;
    // A strip keeps in the rotation's word whether it goes on. If not, both ends coincide and nothing is drawn.
    if (index & 1u) == 1u && first.rotation_and_frame.x != 0.0 {
        p.place = next.place;
        p.color = next.color;
        p.motion = next.motion;
        p.scale = next.scale;
    }
    let uv = vec2f(p.motion.w, f32(index >> 1u));
    let left = select(1.0, 1.0 - uv.x, motes_TAPERED);
    let width = motes_extent(p).x * left;
    let drawn = motes_widened(vec2f(width + 1e-12), p.place.xyz).x;
    let normal = motes_towards_eye(p.place.xyz);
    let side = motes_unit_or(cross(normal, p.motion.xyz) * view.handedness, view.up);
    return motes_emit(p, p.place.xyz + side * drawn * (0.5 - uv.y), uv, normal, left * motes_share(width, drawn));
}

fn motes_rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

@vertex
fn motes_mesh_vertex(p: motes_Instance, vertex: motes_ModelVertex) -> motes_Varyings {
    let size = motes_extent(p);
    let world = p.place.xyz + motes_rotate(p.orientation, vertex.position * size);
    // Normals scale by the inverse; multiplying by the other two sides needs no division.
    let shape = select(vec3f(1.0), p.scale.xyz, motes_SCALED);
    let normal = motes_rotate(p.orientation, vertex.normal * abs(shape.yzx * shape.zxy) * sign(size));
    return motes_emit(p, world, vertex.uv, normal, 1.0);
}
