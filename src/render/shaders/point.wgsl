// Points and lines.

// A line's second vertex is behind the particle.
@vertex
fn motes_vertex(@builtin(vertex_index) index: u32, p: motes_Instance) -> motes_Varyings {
    let position = p.position_and_size.xyz - select(vec3f(), p.motion.xyz * motes_style.stretch, index == 1u);
    let axes = motes_camera_axes(motes_towards_eye(position), motes_particle_size(p).x);
    return motes_vertex_output(p, position, vec2f(1.0 - f32(index), 0.5), axes, 1.0);
}
