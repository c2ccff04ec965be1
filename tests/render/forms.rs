//! Where each form lands, and how large.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use motes::glam::camera::{lh, rh};
use motes::render::{Light, View};

use crate::rig::*;
use motes::prelude::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn a_quad_is_centred_on_its_particle_and_as_wide_as_its_size() {
    let picture = Rig::new().draw([plain([1.0, 2.0, 0.0], 2.0, RED)], &Material::opaque());
    assert_eq!((picture.extent(), picture.lit().len()), ([0.0, 1.0, 2.0, 3.0], 16 * 16));
    picture.assert_at(1.0, 2.0, RED.truncate());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_layout_of_only_positions_is_white_and_one_unit_wide() {
    let mut rig = Rig::new();
    let picture = rig.draw([parts![Pos(Vec3::ZERO)]], &Material::opaque());
    assert_eq!(picture.extent(), [-0.5, -0.5, 0.5, 0.5]);
    picture.assert_middle(Vec3::ONE);
    assert_eq!(rig.draw([parts![Pos(Vec3::ZERO)]], &Material::opaque().size(3.0)).extent(), [-1.5, -1.5, 1.5, 1.5]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_lane_of_every_batch_keeps_its_own_values() {
    let mut rig = Rig::new();
    let place = |index: u32| vec2((index % 32) as f32 - 15.5, (index / 32) as f32 - 15.5) / 4.0;
    let color = |index: u32| vec3((index % 32 + 1) as f32 / 32.0, (index / 32) as f32 / 32.0, 0.5);
    for (count, order) in
        [1, 7, 8, 9, 255, 256, 257, 1024].into_iter().flat_map(|n| [(n, Order::Unsorted), (n, Order::Depth)])
    {
        let particles =
            (0..count).map(|index| plain(place(index).extend(index as f32 / -200.0), 0.25, color(index).extend(1.0)));
        let picture = rig.draw(particles, &Material::opaque().order(order));
        assert_eq!(picture.lit().len(), 4 * count as usize);
        (0..count).for_each(|index| picture.assert_at(place(index).x, place(index).y, color(index)));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_default_dot_fades_to_nothing_at_its_rim() {
    let picture = Rig::new().draw([plain(Vec3::ZERO, 8.0, Vec4::ONE)], &Material::additive());
    let profile = [0.0, 1.0, 2.0, 3.0, 3.9].map(|x| picture.at(x, 0.0).x);
    assert!(profile[0] > 0.99 && profile.is_sorted_by(|a, b| a > b) && profile[4] < 1e-3, "{profile:?}");
    assert_eq!(picture.at(3.0, 3.0), Vec3::ZERO);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_quad_thinner_than_a_pixel_gives_the_same_light_wherever_it_is() {
    let mut rig = Rig::new();
    for x in [0.0, 0.03, 0.0625] {
        let picture =
            rig.draw([plain([x + 0.001, 0.0, 0.0], 0.5 / PIXELS_A_UNIT, Vec4::ONE)], &square(Blend::Additive));
        assert!((picture.0.iter().sum::<Vec3>().x - 0.25).abs() < 0.01);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn scale_and_rotation_shape_a_quad() {
    let mut rig = Rig::new();
    let bar =
        |angle| Mote { scale: Scale(vec3(2.0, 0.5, 1.0)), rotation: Rotation(angle), ..mote(Vec3::ZERO, 2.0, RED) };
    assert_eq!(rig.draw([bar(0.0)], &Material::opaque()).extent(), [-2.0, -0.5, 2.0, 0.5]);
    assert_eq!(rig.draw([bar(FRAC_PI_2)], &Material::opaque()).extent(), [-0.5, -2.0, 0.5, 2.0]);
    let anticlockwise = rig.draw([bar(FRAC_PI_4)], &Material::opaque());
    assert_eq!((anticlockwise.at(1.0, 1.0), anticlockwise.at(1.0, -1.0)), (Vec3::X, Vec3::ZERO));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn points_and_lines_are_one_pixel_wide() {
    let mut rig = Rig::new();
    let moving = Mote { vel: Vel(Vec3::X * 4.0), ..mote([1.0625, 1.0625, 0.0], 5.0, RED) };
    assert_eq!(rig.draw([moving], &Material::additive().points()).lit(), [Vec2::splat(1.0625)]);
    let [left, bottom, right, top] = rig.draw([moving], &Material::additive().lines(0.5)).extent();
    assert!((left + 1.0).abs() <= 0.125 && (right - 1.125).abs() <= 0.125 && (bottom, top) == (1.0, 1.125));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_stretched_quad_trails_behind_with_its_right_edge_leading() {
    let mut rig = Rig::new();
    let material = Material::opaque().stretched(0.5).texture(&texture(2, &[BLUE, RED]));
    let picture = rig.draw([Mote { vel: Vel(Vec3::Y * 6.0), ..mote(Vec3::ZERO, 1.0, Vec4::ONE) }], &material);
    assert_eq!(picture.extent(), [-0.5, -3.5, 0.5, 0.5]);
    picture.assert_at(0.0, 0.0, Vec3::X);
    picture.assert_at(0.0, -3.0, Vec3::Z);
    for vel in [Vec3::ZERO, Vec3::Z] {
        let end_on = Mote { vel: Vel(vel), ..mote(Vec3::ZERO, 1.0, Vec4::ONE) };
        assert_eq!(rig.draw([end_on], &material).extent(), [-0.5, -0.5, 0.5, 0.5]);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn billboards_face_the_camera_while_axial_and_planar_quads_keep_their_axis() {
    let mut rig = Rig::new();
    // 60° above the ground, and off to one side.
    rig.view = view_from([3.0, 75f32.sqrt(), 4.0], Vec3::ZERO);
    let mut extent = |material| rig.draw([plain(Vec3::ZERO, 4.0, RED)], &material).extent();
    assert_eq!(extent(Material::opaque()), [-2.0, -2.0, 2.0, 2.0]);
    assert_eq!(extent(Material::opaque().axial(Vec3::Y)), [-2.0, -1.0, 2.0, 1.0]);
    rig.view = view_from([0.0, 5.0, 75f32.sqrt()], Vec3::ZERO);
    assert_eq!(
        rig.draw([plain(Vec3::ZERO, 4.0, RED)], &Material::opaque().planar(Vec3::Y)).extent(),
        [-2.0, -1.0, 2.0, 1.0]
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_is_scaled_then_turned_and_lit_by_its_normals() {
    let mut rig = Rig::new();
    rig.view.light = Light::new(Vec3::X, [0.5; 3], [0.25; 3]);
    let material = Material::opaque().mesh(&Model::cube());
    let turned = |turn| Mote { orientation: Orientation(turn), ..mote(Vec3::ZERO, 2.0, RED) };
    let tall = Mote { scale: Scale(vec3(2.0, 1.0, 1.0)), ..turned(Quat::from_rotation_z(FRAC_PI_2)) };
    assert_eq!(rig.draw([tall], &material).extent(), [-1.0, -2.0, 1.0, 2.0]);

    let cornered = turned(Quat::from_rotation_y(FRAC_PI_4 / 1.5));
    let picture = rig.draw([cornered], &material);
    picture.assert_at(-1.0, 0.0, Vec3::X * 0.25);
    picture.assert_at(0.5, 0.0, Vec3::X * 0.5);
    rig.draw([cornered], &material.unlit()).assert_middle(Vec3::X);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn perspective_shrinks_with_distance_in_either_handedness() {
    let mut rig = Rig::new();
    let right = (
        rh::view::look_at_mat4(Vec3::ZERO, -Vec3::Z, Vec3::Y),
        rh::proj::directx::perspective(FRAC_PI_2, 1.0, 0.1, 50.0),
    );
    let left = (
        lh::view::look_at_mat4(Vec3::ZERO, Vec3::Z, Vec3::Y),
        lh::proj::directx::perspective(FRAC_PI_2, 1.0, 0.1, 50.0),
    );
    for ((view, projection), ahead) in [(right, -Vec3::Z), (left, Vec3::Z)] {
        rig.view = View::new(view, projection, [SIDE; 2]);
        let picture = rig.draw([plain(ahead * 4.0, 2.0, RED), plain(ahead * 8.0, 8.0, BLUE)], &square(Blend::Alpha));
        assert_eq!(picture.extent(), [-2.0, -2.0, 2.0, 2.0]);
        picture.assert_at(0.875, 0.0, Vec3::X);
        picture.assert_at(1.0, 0.0, Vec3::Z);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_flat_form_is_mirrored_in_a_left_handed_world() {
    let mut rig = Rig::new();
    let corners = Material::opaque().texture(&texture(2, &[RED, GREEN, BLUE, Vec4::ONE]));
    let right = view_from([0.0, 6.0, 8.0], Vec3::ZERO);
    let left = View::new(
        lh::view::look_at_mat4(vec3(0.0, 6.0, -8.0), Vec3::ZERO, Vec3::Y),
        lh::proj::directx::orthographic(-4.0, 4.0, -4.0, 4.0, 0.0, 20.0),
        [SIDE; 2],
    );
    type Form = fn(Material<Mote>, Vec3) -> Material<Mote>;
    let forms: [Form; 6] = [
        |m, _| m,
        |m, _| m.stretched(0.1),
        |m, _| m.axial(Vec3::Y),
        |m, front| m.planar(front),
        |m, _| m.planar(Vec3::Y),
        |m, _| m.ribbon(),
    ];
    let pair = [-2.0, 2.0].map(|x| Mote { vel: Vel(Vec3::X), ..mote(Vec3::X * x, 3.0, Vec4::ONE) });
    for (index, form) in forms.into_iter().enumerate() {
        let [right, left] = [(&right, Vec3::Z), (&left, -Vec3::Z)].map(|(view, front)| {
            rig.view = view.clone();
            rig.draw(pair, &form(corners.clone(), front))
        });
        let same = right.0.iter().zip(&left.0).all(|(a, b)| a.abs_diff_eq(*b, 0.02));
        assert!(same && right.lit().len() > 500, "form {index}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_tracer_that_flies_along_the_line_of_sight_keeps_its_area() {
    let (mut rig, material) = (Rig::new(), square(Blend::Additive).stretched(0.01));
    let (eye, direction) = (vec3(1.3, 2.1, 3.7), vec3(0.3, -0.2, -0.9).normalize());
    rig.view = Camera::look_at(eye, eye + direction).view([SIDE; 2]);
    for frame in 0..30 {
        let distance = 5.0 + frame as f32 * 0.37;
        let head = mote(eye + direction * distance, distance * 0.2, RED);
        let billboard = rig.draw([head], &square(Blend::Additive)).lit().len();
        let tracer = rig.draw([Mote { vel: Vel(direction * 20.0), ..head }], &material).lit().len();
        assert!(billboard > 100 && tracer * 10 > billboard * 8, "frame {frame}: {tracer} of {billboard} pixels");
    }
}
