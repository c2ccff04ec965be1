// The light that falls on a fragment.

struct motes_Surface {
    // Unit vectors: the picture's right, its top, and the way that it faces.
    right: vec3f,
    up: vec3f,
    facing: vec3f,
    // What the diffuse light goes by.
    normal: vec3f,
    // The six-way maps: right, top, back and opacity, and then left, bottom, front and emission.
    positive: vec4f,
    negative: vec4f,
}

// `indices` counts the channels of both maps. The one after those is always 1.
fn motes_pick_channels(first: vec4f, second: vec4f, indices: vec4u) -> vec4f {
    var channels = array(first.r, first.g, first.b, first.a, second.r, second.g, second.b, second.a, 1.0);
    return vec4f(channels[indices.x], channels[indices.y], channels[indices.z], channels[indices.w]);
}

fn motes_surface(in: motes_Varyings, uv: vec2f, at: motes_Lookup) -> motes_Surface {
    let normal = motes_normalize_or(in.normal_and_remainder.xyz, vec3f(0.0, 1.0, 0.0));
    var surface = motes_Surface(vec3f(), vec3f(), normal, normal, vec4f(1.0), vec4f(1.0));
    if motes_LIT_CARD || motes_DISTORTS {
        let up = motes_normalize_or(cross(normal, in.right_and_sign.xyz), view.up);
        // A region from right to left mirrors the picture.
        let flips = select(vec2f(1.0), vec2f(-1.0), motes_style.region_size < vec2f());
        surface.right = cross(up, normal) * flips.x;
        surface.up = select(up, -up, in.right_and_sign.w < 0.0) * flips.y;
    }
    if !motes_LIT_CARD {
        return surface;
    }
    // A quad in a fixed plane is lit on the side that is seen.
    let towards_eye = view.eye.xyz - in.world_and_next_frame_weight.xyz * view.eye.w;
    surface.facing = select(normal, -normal, dot(normal, towards_eye) < 0.0);

    var own = vec3f(0.0, 0.0, 1.0);
    if motes_SIX_WAY {
        let first = motes_first_six_way_at(at);
        let second = motes_second_six_way_at(at);
        surface.positive = motes_pick_channels(first, second, motes_style.options.six_way_channels[0]);
        surface.negative = motes_pick_channels(first, second, motes_style.options.six_way_channels[1]);
    } else if motes_NORMAL_MAP {
        let texel = motes_normal_map_at(at);
        own = vec3f(motes_signed(texel) * vec2f(1.0, motes_style.options.green_sign), motes_signed(texel.bbbb).x);
    } else {
        let in_picture = (2.0 * uv - 1.0) * sign(motes_style.region_size);
        let outward = in_picture * vec2f(f32(!motes_BAND), -1.0) * motes_style.options.roundness;
        own = vec3f(outward, sqrt(saturate(1.0 - dot(outward, outward))));
    }
    surface.normal = motes_normalize_or(mat3x3f(surface.right, surface.up, surface.facing) * own, surface.facing);
    return surface;
}

// How much it takes of a light in the direction `towards`.
fn motes_response(surface: motes_Surface, towards: vec3f) -> f32 {
    if motes_SIX_WAY {
        let own = towards * mat3x3f(surface.right, surface.up, -surface.facing);
        return dot(select(surface.negative.xyz, surface.positive.xyz, own > vec3f()), own * own);
    }
    let wrap = select(0.0, motes_style.options.wrap, motes_WRAPPED);
    return max(dot(surface.normal, towards) + wrap, 0.0) / (1.0 + wrap);
}

fn motes_light_on(surface: motes_Surface, world: vec3f) -> vec3f {
    let mean = dot(surface.positive.xyz + surface.negative.xyz, vec3f(1.0 / 6.0));
    var light = view.ambient * select(1.0, mean, motes_SIX_WAY);
    light += view.light.rgb * motes_response(surface, view.towards_light);
    for (var index = 0u; index < view.point_count; index++) {
        let point = view.point_lights[index];
        let towards = point.position - world;
        let squared = dot(towards, towards);
        let reach = squared / point.range_squared;
        let window = saturate(1.0 - reach * reach);
        let response = motes_response(surface, motes_normalize_or(towards, surface.facing));
        light += point.color * response * window * window / max(squared, point.radius_squared);
    }
    return light;
}

fn motes_emission(surface: motes_Surface, at: motes_Lookup) -> vec3f {
    let mask = motes_emission_map_at(at).rgb * surface.negative.w;
    if !motes_EMISSION_GRADIENT {
        return mask;
    }
    let color = motes_curve_at(motes_EMISSION_CURVE, max(mask.r, max(mask.g, mask.b)));
    return mask * color.rgb * color.a;
}

// `coverage` is the alpha that `color` has been multiplied by.
fn motes_fogged(color: vec3f, coverage: f32, world: vec3f) -> vec3f {
    let away = select(length(world - view.eye.xyz), max(motes_depth(world), 0.0), view.eye.w == 0.0);
    let thickness = view.fog_falloff.zw * away;
    let linear = saturate((away - view.fog_falloff.x) * view.fog_falloff.y);
    let amount = saturate(view.fog.a) * (linear + 1.0 - exp(-thickness.x - thickness.y * thickness.y));

    // What is behind the particle has fog of its own. So one that adds or multiplies must come to change nothing.
    var fog = select(view.fog.rgb, motes_encode_srgb(view.fog.rgb), motes_ENCODED);
    fog = select(select(fog, vec3f(1.0), motes_MULTIPLIES), vec3f(), motes_ADDS);
    return mix(color, fog * coverage, amount);
}
