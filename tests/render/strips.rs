//! Bands of points that the game pushes: their grouping, their axes and their curves.

use motes::parts::{Axis, Strip};
use motes::prelude::*;
use motes::render::{Light, Lighting};

use crate::rig::*;

pub type Point = Parts![Pos, Size, Axis, Strip, Id, Life];

pub fn point(pos: impl Into<Vec2>, strip: u32) -> Point {
    parts![Pos(pos.into().extend(0.0)), Size(1.0), Axis(Vec3::Y), Strip(strip), Id(0), Life::new(9.0)]
}

#[test]
#[ignore = "needs a graphics adapter"]
fn points_are_joined_by_strip_in_the_order_of_pushing() {
    let mut rig = Rig::webgl2();
    let mut points = [
        ([-3.0, 2.0], 7),
        ([-3.0, -2.0], u32::MAX),
        ([0.0, 2.0], 7),
        ([1.0, -2.0], u32::MAX),
        ([3.0, 2.0], 7),
        ([0.0, 0.0], 1),
    ]
    .map(|(pos, strip)| point(pos, strip));
    // By age, it would be at an end.
    points[2].set::<Life>(Life { age: 5.0, lifetime: 9.0 });
    let picture = rig.draw(points, &Material::opaque().texture(&ramp()).strips());
    assert_eq!(picture.lit().len(), (6 + 4) * 64);
    assert_eq!([-1.5, 1.5].map(|x| (picture.at(x, 2.0).x * 100.0).round()), [74.0, 24.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_band_lies_along_the_axes_of_its_points() {
    let mut rig = Rig::webgl2();
    let material = Material::opaque().texture(&ramp()).strips().along_axis().size(2.0);
    let leaning = |axis: Vec3| [-2.0, 2.0].map(|x| parts![Pos(Vec3::X * x), Axis(axis), Strip(0), Id(0)]);
    // The length of an axis does not count. This one is 0.6 high, so the band is 1.2 high on the screen.
    assert_eq!(rig.draw(leaning(vec3(0.0, 3.0, 4.0)), &material).extent(), [-2.0, -0.625, 2.0, 0.625]);
    assert!(rig.draw(leaning(Vec3::Z), &material).lit().is_empty(), "it is seen from its edge");

    // From the hilt, with the top of the picture at the tip.
    let picture = rig.draw(leaning(Vec3::NEG_Y), &material.clone().pivot([0.5, 1.0]));
    assert_eq!(picture.extent(), [-2.0, -2.0, 2.0, 0.0]);
    picture.assert_at(0.0, -1.5, [0.484, 0.219, 0.0]);

    rig.view.light = Light::new(Vec3::Z, Vec3::ONE, Vec3::ZERO);
    let lit = Material::opaque().strips().along_axis().lighting(Lighting::rounded(0.0).wrap(0.0));
    rig.draw(leaning(vec3(0.0, 3.0, 4.0)), &lit).assert_middle([0.6; 3]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_swing_sweeps_the_same_fan_at_any_frame_rate_and_in_a_mirror() {
    let mut rig = Rig::webgl2();
    let material = Material::opaque().ribbon().along_axis().pivot([0.5, 1.0]).size(2.0).smooth(8);
    let mut swing = |steps: u32, hand: f32| {
        let builder = System::<Parts![Pos, Axis, Scale, Life, Id, Owner]>::builder(99).on_birth(set::<Pos>(Vec3::Y));
        let mut blade = builder.build().unwrap();
        blade.add_emitter(Emitter::new((Pulse::new(1), Rate(20.0)))).unwrap();
        for step in 0..=steps {
            let rotation = Quat::from_rotation_z(-hand * std::f32::consts::FRAC_PI_2 * step as f32 / steps as f32);
            blade.move_to(Pose { rotation, scale: vec3(hand, 1.0, 1.0), ..Pose::IDENTITY }).unwrap();
            blade.step(if step == 0 { 0.0 } else { 0.2 / steps as f32 }).unwrap();
        }
        rig.render([blade.draw(&material)])
    };
    for (steps, hand) in [(4, 1.0), (48, 1.0), (2, -1.0)] {
        let lit = swing(steps, hand).lit();
        let is_in_fan = |at: &&Vec2| at.x * hand > 0.0 && at.y > 0.0 && (0.97..3.01).contains(&at.length());
        assert_eq!(lit.iter().find(|at| !is_in_fan(at)), None, "in {steps} steps");
        // A quarter of the ring from 1 to 3 has an area of 2π.
        assert!(lit.len().abs_diff(402) <= 8, "{}", lit.len());
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_smooth_band_through_points_of_a_circle_follows_it() {
    let mut rig = Rig::webgl2();
    let corners = [[3.0, 0.0], [0.0, 3.0], [-3.0, 0.0], [0.0, -3.0]];
    let points = Vec::from_iter(corners.into_iter().cycle().take(5).map(|pos| point(pos, 0)));
    let material = Material::opaque().strips().size(0.5);
    // The quarter at the top left is between two points that have both their neighbours.
    let radii = |picture: Picture| {
        let radii = Vec::from_iter(picture.lit().into_iter().filter(|at| at.x < 0.0 && at.y > 0.0).map(Vec2::length));
        [f32::min, f32::max].map(|pick| (radii.iter().copied().reduce(pick).unwrap() * 8.0).round() / 8.0)
    };
    assert_eq!(radii(rig.draw(points.clone(), &material.clone().smooth(16))), [2.75, 3.25]);
    assert!(radii(rig.draw(points, &material))[0] <= 2.0, "a straight segment cuts the corner");
    assert!(rig.refusal(&material.smooth(65)).contains("past the limit of 64"));
}
