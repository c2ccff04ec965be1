//! Draws that share a material keep what is their own.

use motes::prelude::*;

use crate::rig::*;

fn quad_at(x: f32) -> System<Plain> {
    system([plain([x, 0.0, 0.0], 1.0, Vec4::ONE)])
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_change_to_a_clone_leaves_the_others_alone() {
    let (mut rig, quads) = (Rig::webgl2(), [-2.0, 0.0, 2.0].map(quad_at));
    let red = square(Blend::Opaque).tint(RED);
    let materials = [red.clone(), red.clone().tint(GREEN), red];
    let picture = rig.render(quads.iter().zip(&materials).map(|(quad, material)| quad.draw(material)));
    assert_eq!([-2.0, 0.0, 2.0].map(|x| picture.at(x, 0.0)), [Vec3::X, Vec3::Y, Vec3::X]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_keeps_its_pose_and_its_tint() {
    let (mut rig, material, quad) = (Rig::webgl2(), square(Blend::Opaque), quad_at(1.0));
    let mut blue = Effect::new();
    blue.add_drawn(quad_at(-3.0), material.clone());
    blue.set_tint(BLUE).unwrap();
    let draws = [quad.draw(&material), quad.draw(&material).at(MIRROR), quad.draw(&material).at(Vec3::X * 2.0)];
    let mut draws = Vec::from_iter(draws.into_iter().chain(blue.draws()));
    for _ in 0..draws.len() {
        draws.rotate_left(1);
        let picture = rig.render(draws.iter().copied());
        assert_eq!([-3.0, -1.0, 1.0, 3.0].map(|x| picture.at(x, 0.0)), [Vec3::Z, Vec3::ONE, Vec3::ONE, Vec3::ONE]);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_scrolls_by_its_own_time() {
    let (mut rig, mut quads) = (Rig::webgl2(), [-2.0, 2.0].map(quad_at));
    let material = Material::opaque().texture(&texture(2, &[RED, GREEN])).scroll([0.5, 0.0]);
    quads[1].step(1.0).unwrap();
    let picture = rig.render(quads.iter().map(|quad| quad.draw(&material)));
    assert_eq!([-2.25, 1.75].map(|x| picture.at(x, 0.0).round()), [Vec3::X, Vec3::Y]);
}
