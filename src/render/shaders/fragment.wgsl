// The fragment stage. It turns the texel and the tint into the colour that the blend state expects.

// The input of `shade`. docs/drawing.md describes each field.
struct Fragment {
    color: vec4f,
    texel: vec4f,
    light: vec3f,
    uv: vec2f,
    world: vec3f,
    normal: vec3f,
    pixel: vec2f,
    parts: array<vec4f, 4>,
    integer_parts: array<vec4u, 4>,
}

fn stock_shade(f: Fragment) -> vec4f {
    return f.texel * f.color * vec4f(f.light, 1.0);
}

fn motes_texture_coordinates(corner: vec2f, uv: vec2f) -> vec2f {
    return motes_style.region_start + motes_style.region_size * (corner + uv) / motes_style.grid;
}

fn motes_sample_cell(corner: vec2f, uv: vec2f) -> vec4f {
    if !motes_HAS_CELLS {
        return textureSample(motes_sprite, motes_sprite_sampler, motes_texture_coordinates(corner, uv));
    }
    let texels = vec2f(textureDimensions(motes_sprite)) * abs(motes_style.region_size) / motes_style.grid;
    let texels_per_pixel = max(length(dpdx(uv) * texels), length(dpdy(uv) * texels));
    let level = min(log2(max(texels_per_pixel, 1.0)), motes_style.max_mip);

    // Filtering must not read the neighbouring cell, in either of the two levels that it blends.
    let margin_texels = exp2(ceil(level)) * select(0.5, 1.5, level > motes_style.aligned_mip);
    let margin = min(margin_texels / max(texels, vec2f(1.0)), vec2f(0.5));
    let inside = min(max(uv, margin), 1.0 - margin);
    return textureSampleLevel(motes_sprite, motes_sprite_sampler, motes_texture_coordinates(corner, inside), level);
}

fn motes_texel_at(in: motes_Varyings, uv: vec2f) -> vec4f {
    if motes_TEXTURED {
        var texel = motes_sample_cell(in.cells.xy, uv);
        if motes_BLEND_FRAMES {
            texel = mix(texel, motes_sample_cell(in.cells.zw, uv), in.world_and_next_frame_weight.w);
        }
        if motes_UNPREMULTIPLY {
            texel = vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
        }
        return texel;
    }
    if motes_SOFT_DOT {
        let offset = (2.0 * uv - 1.0) * select(vec2f(1.0), vec2f(0.0, 1.0), motes_BAND);
        let inside = saturate(1.0 - dot(offset, offset));
        let alpha = inside * inside * inside;
        return vec4f(vec3f(select(1.0, alpha, motes_PREMULTIPLIED_TEXEL)), alpha);
    }
    return vec4f(1.0);
}

fn motes_view_distance(clip: vec4f) -> f32 {
    return dot(view.distance, clip) / max(dot(view.distance_divisor, clip), 1e-20);
}

// Falls from 1 to 0 as the particle nears the scene behind it.
fn motes_soft_fade(in: motes_Varyings) -> f32 {
    let at = in.clip.xy / in.clip.w;
    let scene = motes_view_distance(vec4f(at, motes_scene_depth_at(vec2u(in.position.xy)), 1.0));
    return saturate((scene - motes_view_distance(vec4f(at, in.position.z, 1.0))) / motes_style.softness);
}

@fragment
fn motes_particle_fragment(in: motes_Varyings) -> @location(0) vec4f {
    let normal = motes_normalize_or(in.normal, vec3f(0.0, 1.0, 0.0));
    var light = vec3f(1.0);
    if motes_LIT {
        light = view.ambient + view.light.rgb * max(dot(normal, view.towards_light), 0.0);
    }
    let words = array(in.part0, in.part1, in.part2, in.part3);
    var parts = array(
        bitcast<vec4f>(in.part0), bitcast<vec4f>(in.part1), bitcast<vec4f>(in.part2), bitcast<vec4f>(in.part3)
    );
    var uv = in.uv.xy;
    if motes_BAND {
        parts = array(in.band_part0, in.band_part1, in.band_part2, in.band_part3);
        uv.y = saturate(0.5 + in.uv.z / max(in.uv.w, 1e-20));
    }
    let texel = motes_texel_at(in, uv);
    let world = in.world_and_next_frame_weight.xyz;
    let shaded = shade(Fragment(in.color, texel, light, uv, world, normal, in.position.xy, parts, words));

    var fade = 1.0;
    if motes_SOFT {
        fade = motes_soft_fade(in);
    }
    let alpha = saturate(shaded.a) * fade;
    if motes_CUTOUT && alpha < motes_style.threshold {
        discard;
    }

    // The sRGB curve applies to colour and not to coverage.
    // So a premultiplied colour is divided by the texel's alpha before the curve, and multiplied by it afterwards.
    let coverage = select(1.0, texel.a, motes_PREMULTIPLIED_TEXEL && texel.a > 0.0);
    var rgb = shaded.rgb;
    if motes_ENCODE_OUTPUT {
        rgb = motes_encode_srgb(rgb / coverage) * coverage;
    } else if motes_DECODE_OUTPUT {
        rgb = motes_decode_srgb(rgb / coverage) * coverage;
    }
    if motes_MULTIPLY_BY_ALPHA {
        rgb *= alpha;
    } else if motes_MULTIPLY_BY_TINT_ALPHA {
        rgb *= in.color.a * fade;
    }
    return vec4f(rgb, select(alpha, 1.0, motes_SOLID));
}
