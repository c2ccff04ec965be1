//! Leaving out only what cannot be seen.

use std::f32::consts::FRAC_PI_4;

use motes::prelude::*;

use crate::rig::*;

/// A rig whose picture begins at this x.
fn seeing_from(left: f32) -> Rig {
    Rig { view: view_from([left + 4.0, 0.0, 10.0], [left + 4.0, 0.0, 0.0]), ..Rig::new() }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_particle_is_drawn_while_any_of_it_is_in_view() {
    let particle = mote([100.0, 0.0, 0.0], 2.0, RED);
    let cases = [
        (100.5, particle, Material::opaque()),
        (101.1, Mote { rotation: Rotation(FRAC_PI_4), ..particle }, Material::opaque()),
        (109.0, particle, Material::opaque().size(10.0)),
        (109.0, Mote { scale: Scale(vec3(10.0, 1.0, 1.0)), ..particle }, Material::opaque()),
        (109.0, Mote { vel: Vel(Vec3::X * -20.0), ..particle }, Material::opaque().stretched(0.5)),
    ];
    for (left, particle, material) in cases {
        let mut rig = seeing_from(left);
        assert_eq!(rig.draw([particle], &material).at(-4.0, 0.0), Vec3::X, "{material:?}");
        assert_eq!(rig.draw([particle], &material.cull_each()).at(-4.0, 0.0), Vec3::X);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_system_out_of_view_costs_no_draw_and_no_upload() {
    let mut rig = Rig::new();
    for place in [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y, Vec3::Z * 2.0, -Vec3::Z * 2.0] {
        rig.draw([plain(place * 8.0, 1.0, RED)], &Material::alpha());
        assert_eq!((rig.renderer.stats().draw_calls, rig.renderer.stats().uploaded_bytes), (0, 0));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn culling_each_particle_uploads_less_for_the_same_picture() {
    let mut rig = Rig::new();
    let row = system((-50..=50).map(|x| plain([x as f32, 0.0, 0.0], 1.0, RED)));
    let whole = rig.render([row.draw(&Material::additive())]);
    assert_eq!(rig.renderer.stats().instances, 101);
    assert_eq!(rig.render([row.draw(&Material::additive().cull_each())]), whole);
    assert_eq!(rig.renderer.stats().instances, 9);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_particle_that_is_not_finite_hides_no_other() {
    let mut rig = Rig::new();
    let mut particles =
        system([plain(Vec3::ZERO, 1.0, BLUE), plain(Vec3::ZERO, 2.0, RED), plain(Vec3::ZERO, 1.0, BLUE)]);
    particles.column_mut::<Pos>().into_iter().for_each(|column| column[2] = f32::INFINITY);
    particles.column_mut::<Pos>()[0][0] = f32::NAN;
    particles.column_mut::<Size>()[2] = f32::NAN;
    for material in [square(Blend::Additive), square(Blend::Alpha), square(Blend::Alpha).cull_each()] {
        rig.render([particles.draw(&material)]).assert_middle(Vec3::X);
    }
}
