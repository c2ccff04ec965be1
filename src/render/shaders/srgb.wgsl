fn motes_decode_srgb(encoded: vec3f) -> vec3f {
    let curved = pow((max(encoded, vec3f()) + 0.055) / 1.055, vec3f(2.4));
    return select(curved, encoded / 12.92, encoded <= vec3f(0.04045));
}

fn motes_encode_srgb(light: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(light, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, light * 12.92, light <= vec3f(0.0031308));
}
