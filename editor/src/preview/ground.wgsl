// A disc with a grid of 40 squares across, which fades towards its rim.
fn shade(f: Fragment) -> vec4f {
    let cell = f.uv * 40.0;
    let pixels_to_line = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
    let line = 1.0 - saturate(min(pixels_to_line.x, pixels_to_line.y));
    let fade = saturate(1.0 - length(f.uv - 0.5) * 2.0);
    return vec4f(f.color.rgb * (1.0 + fade * fade * (0.25 + 1.2 * line)), step(1e-4, fade));
}
