// What traced code calls for its parameters and its arithmetic.

struct Inputs {
    header: Header,
    slots: array<vec4u, SLOT_ROWS>,
}

@group(0) @binding(0) var<uniform> inputs: Inputs;

fn slot(index: u32) -> u32 {
    return inputs.slots[index / 4u][index % 4u];
}

fn float_slot(index: u32) -> f32 {
    return bitcast<f32>(slot(index));
}

fn bool_slot(index: u32) -> bool {
    return slot(index) != 0u;
}

// Unlike `min` and `max`, these say what a NaN or a tie gives: `b`, as on the CPU.
fn lesser(a: f32, b: f32) -> f32 {
    return select(b, a, a < b);
}

fn greater(a: f32, b: f32) -> f32 {
    return select(b, a, a > b);
}

fn blend_bytes(a: u32, b: u32, t: f32) -> u32 {
    // Rounded as on the CPU: the sum has the 256ths in its middle bytes.
    let weight = (bitcast<u32>(lesser(greater(t, 0.0), 1.0) + (128.0 + 0.5 / 256.0)) >> 8u) & 0x1ffu;
    // Two bytes share each multiply.
    let first = vec2u(a, a >> 8u) & vec2u(0x00ff00ffu);
    let last = vec2u(b, b >> 8u) & vec2u(0x00ff00ffu);
    let sum = (first * (256u - weight) + last * weight + 0x00800080u) & vec2u(0xff00ff00u);
    return (sum.x >> 8u) | sum.y;
}
