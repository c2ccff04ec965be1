//! The depth test, and soft particles.

use motes::glam::camera::rh::proj::directx;
use motes::prelude::*;
use motes::wgpu::{CompareFunction, TextureFormat};

use crate::rig::*;

/// Calls `check` under each kind of projection, with the depth test to match and the depth value of the plane z = 0.
fn with_each_projection(rig: &mut Rig, mut check: impl FnMut(&mut Rig, f32)) {
    let fov = 2.0 * 0.4f32.atan();
    let projections = [
        (directx::orthographic(-4.0, 4.0, -4.0, 4.0, 0.0, 20.0), CompareFunction::Less, 1.0),
        (directx::orthographic(-4.0, 4.0, -4.0, 4.0, 20.0, 0.0), CompareFunction::Greater, 0.0),
        (directx::perspective(fov, 1.0, 1.0, 50.0), CompareFunction::Less, 1.0),
        (directx::perspective_infinite_reverse(fov, 1.0, 1.0), CompareFunction::Greater, 0.0),
    ];
    for (projection, compare, far) in projections {
        rig.retarget(rig.target.depth(TextureFormat::Depth32Float, compare));
        (rig.view.projection, rig.depth) = (projection, far);
        check(rig, projection.project_point3(Vec3::Z * -10.0).z);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_scene_hides_what_is_behind_it_and_the_rest_is_sorted() {
    with_each_projection(&mut Rig::new(), |rig, wall| {
        rig.depth = wall;
        let veils =
            [(2.0, BLUE), (-1.0, GREEN), (1.0, RED)].map(|(z, color)| plain(Vec3::Z * z, 2.0, color.with_w(0.5)));
        rig.draw(veils, &square(Blend::Alpha)).assert_middle([0.25, 0.0, 0.5]);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_solid_particles_write_depth() {
    let mut rig = Rig::new();
    let (near, far) = (system([plain(Vec3::Z, 2.0, RED)]), system([plain(Vec3::ZERO, 2.0, BLUE)]));
    for (blend, seen) in
        [(Blend::Opaque, RED), (Blend::Cutout(0.5), RED), (Blend::Alpha, BLUE), (Blend::Additive, BLUE)]
    {
        rig.render([near.draw(&square(blend)), far.draw(&square(Blend::Alpha))]).assert_middle(seen.truncate());
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_soft_particle_fades_in_proportion_to_its_distance_from_the_scene() {
    let mut rig = Rig::new();
    for samples in [1, 4] {
        rig.retarget(rig.target.samples(samples));
        with_each_projection(&mut rig, |rig, wall| {
            rig.view.scene_depth = Some(rig.wall(wall, samples));
            for (z, opacity) in [(-0.5, 0.0), (0.5, 0.25), (1.5, 0.75), (3.0, 1.0)] {
                rig.draw([plain(Vec3::Z * z, 2.0, RED)], &square(Blend::Alpha).soft(2.0))
                    .assert_middle(Vec3::X * opacity);
            }
            rig.view.scene_depth = Some(rig.wall(rig.depth, samples));
            rig.draw([plain(Vec3::ZERO, 2.0, RED)], &square(Blend::Alpha).soft(2.0)).assert_middle(Vec3::X);
        });
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn multisampling_smooths_an_edge() {
    let mut rig = Rig::new();
    rig.retarget(rig.target.samples(4));
    rig.draw([plain([0.5 / PIXELS_A_UNIT, 0.0, 0.0], 2.0, RED)], &Material::opaque()).assert_at(
        1.0,
        0.0,
        Vec3::X * 0.5,
    );
}
