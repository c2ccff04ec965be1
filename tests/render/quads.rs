//! Quads that face the eye, turn about a pivot, keep their heading, or are sized in pixels.

use motes::affect::AxisAlongVelocity;
use motes::glam::Mat4;
use motes::glam::camera::rh::{proj::directx, view::look_at_mat4};
use motes::parts::Axis;
use motes::prelude::*;
use motes::render::View;
use std::f32::consts::FRAC_PI_2;

use crate::rig::*;

/// From z = 10 it sees x and y from -10 to 10 at the origin.
fn wide_view(up: Vec3) -> View {
    View::new(
        look_at_mat4(Vec3::Z * 10.0, Vec3::ZERO, up),
        directx::perspective_infinite(FRAC_PI_2, 1.0, 0.1),
        [SIDE; 2],
    )
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_quad_that_faces_the_eye_does_not_roll_with_the_camera() {
    let mut rig = Rig::webgl2();
    let material = Material::opaque().texture(&texture(2, &[RED, GREEN, BLUE, Vec4::ONE]));
    let (quad, facing) = ([plain(Vec3::ZERO, 12.0, Vec4::ONE)], material.clone().facing_eye(Vec3::Y));
    let top_left = |rig: &mut Rig, material| rig.draw(quad, material).at(-1.0, 1.0).round();
    rig.view = wide_view(Vec3::Y);
    assert_eq!(top_left(&mut rig, &facing), Vec3::X);
    // The camera's top is now the world's right.
    rig.view = wide_view(Vec3::X);
    assert_eq!([&material, &facing].map(|material| top_left(&mut rig, material)), [Vec3::X, Vec3::Y]);
    // In a left-handed world, its picture is not mirrored.
    rig.view = wide_view(Vec3::Y);
    rig.view.view *= Mat4::from_scale(vec3(1.0, 1.0, -1.0));
    assert_eq!(top_left(&mut rig, &facing), Vec3::X);

    // From 30° above, its top leans back. Its corners are 15° to either side, so it spans tan 15° to tan 45°.
    rig.view = wide_view(Vec3::Y);
    let low = plain([0.0, -5.0, 10.0 - 75f32.sqrt()], 20.0 * 15f32.to_radians().tan(), Vec4::ONE);
    let [_, bottom, _, top] = rig.draw([low], &facing).extent();
    assert_eq!([bottom, top], [-4.0, -1.125]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_quad_turns_about_its_pivot_and_is_culled_by_all_of_it() {
    let mut rig = Rig::webgl2();
    let material = Material::opaque().pivot([0.0, 1.0]);
    let bar = Mote { scale: Scale(vec3(3.0, 1.0, 1.0)), ..mote(Vec3::ZERO, 1.0, RED) };
    assert_eq!(rig.draw([bar], &material).extent(), [0.0, 0.0, 3.0, 1.0]);
    assert_eq!(rig.draw([Mote { rotation: Rotation(FRAC_PI_2), ..bar }], &material).extent(), [-1.0, 0.0, 0.0, 3.0]);
    assert_eq!(rig.render([system([bar]).draw(&material).at(MIRROR)]).extent(), [-3.0, 0.0, 0.0, 1.0]);
    let outside = Mote { pos: Pos(Vec3::X * -6.5), ..bar };
    assert_eq!(rig.draw([outside], &material.cull_each()).extent(), [-4.0, 0.0, -3.5, 1.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_stretched_quad_keeps_its_heading_at_rest() {
    let mut rig = Rig::webgl2();
    type Arrow = Parts![Pos, Vel, Axis, Scale];
    let mut arrows = System::<Arrow>::builder(1).on_update(AxisAlongVelocity(0.1)).build().unwrap();
    arrows.push(parts![Pos(Vec3::ZERO), Vel(Vec3::NEG_Y * 2.0), Axis(Vec3::X), Scale(vec3(4.0, 1.0, 1.0))]).unwrap();
    let material = Material::opaque().texture(&texture(2, &[RED, GREEN])).stretched(0.5);
    arrows.step(0.1).unwrap();
    assert_eq!(rig.render([arrows.draw(&material.clone().along_axis())]).extent(), [-0.5, -2.0, 0.5, 3.0]);

    let [x, y, _] = arrows.column_mut::<Vel>();
    (x[0], y[0]) = (1e-3, 0.0);
    arrows.step(0.1).unwrap();
    assert_eq!(rig.render([arrows.draw(&material)]).extent(), [-2.0, -0.5, 2.0, 0.5]);
    let picture = rig.render([arrows.draw(&material.along_axis())]);
    assert_eq!(picture.extent(), [-0.5, -2.0, 0.5, 2.0]);
    picture.assert_at(0.0, -1.0, Vec3::Y);

    let flame = Material::opaque().axial(Vec3::X).along_axis().pivot([0.5, 1.0]);
    assert_eq!(rig.render([arrows.draw(&flame)]).extent(), [-2.0, -1.0, 2.0, 0.0]);
    // A turn in 2D goes into both the axis and the rotation, and must count once.
    let mut flames = System::<Parts![Pos, Axis, Rotation]>::builder(1).build().unwrap();
    flames.teleport(Pose { rotation: Quat::from_rotation_z(FRAC_PI_2), ..Pose::IDENTITY }).unwrap();
    flames.burst(Burst::new(1)).and(flames.step(0.1)).unwrap();
    let flame = Material::opaque().axial(Vec3::Y).along_axis().pivot([0.5, 1.0]);
    assert_eq!(rig.render([flames.draw(&flame)]).extent(), [-1.0, -0.5, 0.0, 0.5]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_size_in_pixels_is_the_same_at_any_distance() {
    let mut rig = Rig::webgl2();
    rig.view = wide_view(Vec3::Y);
    let material = Material::opaque().in_pixels();
    for z in [5.0, -500.0] {
        assert_eq!(rig.draw([plain(Vec3::Z * z, 6.0, RED)], &material).lit().len(), 36);
    }
    let doubled = Pose { scale: Vec3::splat(2.0), ..Pose::IDENTITY };
    assert_eq!(rig.render([system([plain(Vec3::ZERO, 6.0, RED)]).draw(&material).at(doubled)]).lit().len(), 36);
    // Its centre is one pixel outside the view, which is 32 units.
    assert_eq!(rig.draw([plain([1056.0, 0.0, -1014.0], 6.0, RED)], &material).lit().len(), 12);
}
