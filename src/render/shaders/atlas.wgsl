// The cells of a material that lists them. Each is a corner and a size, in texture coordinates.

@group(1) @binding($BINDING) var<uniform> motes_atlas: array<vec4f, 256>;

fn motes_atlas_cell(index: f32) -> vec4f {
    return motes_atlas[u32(index)];
}
