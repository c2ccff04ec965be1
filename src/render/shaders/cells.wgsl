// Finding a fragment's place in the cells of a material's textures.

// The current cell and the next, each as a corner and a size, and the fragment's place in each.
struct motes_Lookup {
    cell: vec4f,
    next_cell: vec4f,
    uv: vec2f,
    next_uv: vec2f,
    next_weight: f32,
}

fn motes_cell(corner: vec2f) -> vec4f {
    if motes_ATLAS {
        return motes_atlas_cell(corner.x);
    }
    let size = motes_style.region_size / motes_style.grid;
    return vec4f(motes_style.region_start + size * corner, size);
}

fn motes_mip_limits(map: u32) -> vec2f {
    let pair = motes_style.options.mip_limits[map / 2u];
    return select(select(pair.xy, pair.zw, map % 2u == 1u), motes_style.mip_limits, map == 0u);
}

// The texture coordinates and the mip level.
fn motes_place_in_cell(cell: vec4f, uv: vec2f, texture_size: vec2f, mip_limits: vec2f) -> vec3f {
    let texels = texture_size * abs(cell.zw);
    let texels_per_pixel = max(length(dpdx(uv) * texels), length(dpdy(uv) * texels));
    let level = min(log2(max(texels_per_pixel, 1.0)), mip_limits.y);

    // Filtering must not read the neighbouring cell, in either of the two levels that it blends.
    let margin_texels = exp2(ceil(level)) * select(0.5, 1.5, level > mip_limits.x);
    let margin = min(margin_texels / max(texels, vec2f(1.0)), vec2f(0.5));
    let repeated = select(uv, fract(uv), vec2(motes_REPEATS_U, motes_REPEATS_V));
    return vec3f(cell.xy + cell.zw * min(max(repeated, margin), 1.0 - margin), level);
}

// The red and green of a map as a vector, with y up. Eight bits cannot hold a half, so 128 stands for 0.
fn motes_signed(texel: vec4f) -> vec2f {
    return max((texel.rg * 255.0 - 128.0) / 127.0, vec2f(-1.0));
}

fn motes_look_up(in: motes_Varyings, uv: vec2f) -> motes_Lookup {
    var at = motes_Lookup(motes_cell(in.cells.xy), motes_cell(in.cells.zw), uv, uv, in.world_and_next_frame_weight.w);
    if motes_MOTION_VECTORS {
        let strength = motes_style.options.motion_strength * vec2f(1.0, -1.0) * sign(motes_style.region_size);
        at.uv -= motes_signed(motes_sample_motion_map(at.cell, uv)) * strength * at.next_weight;
        at.next_uv += motes_signed(motes_sample_motion_map(at.next_cell, uv)) * strength * (1.0 - at.next_weight);
    }
    return at;
}
