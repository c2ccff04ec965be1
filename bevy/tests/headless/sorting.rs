//! Particles among Bevy's own meshes and sprites.

use crate::rig::*;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::prelude::*;
use bevy_motes::{Playback, SimulateOnGpu, Unpooled};

fn at(x: f32, z: f32) -> Transform {
    Transform::from_xyz(x, 0.0, z)
}

fn half(color: Vec3) -> Playback {
    Playback { tint: LinearRgba::from_vec4(color.extend(0.5)), ..default() }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_hides_the_particles_behind_it_and_not_those_in_front() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let effect = rig.effect(&square("blend: alpha"));
    rig.spawn((effect.clone(), at(-2.0, 0.0)));
    rig.spawn((effect, at(2.0, 0.0), SimulateOnGpu));
    for x in [-2.0, 2.0] {
        rig.mesh(vec3(x - 1.0, 0.0, 1.0), 1.0, GREEN, 1.0);
        rig.mesh(vec3(x + 1.0, 0.0, -1.0), 1.0, BLUE, 1.0);
    }
    rig.run(1);
    let picture = rig.picture(camera);
    for x in [-2.0, 2.0] {
        picture.assert_row(&[(x - 0.8, GREEN), (x, RED), (x + 0.8, RED), (x + 1.3, BLUE), (x + 1.8, BLACK)]);
    }
    assert!(rig.stats().dispatches > 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn particles_are_blended_in_order_with_transparent_meshes() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let effect = rig.effect(&square("blend: alpha"));
    rig.spawn((effect.clone(), at(-2.0, 1.0), half(Vec3::ONE), Unpooled));
    rig.spawn((effect.clone(), at(0.0, -1.0), half(Vec3::ONE), Unpooled));
    rig.spawn((effect, at(2.0, -1.0), half(Vec3::ONE), SimulateOnGpu));
    rig.mesh(Vec3::ZERO, 8.0, GREEN, 0.5);
    rig.run(1);
    let (in_front, behind) = (vec3(0.5, 0.25, 0.0), vec3(0.25, 0.5, 0.0));
    rig.picture(camera).assert_row(&[(-2.0, in_front), (0.0, behind), (2.0, behind), (3.5, GREEN * 0.5)]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn opaque_particles_come_before_a_transparent_mesh_that_is_in_front_of_some_of_them() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let effect = rig.effect(&square("blend: opaque"));
    // The middle of their pool is in front of the mesh.
    rig.spawn((effect.clone(), at(-2.0, 5.0)));
    rig.spawn((effect, at(2.0, -1.0)));
    rig.mesh(Vec3::ZERO, 8.0, GREEN, 0.5);
    rig.run(1);
    rig.picture(camera).assert_row(&[(-2.0, RED), (2.0, vec3(0.5, 0.5, 0.0))]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn in_2d_particles_are_sorted_among_sprites_by_z() {
    let mut rig = Rig::new();
    let camera = rig.camera_2d(());
    let effect = rig.effect(&square("blend: alpha"));
    rig.spawn((effect.clone(), at(0.0, 5.0)));
    rig.spawn((effect, at(3.0, 0.0), Unpooled, SimulateOnGpu));
    rig.spawn((Sprite::from_color(LinearRgba::GREEN, Vec2::ONE), at(-1.0, 6.0)));
    rig.spawn((Sprite::from_color(LinearRgba::BLUE, Vec2::new(2.0, 1.0)), at(1.5, 4.0)));
    rig.run(1);
    rig.picture(camera).assert_row(&[(-0.8, GREEN), (0.0, RED), (0.8, RED), (1.3, BLUE), (2.3, BLUE), (3.0, RED)]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn soft_particles_fade_against_the_depth_prepass() {
    let mut rig = Rig::new();
    let perspective = || Projection::Perspective(default());
    let soft = [
        rig.camera_3d(DepthPrepass),
        rig.camera_3d((DepthPrepass, Msaa::Sample4)),
        rig.camera_3d((DepthPrepass, perspective())),
    ];
    let without_prepass = rig.camera_3d(());
    let effect = rig.effect(&square("blend: alpha, soft: 2"));
    rig.spawn(effect);
    rig.mesh(vec3(-2.0, 0.0, -0.5), 4.0, BLACK, 1.0);
    rig.run(1);
    for camera in soft {
        rig.picture(camera).assert_row(&[(-0.5, RED * 0.25), (0.5, RED)]);
    }
    rig.picture(without_prepass).assert_row(&[(-0.5, RED), (0.5, RED)]);
}
