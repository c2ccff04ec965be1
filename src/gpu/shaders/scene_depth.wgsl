// Finds where a path enters the surfaces in a depth buffer.

const DEPTH_SAMPLES = 8u;

// Traced code sets the first two and calls `cast_on_depth`, which sets the others. A miss has a normal of zero.
var<private> ray_start: vec3f;
var<private> ray_stride: vec3f;
var<private> hit_point: vec3f;
var<private> hit_normal: vec3f;

// The surface at the centre of a texel. Its w is 0 if there is none.
fn surface_at(scene: Scene, texel: vec2i) -> vec4f {
    let size = vec2i(textureDimensions(scene_depth));
    let depth = textureLoad(scene_depth, clamp(texel, vec2i(0), size - 1), 0).x;
    if depth <= 0.0 || depth >= 1.0 || any(texel < vec2i(0)) || any(texel >= size) {
        return vec4f();
    }
    let uv = (vec2f(texel) + 0.5) / vec2f(size);
    let point = scene.own_from_clip * vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, depth, 1.0);
    return vec4f(point.xyz / point.w, 1.0);
}

// A direction within the surface. It takes the nearer neighbour, because the other may be across an edge.
fn surface_tangent(scene: Scene, texel: vec2i, point: vec3f, axis: vec2i) -> vec3f {
    let a = surface_at(scene, texel + axis);
    let b = surface_at(scene, texel - axis);
    let takes_a = a.w != 0.0 && (b.w == 0.0 || distance(a.xyz, point) < distance(b.xyz, point));
    let nearer = select(b, a, takes_a);
    return (nearer.xyz - point) * nearer.w;
}

fn unit_or_zero(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

// `scene_start` is where the `Scene` is among the tables. A path hits a surface if it comes within `clearance`.
fn cast_on_depth(scene_start: u32, thickness: f32, clearance: f32) {
    let scene = read_Scene(pool.tables + scene_start);
    let reach = thickness + length(ray_stride) / f32(DEPTH_SAMPLES);
    hit_normal = vec3f();
    for (var index = 1u; index <= DEPTH_SAMPLES; index++) {
        let position = ray_start + ray_stride * (f32(index) / f32(DEPTH_SAMPLES));
        let clip = scene.clip_from_own * vec4f(position, 1.0);
        if !all(abs(clip.xy) < vec2f(clip.w)) {
            continue;
        }
        let texel = vec2i((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(scene_depth)));
        let point = surface_at(scene, texel);
        if point.w == 0.0 || distance(point.xyz, position) > reach {
            continue;
        }
        let across = unit_or_zero(surface_tangent(scene, texel, point.xyz, vec2i(1, 0)));
        let down = unit_or_zero(surface_tangent(scene, texel, point.xyz, vec2i(0, 1)));
        var normal = unit_or_zero(cross(across, down));
        normal *= sign(dot(normal, scene.eye.xyz - point.xyz * scene.eye.w));
        if dot(position - point.xyz, normal) < clearance && dot(ray_stride, normal) < 0.0 {
            hit_point = point.xyz;
            hit_normal = normal;
            return;
        }
    }
}
