// Meshes.

struct motes_ModelVertex {
    @location(10) position: vec3f,
    @location(11) normal: vec3f,
    @location(12) uv: vec2f,
}

@vertex
fn motes_vertex(p: motes_Instance, vertex: motes_ModelVertex) -> motes_Varyings {
    let size = motes_particle_size(p);
    let position = p.position_and_size.xyz + motes_rotate(p.orientation, vertex.position * size);
    // Normals are scaled by the inverse of the scale.
    // Multiplying each axis by the other two gives the same direction without a division.
    let shape = select(vec3f(1.0), p.scale.xyz, motes_SCALED);
    let normal = motes_rotate(p.orientation, vertex.normal * abs(shape.yzx * shape.zxy) * sign(size));
    return motes_vertex_output(p, position, vertex.uv, motes_camera_axes(normal, abs(size.x)), 1.0);
}
