// Wet surfaces under a night sky, lit by the nearest torches. main.rs declares the upper-case constants.

fn ground_height(at: vec2f) -> f32 {
    return 0.6 * sin(0.17 * at.x) + 1.1 * sin(0.09 * at.y);
}

// Stones or tiles in rows: dark in the joints, and each with its own shade.
fn masonry(at: vec2f) -> f32 {
    let shifted = at + vec2f(0.5 * floor(at.y), 0.0);
    let own = fract(sin(dot(floor(shifted), vec2f(12.7, 78.3))) * 437.5);
    let edge = abs(fract(shifted) - 0.5);
    let joint = smoothstep(0.38, 0.5, max(edge.x, edge.y));
    return mix((0.7 + 0.6 * own) * (1.0 - 0.6 * joint), 0.85, saturate(length(fwidth(at)) * 1.5));
}

fn shade(f: Fragment) -> vec4f {
    let across = select(f.world.z, f.world.x, abs(f.normal.z) > 0.7);
    let pattern = select(vec2f(across * 2.2, f.world.y * 4.5), f.world.xz * vec2f(3.0, 3.6), f.normal.y > 0.9);
    let albedo = f.color.rgb * masonry(pattern);

    let to_eye = normalize(view.eye.xyz - f.world);
    var color = albedo * vec3f(0.07, 0.09, 0.15) * (1.0 + f.normal.y);
    let lane = round(f.world.x / PLOT.x) * PLOT.x;
    let row = round(f.world.z / (2.0 * TORCH.z) - 0.5) + 0.5;
    for (var index = 0; index < 10; index++) {
        let side = f32(index % 2 * 2 - 1) * (0.5 * PLOT.x - TORCH.x);
        let place = vec2f(lane + side, (row + f32(index / 2 - 2)) * 2.0 * TORCH.z);
        let to_torch = vec3f(place.x, ground_height(place) + TORCH.y + 0.2, place.y) - f.world;
        let reach = saturate(2.5 - length(to_torch) / 4.0) * saturate(0.5 * PLOT.x - abs(f.world.x - lane));
        let light = vec3f(2.6, 1.05, 0.3) * reach * max(dot(f.normal, normalize(to_torch)), 0.0) / (dot(to_torch, to_torch) + 0.4);
        color += light * (albedo + albedo.g * 5.0 * pow(max(dot(f.normal, normalize(to_eye + normalize(to_torch))), 0.0), 60.0));
    }
    let haze = distance(f.world, view.eye.xyz) / 45.0;
    return vec4f(mix(SKY, color, exp(-haze * haze)), 1.0);
}
