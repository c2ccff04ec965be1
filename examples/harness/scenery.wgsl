// Rough surfaces lit by the sky and by one lamp, which fade into the background with distance.
// scenery.rs declares the upper-case constants.

fn grain(cell: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(cell));
    let mixed = (bits.x * 0x2c1b3c6du) ^ (bits.y * 0x297a2d39u);
    return f32(((mixed ^ (mixed >> 15u)) * 0x85ebca6bu) >> 8u) / 16777216.0;
}

fn mottle(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2f(), vec2f(1.0), at - cell);
    return mix(mix(grain(cell), grain(cell + vec2f(1, 0)), t.x), mix(grain(cell + vec2f(0, 1)), grain(cell + 1.0), t.x), t.y);
}

fn shade(f: Fragment) -> vec4f {
    let at = f.world.xz + f.world.y * vec2f(0.7, -0.6);
    let rough = mottle(at * 0.9) * 0.4 + mottle(at.yx * 3.7 + at) * 0.35 + mottle(at * 17.0) * 0.25;
    let to_lamp = f.parts[0].xyz - f.world;
    let lamp = f.parts[1].rgb * max(dot(f.normal, normalize(to_lamp)), 0.0) / (dot(to_lamp, to_lamp) + 0.1);
    // Alpha says how much snow lies on the surface.
    let frost = smoothstep(0.0, 0.25, f.color.a * (f.normal.y + 0.5) - rough - 0.1) * f.color.a;
    let lit = mix(f.color.rgb, vec3f(0.9), frost) * (1.0 + ROUGHNESS * (2.0 * rough - 1.0)) * (f.light + lamp);

    let clip = view.clip_from_world * vec4f(f.world, 1.0);
    let down = 0.5 - 0.5 * clip.y / clip.w;
    let haze = distance(f.world, view.eye.xyz) / VISIBILITY;
    return vec4f(mix(mix(SKY_TOP, SKY_BOTTOM, down * down), lit, exp(-haze * haze)), 1.0);
}
