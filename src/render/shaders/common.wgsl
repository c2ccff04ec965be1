// What both stages share. The upper-case switches are declared by variant.rs.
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
    aligned_mip: f32,
    max_mip: f32,
    own_view: motes_OwnView,
}

struct motes_Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    // For a band, z and w are the offset from the middle and the width. Their ratio is right even where it tapers.
    @location(1) uv: vec4f,
    @location(2) world_and_next_frame_weight: vec4f,
    @location(3) normal: vec3f,
    @location(4) clip: vec4f,
    // The corners of the current flipbook cell and of the next cell.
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
@group(1) @binding(0) var motes_sprite: texture_2d<f32>;
@group(1) @binding(1) var motes_sprite_sampler: sampler;

fn motes_normalize_or(direction: vec3f, fallback: vec3f) -> vec3f {
    let squared = dot(direction, direction);
    return select(fallback, direction * inverseSqrt(max(squared, 1e-30)), squared > 1e-20);
}
