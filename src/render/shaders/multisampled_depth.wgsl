// Reading the first sample of a multisampled scene depth.

@group(0) @binding(2) var motes_scene_depth: texture_multisampled_2d<f32>;

fn motes_scene_depth_at(pixel: vec2u) -> f32 {
    return textureLoad(motes_scene_depth, min(pixel, textureDimensions(motes_scene_depth) - 1u), 0).r;
}
