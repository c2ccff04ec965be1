// Reading a scene depth that has one sample.

@group(0) @binding(2) var motes_scene_depth: texture_2d<f32>;
@group(0) @binding(3) var motes_depth_sampler: sampler;

// `textureLoad` would give 0 on WebGL2. With no sampler, wgpu leaves linear filtering on, which a depth texture forbids.
fn motes_scene_depth_at(pixel: vec2u) -> f32 {
    let uv = (vec2f(pixel) + 0.5) / vec2f(textureDimensions(motes_scene_depth));
    return textureSampleLevel(motes_scene_depth, motes_depth_sampler, uv, 0.0).r;
}
