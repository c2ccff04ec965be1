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

// A distortion hides the scene wholly from this alpha on. Any less would show the scene twice.
const motes_OPAQUE_DISTORTION = 0.125;

fn motes_texel_at(at: motes_Lookup, uv: vec2f) -> vec4f {
    if motes_TEXTURED {
        let texel = motes_sprite_at(at);
        if motes_UNPREMULTIPLY {
            return vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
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

// How much of the fragment is left, and how much it glows.
fn motes_eroded(mask: f32, remainder: f32) -> vec2f {
    let softness = max(motes_style.options.erosion_softness, 1e-4);
    let edge = max(motes_style.options.edge_width, 1e-4);
    // The threshold starts so low that nothing glows yet.
    let height = saturate(mask) - mix(1.0, -softness - edge, remainder);
    return vec2f(saturate(height / softness), 1.0 - saturate((height - softness) / edge));
}

// It multiplies alpha, after `shade`.
fn motes_depth_fade(in: motes_Varyings) -> f32 {
    var fade = 1.0;
    if motes_SOFT {
        fade = saturate(motes_gap_to_scene(in, in.position.xy) / motes_style.softness);
    }
    if motes_NEAR_FADE {
        let ends = motes_style.options.near_fade;
        fade *= saturate((motes_depth(in.world_and_next_frame_weight.xyz) - ends.x) / max(ends.y - ends.x, 1e-20));
    }
    return fade;
}

@fragment
fn motes_fragment(in: motes_Varyings) -> @location(0) vec4f {
    let words = array(in.part0, in.part1, in.part2, in.part3);
    var parts = array(
        bitcast<vec4f>(in.part0), bitcast<vec4f>(in.part1), bitcast<vec4f>(in.part2), bitcast<vec4f>(in.part3)
    );
    var uv = in.uv.xy;
    var texture_uv = uv;
    if motes_BAND {
        parts = array(in.band_part0, in.band_part1, in.band_part2, in.band_part3);
        uv.y = saturate(0.5 + in.uv.z / max(in.uv.w, 1e-20));
        texture_uv = vec2f(in.uv.y, uv.y);
    }
    if motes_REPEATS_U || motes_REPEATS_V {
        texture_uv -= motes_style.options.scroll;
    }
    let world = in.world_and_next_frame_weight.xyz;
    let at = motes_look_up(in, texture_uv);
    let surface = motes_surface(in, uv, at);
    var texel = motes_texel_at(at, uv);
    if motes_SIX_WAY {
        texel *= vec4f(vec3f(select(1.0, surface.positive.w, motes_PREMULTIPLIED_TEXEL)), surface.positive.w);
    }
    var light = vec3f(1.0);
    if motes_LIT {
        light = motes_light_on(surface, world);
    }
    let shaded = shade(Fragment(in.color, texel, light, uv, world, surface.normal, in.position.xy, parts, words));

    // The alpha that the colour has been multiplied by. Light that is added must be too.
    let coverage = select(1.0, texel.a, motes_PREMULTIPLIED_TEXEL);
    var rgb = shaded.rgb;
    var fade = motes_depth_fade(in);
    if motes_EMITS {
        rgb += motes_emission(surface, at) * coverage;
    }
    if motes_ERODES {
        let mask = motes_sample_erosion_mask(vec4f(0.0, 0.0, 1.0, 1.0), texture_uv).r;
        let eroded = motes_eroded(select(texel.a, mask, motes_EROSION_MASK), in.normal_and_remainder.w);
        rgb += motes_style.options.edge_color.rgb * motes_style.options.edge_color.a * eroded.y * coverage;
        fade *= eroded.x;
    }
    var alpha = saturate(shaded.a) * fade;
    if motes_DISTORTS {
        let offset = motes_signed(motes_distortion_map_at(at)) * motes_style.options.distortion * alpha;
        let in_world = (surface.right * offset.x + surface.up * offset.y) * length(in.right_and_sign.xyz);
        rgb = motes_distorted(in, in_world) * mix(vec3f(1.0), rgb, alpha);
        alpha = saturate(alpha / motes_OPAQUE_DISTORTION);
    } else if motes_FOGGED {
        rgb = motes_fogged(rgb, coverage, world);
    }
    if motes_CUTOUT && alpha < motes_style.threshold {
        discard;
    }

    // The sRGB curve applies to colour and not to coverage.
    // So a premultiplied colour is divided by the texel's alpha before the curve, and multiplied by it afterwards.
    let divisor = select(1.0, coverage, coverage > 0.0);
    if motes_ENCODE_OUTPUT {
        rgb = motes_encode_srgb(rgb / divisor) * divisor;
    } else if motes_DECODE_OUTPUT {
        rgb = motes_decode_srgb(rgb / divisor) * divisor;
    }
    if motes_MULTIPLY_BY_ALPHA {
        rgb *= alpha;
    } else if motes_MULTIPLY_BY_TINT_ALPHA {
        rgb *= in.color.a * fade;
    } else if motes_PREMULTIPLIED_TEXEL {
        rgb *= fade;
    }
    return vec4f(rgb, select(alpha, 1.0, motes_SOLID));
}
