// One entry point for each family of forms.

struct Instance {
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
struct Next {
    @location(10) place: vec4f,
    @location(11) color: vec4f,
    @location(12) motion: vec4f,
    @location(13) scale: vec4f,
}

struct ModelVertex {
    @location(10) position: vec3f,
    @location(11) normal: vec3f,
    @location(12) uv: vec2f,
}

// Anything thinner slips between pixel centres and sparkles, so it is drawn this wide, and fainter to match.
const THINNEST_PIXELS = 2.0;

fn extent(p: Instance) -> vec3f {
    return p.place.w * style.size * select(vec3f(1.0), p.scale.xyz, SCALED);
}

fn widened(size: vec2f, position: vec3f) -> vec2f {
    if !WEIGH_BY_ALPHA {
        return size;
    }
    let thinnest = THINNEST_PIXELS * view.pixel * (view.clip_from_world * vec4f(position, 1.0)).w;
    return select(size, sign(size) * thinnest, abs(size) < vec2f(thinnest));
}

fn share(part: f32, whole: f32) -> f32 {
    return abs(part) / max(abs(whole), 1e-20);
}

fn cell_corner(frame: f32) -> vec2f {
    let count = style.grid.x * style.grid.y;
    let index = frame - count * floor((frame + 0.5) / count);
    let row = floor((index + 0.5) / style.grid.x);
    return vec2f(index - row * style.grid.x, row);
}

fn emit(p: Instance, world: vec3f, uv: vec2f, normal: vec3f, opacity: f32) -> Varyings {
    var color = p.color;
    if COLOR8 && !ENCODED {
        color = vec4f(decode_srgb(color.rgb), color.a);
    }
    color *= style.tint;
    color.a = saturate(color.a) * opacity;
    let clip = view.clip_from_world * vec4f(world, 1.0);
    let frame = floor(p.rotation_and_frame.y);
    let cells = vec4f(cell_corner(frame), cell_corner(frame + 1.0));
    let next_share = p.rotation_and_frame.y - frame;
    return Varyings(clip, color, uv, world, normal, clip, cells, next_share, p.part0, p.part1, p.part2, p.part3);
}

// Points, and lines, whose second vertex lies behind the particle.
@vertex
fn thin_vertex(@builtin(vertex_index) index: u32, p: Instance) -> Varyings {
    let world = p.place.xyz - select(vec3f(), p.motion.xyz * style.stretch, index == 1u);
    return emit(p, world, vec2f(1.0 - f32(index), 0.5), towards_eye(world), 1.0);
}

@vertex
fn quad_vertex(@builtin(vertex_index) index: u32, p: Instance) -> Varyings {
    var uv = vec2f(f32(index & 1u), f32(index >> 1u));
    let size = extent(p).xy;
    let drawn = widened(size, p.place.xyz);
    let corner = vec2f(uv.x - 0.5, 0.5 - uv.y) * drawn;
    var center = p.place.xyz;
    var normal = towards_eye(center);
    var right = view.right;
    var up = view.up;
    var angle = p.rotation_and_frame.x;
    var streak = 0.0;
    if STRETCHED {
        let travel = p.motion.xyz * style.stretch;
        let across = p.motion.xyz - normal * dot(p.motion.xyz, normal);
        streak = length(across) * style.stretch;
        right = unit_or(across, right);
        up = cross(normal, right) * sign(dot(cross(normal, view.right), view.up));
        center -= travel * (1.0 - uv.x);
        angle = 0.0;
    } else if AXIAL {
        up = style.axis;
        right = unit_or(cross(up, normal), right) * sign(dot(cross(view.up, normal), view.right));
    } else if PLANAR {
        normal = style.axis;
        right = unit_or(cross(vec3f(0.0, 1.0, 0.0), normal), vec3f(1.0, 0.0, 0.0));
        up = cross(normal, right);
    } else {
        uv.y = 0.5 + (uv.y - 0.5) * view.upright;
    }
    let turned = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner;
    var opacity = 1.0;
    if WEIGH_BY_ALPHA {
        opacity = share(abs(size.x) + streak, abs(drawn.x) + streak) * share(size.y, drawn.y);
    }
    return emit(p, center + right * turned.x + up * turned.y, uv, normal, opacity);
}

// One segment of a ribbon or a trail. Neighbours share their end points' tangents, so they meet without a gap.
@vertex
fn strip_vertex(@builtin(vertex_index) index: u32, first: Instance, next: Next) -> Varyings {
    var p = first;
    // A strip keeps in the rotation's word whether it goes on. If not, both ends coincide and nothing is drawn.
    if (index & 1u) == 1u && first.rotation_and_frame.x != 0.0 {
        p.place = next.place;
        p.color = next.color;
        p.motion = next.motion;
        p.scale = next.scale;
    }
    let uv = vec2f(p.motion.w, f32(index >> 1u));
    let left = select(1.0, 1.0 - uv.x, TAPERED);
    let width = extent(p).x * left;
    let drawn = widened(vec2f(width + 1e-12), p.place.xyz).x;
    let normal = towards_eye(p.place.xyz);
    let side = unit_or(cross(normal, p.motion.xyz), view.up);
    return emit(p, p.place.xyz + side * drawn * (0.5 - uv.y), uv, normal, left * share(width, drawn));
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

@vertex
fn mesh_vertex(p: Instance, vertex: ModelVertex) -> Varyings {
    let size = extent(p);
    let world = p.place.xyz + rotate(p.orientation, vertex.position * size);
    // Normals scale by the inverse; multiplying by the other two sides needs no division.
    let shape = select(vec3f(1.0), p.scale.xyz, SCALED);
    let normal = rotate(p.orientation, vertex.normal * abs(shape.yzx * shape.zxy) * sign(size));
    return emit(p, world, vertex.uv, normal, 1.0);
}
