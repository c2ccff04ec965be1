// What a fragment takes from the scene behind it.

fn motes_view_distance(clip: vec4f) -> f32 {
    return dot(view.distance, clip) / max(dot(view.distance_divisor, clip), 1e-20);
}

// Its x and y in clip space, where w is 1.
fn motes_on_screen(world: vec3f) -> vec2f {
    let clip = view.clip_from_world * vec4f(world, 1.0);
    return clip.xy / max(clip.w, 1e-20);
}

// How far the scene at `pixel` is behind the fragment.
fn motes_gap_to_scene(in: motes_Varyings, pixel: vec2f) -> f32 {
    let at = motes_on_screen(in.world_and_next_frame_weight.xyz);
    let scene = motes_view_distance(vec4f(at, motes_scene_depth_at(vec2u(pixel)), 1.0));
    return scene - motes_view_distance(vec4f(at, in.position.z, 1.0));
}

// The scene that is seen `offset` away from the fragment in the world, in the material's own encoding.
fn motes_distorted(in: motes_Varyings, offset: vec3f) -> vec3f {
    let world = in.world_and_next_frame_weight.xyz;
    let edge = 1.0 - 1.0 / view.size;
    let shift = clamp(motes_on_screen(world + offset), -edge, edge) - motes_on_screen(world);
    var pixel = in.position.xy + shift * view.size * vec2f(0.5, -0.5);
    // What is in front of the particle must not be dragged into it.
    if motes_HAS_SCENE_DEPTH && motes_gap_to_scene(in, pixel) < 0.0 {
        pixel = in.position.xy;
    }
    let stored = motes_scene_color_at(pixel);
    if motes_ENCODE_OUTPUT {
        return motes_decode_srgb(stored);
    }
    return stored;
}
