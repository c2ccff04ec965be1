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

fn motes_sample_cell(corner: vec2f, uv: vec2f) -> vec4f {
    var inside = uv;
    if motes_HAS_CELLS {
        // Stay half a texel inside the edge, so that filtering does not read the neighbouring cell.
        let texels = vec2f(textureDimensions(motes_sprite)) * abs(motes_style.region_size) / motes_style.grid;
        let margin = 0.5 / max(texels, vec2f(1.0));
        inside = min(max(uv, margin), 1.0 - margin);
    }
    let at = motes_style.region_start + motes_style.region_size * (corner + inside) / motes_style.grid;
    return textureSample(motes_sprite, motes_sprite_sampler, at);
}

fn motes_texel_at(in: motes_Varyings) -> vec4f {
    if motes_TEXTURED {
        var texel = motes_sample_cell(in.cells.xy, in.uv);
        if motes_BLEND_FRAMES {
            texel = mix(texel, motes_sample_cell(in.cells.zw, in.uv), in.next_frame_weight);
        }
        if motes_UNPREMULTIPLY {
            texel = vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
        }
        return texel;
    }
    if motes_SOFT_DOT {
        let offset = (2.0 * in.uv - 1.0) * select(vec2f(1.0), vec2f(0.0, 1.0), motes_BAND);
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
    let pixel = min(vec2u(in.position.xy), textureDimensions(motes_scene_depth) - 1u);
    let at = in.clip.xy / in.clip.w;
    let scene = motes_view_distance(vec4f(at, textureLoad(motes_scene_depth, pixel, 0).r, 1.0));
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
    let parts = array(
        bitcast<vec4f>(in.part0), bitcast<vec4f>(in.part1), bitcast<vec4f>(in.part2), bitcast<vec4f>(in.part3)
    );
    let texel = motes_texel_at(in);
    let shaded = shade(Fragment(in.color, texel, light, in.uv, in.world, normal, in.position.xy, parts, words));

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
