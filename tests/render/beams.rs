//! Beams and lightning.

use motes::affect::AimAt;
use motes::parts::{Axis, BeamEnd};
use motes::prelude::*;
use motes::render::Beam;

use crate::rig::*;

type Ray = Parts![Pos, BeamEnd, Axis, Life, Id];

fn ray(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Ray {
    parts![Pos(from.into()), BeamEnd(to.into()), Axis(Vec3::Y), Life::new(99.0), Id(0)]
}

fn across() -> [Ray; 1] {
    [ray(Vec3::X * -3.0, Vec3::X * 3.0)]
}

/// The lowest and the highest lit pixel in the column at `x`.
fn span(picture: &Picture, x: f32) -> [f32; 2] {
    let heights = Vec::from_iter(picture.lit().into_iter().filter(|at| at.x == x + 0.0625).map(|at| at.y));
    [heights[heights.len() - 1] - 0.0625, heights[0] + 0.0625]
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_beam_joins_its_ends_with_a_width_and_a_colour_along_it() {
    let mut rig = Rig::webgl2();
    let picture = rig.draw(across(), &Material::opaque().texture(&ramp()).beam(Beam::new()));
    assert_eq!(picture.extent(), [-3.0, -0.5, 3.0, 0.5]);
    assert_eq!((picture.at(1.5, 0.0).x * 100.0).round(), 76.0);
    let picture = rig.draw(across(), &Material::opaque().texture(&ramp()).beam(Beam::new()).tiled(4.0));
    assert_eq!((picture.at(1.5, 0.0).x * 100.0).round(), 14.0);

    let shaped = Beam::new().width([0.0, 4.0, 1.0]).color([RED, GREEN.with_w(0.0)]);
    let picture = rig.draw(across(), &square(Blend::Alpha).beam(shaped));
    assert_eq!([-1.5, 0.0, 2.0].map(|x| span(&picture, x)[1]), [1.0, 2.0, 1.0]);
    // At 0.51 of its length, its alpha is 0.49.
    picture.assert_middle([0.24, 0.25, 0.0]);
    let stepped = Beam::new().width(Curve::from([1.0, 3.0, 9.0]).stepped());
    let picture = rig.draw(across(), &Material::opaque().beam(stepped));
    assert_eq!([-1.0, 1.0].map(|x| span(&picture, x)[1]), [0.5, 1.5]);

    // Its start is far outside the view.
    let long = rig.draw([ray(Vec3::X * -300.0, Vec3::ZERO)], &Material::opaque().beam(Beam::new()).cull_each());
    assert_eq!(long.extent(), [-4.0, -0.5, 0.0, 0.5]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_beam_curves_and_can_leave_along_its_axis() {
    let mut rig = Rig::webgl2();
    let thin = |beam| Material::opaque().beam(beam).size(0.25);
    // The middle of a cubic curve takes three eighths of each control point.
    let bent = rig.draw(across(), &thin(Beam::new().bend(Vec3::Y * 4.0, Vec3::Y * 4.0)));
    assert_eq!(span(&bent, 0.0), [2.875, 3.125]);
    // The first control point is now (-3, 2), so the middle is at (-0.75, 0.75).
    assert_eq!(span(&rig.draw(across(), &thin(Beam::new()).along_axis()), -0.75), [0.625, 0.875]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn beams_with_no_length_or_aimed_at_the_camera_draw_no_garbage() {
    let mut rig = Rig::webgl2();
    let material = square(Blend::Alpha).beam(Beam::new().lightning(0.1, 10.0)).size(0.5);
    assert!(rig.draw([ray(Vec3::ONE, Vec3::ONE)], &material).lit().is_empty());
    let picture = rig.draw([ray(Vec3::NEG_Z * 3.0, Vec3::Z * 3.0)], &material);
    assert!(picture.0.iter().all(|pixel| pixel.is_finite()) && picture.lit().iter().all(|at| at.length() < 2.0));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn both_ends_follow_their_targets() {
    let mut rig = Rig::webgl2();
    let mut beams =
        System::<Parts![Pos, BeamEnd, Life, Id, Owner]>::builder(1).on_update(AimAt(Vec3::X)).build().unwrap();
    beams.add_local_emitter(Emitter::new(Pulse::new(1))).and(beams.step(0.1)).unwrap();
    beams.tune(|aim: &mut AimAt| aim.0 = vec3(-2.0, 3.0, 0.0)).unwrap();
    beams.move_to(vec3(-2.0, -1.0, 0.0)).unwrap();
    beams.shift_origin(Vec3::X).and(beams.step(0.1)).unwrap();
    assert_eq!(rig.render([beams.draw(&Material::opaque().beam(Beam::new()))]).extent(), [-3.5, -1.0, -2.5, 3.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn lightning_keeps_its_ends_and_flickers_alike_at_any_frame_rate() {
    let mut rig = Rig::webgl2();
    let material = Material::opaque().beam(Beam::new().lightning(0.2, 10.0)).size(0.25);
    let mut after = |steps: u32, dt: f32, seed: u64, skipped_ids: u32| {
        let mut bolts = System::<Ray>::builder(9).seed(seed).build().unwrap();
        (0..skipped_ids).for_each(|_| bolts.push(ray(Vec3::ZERO, Vec3::ZERO)).unwrap());
        bolts.push(across()[0]).unwrap();
        (0..steps).for_each(|_| bolts.step(dt).unwrap());
        rig.render([bolts.draw(&material)])
    };
    let picture = after(6, 0.05, 1, 0);
    for (steps, dt) in [(18, 1.0 / 60.0), (72, 1.0 / 240.0), (1, 0.39)] {
        assert_eq!(after(steps, dt, 1, 0), picture, "{steps} steps of {dt}");
    }
    for other in [after(8, 0.05, 1, 0), after(6, 0.05, 2, 0), after(6, 0.05, 1, 1)] {
        assert!(other.difference(&picture) > 60);
    }
    // All its levels together reach less than twice the amplitude.
    let [left, bottom, right, top] = picture.extent();
    assert!([left, right] == [-3.0, 3.0] && (0.7..4.8).contains(&(top - bottom)), "{bottom} to {top}");
    assert!([-3.0, 2.875].into_iter().flat_map(|x| span(&picture, x)).all(|y| y.abs() <= 0.375));
}
