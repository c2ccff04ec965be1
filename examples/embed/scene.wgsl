// The host's own scene: a tiled floor, an altar and a ring of pillars, all made of one box.

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Surface {
    @builtin(position) position: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) block: u32) -> Surface {
    let face = index / 6u;
    let normal = vec3f(vec3u(face % 3u) == vec3u(0u, 1u, 2u)) * select(1.0, -1.0, face >= 3u);
    let corner = array(vec2f(-1, -1), vec2f(1, -1), vec2f(-1, 1), vec2f(-1, 1), vec2f(1, -1), vec2f(1, 1))[index % 6u];
    let unit = normal + normal.yzx * corner.x + normal.zxy * corner.y;

    let angle = f32(block) * 0.7854 + 0.39;
    var world = unit * vec3f(0.25, 1.4, 0.25) + vec3f(cos(angle), 0.45, sin(angle)) * 3.0;
    if block == 0u {
        world = unit * vec3f(40.0, 0.1, 40.0) - vec3f(0.0, 0.1, 0.0);
    } else if block == 1u {
        world = unit * 0.5;
    }
    return Surface(clip_from_world * vec4f(world, 1.0), world, normal);
}

@fragment
fn fragment(surface: Surface) -> @location(0) vec4f {
    let tile = floor(surface.world - surface.normal * 0.01);
    let stone = 0.5 + 0.3 * fract((tile.x + tile.z) * 0.5) * surface.normal.y;
    let to_light = vec3f(0.0, 1.8, 0.0) - surface.world;
    let glow = vec3f(2.4, 1.3, 0.5) * max(dot(surface.normal, normalize(to_light)), 0.0) / (1.0 + dot(to_light, to_light));
    let sky = vec3f(0.02, 0.03, 0.06) * (1.2 + dot(surface.normal, vec3f(0.5, 0.3, 0.2)));
    return vec4f(stone * (glow + sky) * exp(-0.006 * dot(to_light, to_light)), 1.0);
}
