// In place of map.wgsl, for a texture that the material does not have. It takes no binding.

fn motes_sample_$NAME(cell: vec4f, uv: vec2f) -> vec4f {
    return vec4f(1.0);
}

fn motes_$NAME_at(at: motes_Lookup) -> vec4f {
    return vec4f(1.0);
}
