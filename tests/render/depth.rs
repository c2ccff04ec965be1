//! The depth test, and soft particles.

use motes::glam::camera::rh::proj::directx;
use motes::prelude::*;
use motes::wgpu::{self, CompareFunction, LoadOp, Operations, StoreOp, TextureFormat};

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

#[test]
#[ignore = "needs a graphics adapter"]
fn one_prepare_serves_a_pass_that_writes_depth_and_one_that_reads_it() {
    let mut rig = Rig::new();
    let (color, depth) = (rig.attachment(rig.target.color, 1), rig.wall(1.0, 1));
    rig.view.scene_depth = Some(depth.clone());
    let (wall, mist) = (system([plain(Vec3::ZERO, 4.0, BLUE)]), system([plain(Vec3::Z * 0.5, 8.0, RED)]));
    let (solid, soft, mut encoder) = (Material::opaque(), square(Blend::Additive).soft(2.0), rig.encoder());
    rig.renderer.prepare(&mut encoder, &rig.view, [wall.draw(&solid), mist.draw(&soft)]).unwrap();
    for index in 0..2 {
        let store = StoreOp::Store;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: None,
                ops: Operations { load: LoadOp::Load, store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: (index == 0).then_some(Operations { load: LoadOp::Load, store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        rig.renderer.render_one(index, &mut pass);
    }
    rig.queue.submit([encoder.finish()]);
    rig.read(&color).assert_middle([0.25, 0.0, 1.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hard_material_has_one_pipeline_whatever_the_scene_depth() {
    let mut rig = Rig::new();
    for depth in [None, Some(rig.wall(1.0, 4))] {
        rig.view.scene_depth = depth;
        rig.draw([plain(Vec3::ZERO, 2.0, RED)], &square(Blend::Alpha)).assert_middle(Vec3::X);
    }
    assert_eq!(rig.objects()[4], 1);
}
