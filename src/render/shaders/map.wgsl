// One texture of a material. source.rs fills in the words that start with a dollar sign.

@group(1) @binding($TEXTURE) var motes_$NAME: texture_2d<f32>;
@group(1) @binding($SAMPLER) var motes_$NAME_sampler: sampler;

fn motes_sample_$NAME(cell: vec4f, uv: vec2f) -> vec4f {
    if !$HAS_CELLS {
        return textureSample(motes_$NAME, motes_$NAME_sampler, cell.xy + cell.zw * uv);
    }
    let at = motes_place_in_cell(cell, uv, vec2f(textureDimensions(motes_$NAME)), motes_mip_limits($INDEX));
    return textureSampleLevel(motes_$NAME, motes_$NAME_sampler, at.xy, at.z);
}

fn motes_$NAME_at(at: motes_Lookup) -> vec4f {
    let texel = motes_sample_$NAME(at.cell, at.uv);
    if motes_BLEND_FRAMES {
        return mix(texel, motes_sample_$NAME(at.next_cell, at.next_uv), at.next_weight);
    }
    return texel;
}
