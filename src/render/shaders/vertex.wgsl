// What the entry points of all the families of forms share.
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

// Where a particle's picture faces, where its top is, and the way from its left edge to its right edge.
struct motes_Axes {
    normal: vec3f,
    up: vec3f,
    right: vec3f,
}

// A thinner shape can fall between pixel centres and flicker.
// So it is drawn at this width, and its alpha is reduced by the same factor.
const motes_MIN_WIDTH_PIXELS = 2.0;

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

// The height of a pixel at `position`.
fn motes_pixel_size(position: vec3f) -> f32 {
    let pixel = select(view.pixel, motes_style.own_view.pixel, motes_OWN_SPACE);
    return pixel * (view.clip_from_world * motes_to_world(position)).w;
}

fn motes_particle_size(p: motes_Instance) -> vec3f {
    let size = p.position_and_size.w * motes_style.size * select(vec3f(1.0), p.scale.xyz, motes_SCALED);
    if motes_IN_PIXELS {
        return size * motes_pixel_size(p.position_and_size.xyz);
    }
    return size;
}

fn motes_part(p: motes_Instance, index: u32) -> vec4f {
    return bitcast<vec4f>(array(p.part0, p.part1, p.part2, p.part3)[index]);
}

// The particle's own `Axis` if the material is along that, and otherwise `other`.
fn motes_axis_or(p: motes_Instance, other: vec3f) -> vec3f {
    if motes_ALONG_AXIS {
        return motes_normalize_or(motes_part(p, motes_AXIS_PART).xyz, other);
    }
    return other;
}

fn motes_pivot() -> vec2f {
    return select(vec2f(0.5), motes_style.options.pivot, motes_PIVOTED);
}

fn motes_camera_axes(normal: vec3f, width: f32) -> motes_Axes {
    return motes_Axes(normal, motes_up(), motes_right() * width);
}

fn motes_rotation_and_frame(p: motes_Instance) -> vec2f {
    return select(p.rotation_and_frame, vec2f(0.0), motes_TRIMMED);
}

fn motes_widened(size: vec2f, position: vec3f) -> vec2f {
    if !motes_WIDENED {
        return size;
    }
    let min_width = motes_MIN_WIDTH_PIXELS * motes_pixel_size(position);
    return select(size, sign(size) * min_width, abs(size) < vec2f(min_width));
}

fn motes_ratio(part: f32, whole: f32) -> f32 {
    return abs(part) / max(abs(whole), 1e-20);
}

fn motes_cell_corner(frame: f32) -> vec2f {
    let index = frame - motes_style.frames * floor((frame + 0.5) / motes_style.frames);
    if motes_ATLAS {
        return vec2f(index, 0.0);
    }
    let row = floor((index + 0.5) / motes_style.grid.x);
    return vec2f(index - row * motes_style.grid.x, row);
}

fn motes_vertex_output(p: motes_Instance, position: vec3f, uv: vec2f, axes: motes_Axes, opacity: f32) -> motes_Varyings {
    var color = p.color;
    if motes_COLOR8 && !motes_ENCODED {
        color = vec4f(motes_decode_srgb(color.rgb), color.a);
    }
    let remainder = saturate(color.a);
    color = vec4f(color.rgb, select(color.a, 1.0, motes_ERODES)) * motes_style.tint;
    color.a = saturate(color.a) * opacity;
    let world = motes_to_world(position);
    let frame = floor(motes_rotation_and_frame(p).y);

    var is_hidden = p.position_and_size.w < motes_HIDDEN_BELOW;
    if motes_SLICED {
        let depth = motes_depth(motes_to_world(p.position_and_size.xyz).xyz);
        is_hidden = is_hidden || depth <= motes_style.options.slice.x || depth > motes_style.options.slice.y;
    }
    var normal = axes.normal;
    var right = axes.right;
    var up = axes.up;
    if motes_OWN_SPACE {
        normal = motes_style.own_view.normal_axes * normal;
        right = (motes_style.own_view.world_from_own * vec4f(right, 0.0)).xyz;
        up = (motes_style.own_view.world_from_own * vec4f(up, 0.0)).xyz;
    }

    var out: motes_Varyings;
    out.position = select(view.clip_from_world * world, motes_CLIPPED, is_hidden);
    out.color = color;
    out.uv = vec4f(uv, 0.0, 0.0);
    out.world_and_next_frame_weight = vec4f(world.xyz, motes_rotation_and_frame(p).y - frame);
    out.normal_and_remainder = vec4f(normal, remainder);
    if motes_LIT_CARD || motes_DISTORTS {
        out.right_and_sign = vec4f(right, sign(dot(cross(normal, right), up)));
    }
    out.cells = vec4f(motes_cell_corner(frame), motes_cell_corner(frame + 1.0));
    out.part0 = p.part0;
    out.part1 = p.part1;
    out.part2 = p.part2;
    out.part3 = p.part3;
    return out;
}

fn motes_rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}
