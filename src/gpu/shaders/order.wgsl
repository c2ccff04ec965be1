// Compares the keys and the rows of two particles, with the first word counting most.
fn comes_before(a: vec4u, b: vec4u) -> bool {
    let weights = vec4u(8u, 4u, 2u, 1u);
    return dot(select(vec4u(), weights, a < b), vec4u(1u)) > dot(select(vec4u(), weights, a > b), vec4u(1u));
}
