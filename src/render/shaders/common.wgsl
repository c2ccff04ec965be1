// What both stages share. The upper-case constants are declared by source.rs.
// A user's shader is part of the same module, so every name that docs/drawing.md does not offer starts with `motes_`.

// Users' shaders can read these fields through `view`, so their names cannot change.
struct motes_View {
    clip_from_world: mat4x4f,
    right: vec3f,
    up: vec3f,
    // The camera's position with w = 1, or the direction towards an orthographic camera with w = 0.
    eye: vec4f,
    // A clip-space point's distance in front of the camera is dot(distance, point) / dot(distance_divisor, point).
    distance: vec4f,
    distance_divisor: vec4f,
    towards_light: vec3f,
    light: vec4f,
    ambient: vec3f,
    // The height of a pixel in world units, where clip w is 1.
    pixel: f32,
    // -1 if the projection turns y downwards, else 1.
    upright: f32,
    // -1 in a left-handed world, where a cross product points the other way on the screen, else 1.
    handedness: f32,
    // The viewport, in pixels.
    size: vec2f,
    // The dot product of this with a point of the world is its distance in front of the camera.
    depth_plane: vec4f,
    fog: vec4f,
    // The start and the inverse length of linear fog, and then the densities of the two exponential kinds.
    fog_falloff: vec4f,
    point_lights: array<motes_PointLight, 8>,
    point_count: u32,
}

struct motes_PointLight {
    position: vec3f,
    range_squared: f32,
    color: vec3f,
    radius_squared: f32,
}

// The camera in the coordinates of a system's own space, and the way back to the world.
struct motes_OwnView {
    world_from_own: mat4x4f,
    normal_axes: mat3x3f,
    eye: vec4f,
    right: vec3f,
    pixel: f32,
    up: vec3f,
    handedness: f32,
}

struct motes_Style {
    tint: vec4f,
    region_start: vec2f,
    region_size: vec2f,
    axis: vec3f,
    stretch: f32,
    grid: vec2f,
    size: f32,
    softness: f32,
    threshold: f32,
    frames: f32,
    // See `MipLimits`.
    mip_limits: vec2f,
    own_view: motes_OwnView,
    // These two are uploaded only for a material that needs them. Read a field only under its own switch.
    options: motes_Options,
    curves: array<motes_Curve, 3>,
}

struct motes_Options {
    pivot: vec2f,
    scroll: vec2f,
    // Multiplies the size of a cell of the atlas, to give that of its quad.
    cell_scale: vec2f,
    near_fade: vec2f,
    // It draws only the particles whose depth is above the first of these, and up to the second.
    slice: vec2f,
    motion_strength: vec2f,
    roundness: f32,
    wrap: f32,
    green_sign: f32,
    distortion: f32,
    erosion_softness: f32,
    edge_width: f32,
    tiles_per_unit: f32,
    snap: f32,
    segments: u32,
    seed: u32,
    lightning_amplitude: f32,
    lightning_rate: f32,
    edge_color: vec4f,
    start_bend: vec3f,
    lightning_roughness: f32,
    end_bend: vec4f,
    six_way_channels: array<vec4u, 2>,
    // Those of two maps in each.
    mip_limits: array<vec4f, 4>,
}

struct motes_Curve {
    values: array<vec4f, 16>,
    places: array<vec4f, 4>,
    count: u32,
    // 0 for straight lines, 1 for smooth ones and 2 for steps.
    join: u32,
}

const motes_EMISSION_CURVE = 0u;
const motes_BEAM_WIDTH_CURVE = 1u;
const motes_BEAM_COLOR_CURVE = 2u;

struct motes_Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    // For a band, y is the texture's u. Then come the offset from the middle and the width, whose ratio is right even
    // where it tapers.
    @location(1) uv: vec4f,
    @location(2) world_and_next_frame_weight: vec4f,
    // The second is the particle's own alpha, for erosion.
    @location(3) normal_and_remainder: vec4f,
    // From the left edge of the picture to its right edge. The sign turns `cross(normal, right)` to the picture's top.
    @location(4) right_and_sign: vec4f,
    // The corners of the current flipbook cell and of the next cell. For an atlas, x and z are their indices.
    @location(5) @interpolate(flat, either) cells: vec4f,
    @location(6) @interpolate(flat, either) part0: vec4u,
    @location(7) @interpolate(flat, either) part1: vec4u,
    @location(8) @interpolate(flat, either) part2: vec4u,
    @location(9) @interpolate(flat, either) part3: vec4u,
    // The same parts as floats, which blend along a band.
    @location(10) band_part0: vec4f,
    @location(11) band_part1: vec4f,
    @location(12) band_part2: vec4f,
    @location(13) band_part3: vec4f,
}

@group(0) @binding(0) var<uniform> view: motes_View;
@group(0) @binding(1) var<uniform> motes_style: motes_Style;

fn motes_normalize_or(direction: vec3f, fallback: vec3f) -> vec3f {
    let squared = dot(direction, direction);
    return select(fallback, direction * inverseSqrt(max(squared, 1e-30)), squared > 1e-20);
}

// How far a point of the world is in front of the camera.
fn motes_depth(world: vec3f) -> f32 {
    return dot(view.depth_plane, vec4f(world, 1.0));
}

// As `Curve::sample`. Each key that lies before `place` replaces all the earlier ones.
fn motes_curve_at(curve: u32, place: f32) -> vec4f {
    let join = motes_style.curves[curve].join;
    var value = motes_style.curves[curve].values[0];
    var start = motes_style.curves[curve].places[0].x;
    for (var key = 1u; key < motes_style.curves[curve].count; key++) {
        let end = motes_style.curves[curve].places[key / 4u][key % 4u];
        var weight = saturate((place - start) / max(end - start, 1e-18));
        weight = select(weight, weight * weight * (3.0 - 2.0 * weight), join == 1u);
        weight = select(weight * f32(join != 2u), 1.0, place >= end);
        value = mix(value, motes_style.curves[curve].values[key], weight);
        start = end;
    }
    return value;
}
