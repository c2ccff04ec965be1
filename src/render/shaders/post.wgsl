// Full-screen passes: the background before the particles, bloom and tone mapping after them.

struct Settings {
    top: vec3f,
    exposure: f32,
    bottom: vec3f,
    bloom: f32,
}

struct Screen {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// Whether the attachment needs sRGB-encoded numbers from the shader.
override ENCODE: bool;

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var glow: texture_2d<f32>;

@vertex
fn full_screen_vertex(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn from_linear(light: vec3f) -> vec4f {
    return vec4f(select(light, motes_encode_srgb(light), ENCODE), 1.0);
}

fn from_encoded(encoded: vec3f) -> vec4f {
    return vec4f(select(motes_decode_srgb(encoded), encoded, ENCODE), 1.0);
}

// Sums that overflowed half precision must not spread through the blur.
fn tap(uv: vec2f, texels: vec2f) -> vec3f {
    let light = textureSampleLevel(picture, linear_sampler, uv + texels / vec2f(textureDimensions(picture)), 0.0).rgb;
    return clamp(light, vec3f(), vec3f(1000.0));
}

fn diagonal_taps(uv: vec2f, offset: f32) -> vec3f {
    return tap(uv, vec2f(offset)) + tap(uv, vec2f(-offset))
        + tap(uv, vec2f(offset, -offset)) + tap(uv, vec2f(-offset, offset));
}

@fragment
fn background(in: Screen) -> @location(0) vec4f {
    return from_linear(mix(settings.top, settings.bottom, in.uv.y * in.uv.y));
}

@fragment
fn downsample(in: Screen) -> @location(0) vec4f {
    return vec4f((diagonal_taps(in.uv, 1.0) + tap(in.uv, vec2f())) / 5.0, 1.0);
}

// Alpha is the weight of this level when it is blended into the larger level.
@fragment
fn upsample(in: Screen) -> @location(0) vec4f {
    return vec4f(diagonal_taps(in.uv, 0.6) / 4.0, 0.72);
}

@fragment
fn tone_map(in: Screen) -> @location(0) vec4f {
    let blurred = textureSampleLevel(glow, linear_sampler, in.uv, 0.0).rgb;
    var light = mix(tap(in.uv, vec2f()), blurred, settings.bloom) * settings.exposure;
    // A little of each channel leaks into the others, so that very bright colours turn white as they do on film.
    light = mix(light, vec3f(dot(light, vec3f(1.0 / 3.0))), 0.02) + 1e-9;
    let mapped = light / pow(1.0 + pow(light, vec3f(1.5)), vec3f(1.0 / 1.5));
    // Noise of about half an 8-bit level hides the banding in dark gradients.
    let noise = fract(52.9829189 * fract(dot(in.position.xy, vec2f(0.06711056, 0.00583715)))) - 0.5;
    return from_encoded(motes_encode_srgb(mapped) + noise * 0.9 / 255.0);
}

@fragment
fn copy_plain(in: Screen) -> @location(0) vec4f {
    return from_encoded(textureLoad(picture, vec2u(in.position.xy), 0).rgb);
}

@fragment
fn transmittance(in: Screen) -> @location(0) vec4f {
    let left = saturate(textureLoad(picture, vec2u(in.position.xy), 0).rgb / settings.top);
    return vec4f(vec3f(dot(left, vec3f(1.0 / 3.0))), 1.0);
}
