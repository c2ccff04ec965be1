// Each layer adds 32, 8 and 2 of the 255 sRGB levels. So 8 layers are red, 32 are yellow and 128 are white.
fn shade(f: Fragment) -> vec4f {
    return vec4f(0.014444, 0.002428, 0.000607, 1.0);
}
