// Reading the scene's colour, for a material that distorts it.

@group(0) @binding(4) var motes_scene_color: texture_2d<f32>;
@group(0) @binding(5) var motes_color_sampler: sampler;

fn motes_scene_color_at(pixel: vec2f) -> vec3f {
    let uv = pixel / vec2f(textureDimensions(motes_scene_color));
    return textureSampleLevel(motes_scene_color, motes_color_sampler, uv, 0.0).rgb;
}
