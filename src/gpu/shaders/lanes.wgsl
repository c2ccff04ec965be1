// The functions that traced code calls for its parameters and its arithmetic.

fn uint_parameter(index: u32) -> u32 {
    return data[pool.parameters + index];
}

fn float_parameter(index: u32) -> f32 {
    return bitcast<f32>(uint_parameter(index));
}

fn bool_parameter(index: u32) -> bool {
    return uint_parameter(index) != 0u;
}

fn look_up_sent(start: u32, len: u32, index: u32) -> u32 {
    return select(0u, data[pool.tables + start + min(index, len)], index < len);
}

// Unlike `min` and `max`, these have a defined result for a NaN or a tie. It is `b`, as on the CPU.
fn lesser(a: f32, b: f32) -> f32 {
    return select(b, a, a < b);
}

fn greater(a: f32, b: f32) -> f32 {
    return select(b, a, a > b);
}

fn blend_bytes(a: u32, b: u32, t: f32) -> u32 {
    // This rounds as the CPU does. The middle bytes of the sum hold the weight in 256ths.
    let weight = (bitcast<u32>(lesser(greater(t, 0.0), 1.0) + (128.0 + 0.5 / 256.0)) >> 8u) & 0x1ffu;
    // Two bytes share each multiply.
    let first = vec2u(a, a >> 8u) & vec2u(0x00ff00ffu);
    let last = vec2u(b, b >> 8u) & vec2u(0x00ff00ffu);
    let sum = (first * (256u - weight) + last * weight + 0x00800080u) & vec2u(0xff00ff00u);
    return (sum.x >> 8u) | sum.y;
}
