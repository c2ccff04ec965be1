//! Targets, layers, visibility, and the render thread.

use crate::rig::*;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CompositingSpace, Hdr, Viewport};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::gpu_readback::Readback;
use bevy::render::renderer::RenderDevice;
use bevy_motes::{ComposedEffect, ParticleGpu, Playback, SimulateOnGpu};
use motes::Gpu;

#[test]
#[ignore = "needs a graphics adapter"]
fn every_kind_of_camera_shows_the_same_colour_in_one_frame() {
    let mut rig = Rig::new();
    let cameras = [
        rig.camera_3d(()),
        rig.camera_3d(Hdr),
        rig.camera_3d((Hdr, Msaa::Sample4)),
        rig.camera_2d(()),
        rig.camera_2d((Hdr, Msaa::Sample4)),
        rig.camera_2d(CompositingSpace::Srgb),
    ];
    let effect = rig.effect(&square("blend: alpha, tint: (0.3, 1, 1)"));
    rig.spawn((effect.clone(), Transform::from_xyz(-2.0, 0.0, 0.0)));
    rig.spawn((effect, Transform::from_xyz(2.0, 0.0, 0.0), SimulateOnGpu));
    rig.run(1);
    let row = [(-2.0, RED * 0.3), (0.0, BLACK), (2.0, RED * 0.3)];
    cameras.into_iter().for_each(|camera| rig.picture(camera).assert_row(&row));
    assert_eq!(rig.stats().draw_calls, 2 * cameras.len());

    rig.insert(cameras[0], (Hdr, Msaa::Sample4));
    rig.picture(cameras[0]).assert_row(&row);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_hdr_camera_keeps_colours_above_white() {
    let mut rig = Rig::new();
    let (hdr, plain) = (rig.camera_3d(Hdr), rig.camera_3d(()));
    let effect = rig.effect(&square("blend: additive, tint: (3, 1, 1)"));
    rig.spawn(effect);
    rig.mesh(Vec3::Z, 8.0, BLACK, 0.75);
    rig.run(1);
    rig.picture(hdr).assert_row(&[(0.0, RED * 0.75)]);
    rig.picture(plain).assert_row(&[(0.0, RED * 0.25)]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_viewport_is_kept_to() {
    let mut rig = Rig::new();
    let viewport = Viewport { physical_position: uvec2(32, 16), physical_size: uvec2(32, 32), ..default() };
    let camera = rig.camera_3d(Camera { viewport: Some(viewport), ..default() });
    let effect = rig.effect(&square("blend: alpha"));
    rig.spawn(effect);
    rig.run(1);
    rig.picture(camera).assert_row(&[(0.0, BLACK), (1.3, BLACK), (1.7, RED), (2.3, RED), (2.7, BLACK)]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_camera_sees_only_its_layers() {
    let mut rig = Rig::new();
    let (first, second) = (rig.camera_3d(()), rig.camera_3d(RenderLayers::layer(1)));
    let effect = rig.effect(&square("blend: alpha"));
    let left = rig.spawn((effect.clone(), Transform::from_xyz(-2.0, 0.0, 0.0)));
    rig.spawn((effect, Transform::from_xyz(2.0, 0.0, 0.0), RenderLayers::layer(1)));
    rig.run(1);
    rig.picture(first).assert_row(&[(-2.0, RED), (2.0, BLACK)]);
    rig.picture(second).assert_row(&[(-2.0, BLACK), (2.0, RED)]);

    rig.insert(left, RenderLayers::layer(1));
    rig.run(1);
    rig.picture(first).assert_row(&[(-2.0, BLACK), (2.0, BLACK)]);
    rig.picture(second).assert_row(&[(-2.0, RED), (2.0, RED)]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_effect_follows_the_transform_and_the_visibility_of_its_parent() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let effect = rig.effect(&square("blend: opaque"));
    let mirrored = Transform::from_xyz(-1.0, 0.0, 0.0).with_scale(vec3(-0.5, 0.5, 0.5));
    let parent = rig.spawn((mirrored, Visibility::Visible));
    rig.spawn((effect.clone(), Transform::from_xyz(4.0, 0.0, 0.0), ChildOf(parent)));
    rig.spawn((effect.clone(), ChildOf(parent), SimulateOnGpu));
    let on_cpu = rig.spawn((effect.clone(), Transform::from_xyz(1.0, 0.0, 0.0)));
    rig.spawn((effect, Transform::from_xyz(3.0, 0.0, 0.0), SimulateOnGpu));
    rig.run(1);
    let row = |children, other| [(-3.0, children), (-2.2, BLACK), (-1.0, children), (1.0, other), (3.0, RED)];
    rig.picture(camera).assert_row(&row(RED, RED));

    rig.insert(parent, Visibility::Hidden);
    rig.picture(camera).assert_row(&row(BLACK, RED));
    assert_eq!((rig.stats().alive, rig.stats().pools), (4, 2));

    rig.insert(parent, Visibility::Visible);
    rig.insert(on_cpu, Disabled);
    rig.picture(camera).assert_row(&row(RED, BLACK));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn particles_are_never_a_frame_before_or_behind_the_meshes() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let effect = rig.effect(&square("blend: alpha"));
    let mesh = rig.mesh(Vec3::ZERO, 2.0, GREEN, 1.0);
    rig.spawn((effect.clone(), Transform::from_xyz(0.0, 2.5, 0.0), ChildOf(mesh)));
    rig.spawn((effect, Transform::from_xyz(0.0, -2.5, 0.0), ChildOf(mesh), SimulateOnGpu));
    rig.run(1);
    rig.picture(camera);
    let places = [-3.0, 3.0, -1.0, 1.0];
    for x in places.into_iter().cycle().take(24) {
        rig.insert(mesh, Transform::from_xyz(x, 0.0, 0.0));
        // With no wait for the device, the two threads overlap as they do in a game.
        rig.app.update();
    }
    let pictures = rig.pictures(camera);
    let mut seen = Vec::new();
    for (picture, x) in pictures.iter().flat_map(|picture| places.map(|x| (picture, x))) {
        let has_mesh = picture.at(x, 0.0) == GREEN;
        assert_eq!([2.5, -2.5].map(|y| picture.at(x, y) == RED), [has_mesh; 2]);
        seen.extend(has_mesh.then_some(x));
    }
    assert!(places.iter().all(|x| seen.contains(x)), "the mesh was only at {seen:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn effects_go_on_after_bevy_replaces_a_lost_device() {
    let mut rig = Rig::new();
    rig.app.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
    rig.camera_2d(());
    // Bevy's own readback does not survive a lost device.
    let readback = rig.world().query_filtered::<Entity, With<Readback>>().single(rig.world()).unwrap();
    rig.world().despawn(readback);
    let effect = rig.effect(&square("blend: alpha"));
    let dim = Playback { tint: LinearRgba::rgb(0.5, 1.0, 1.0), ..default() };
    rig.spawn((effect.clone(), Transform::from_xyz(-2.0, 0.0, 0.0), dim));
    rig.spawn((effect, Transform::from_xyz(2.0, 0.0, 0.0), dim, SimulateOnGpu));
    let gpu = rig.world().resource::<ParticleGpu>().clone();
    let on_gpu = || ComposedEffect::new(crate::composed::ion::<Gpu>(&gpu), motes::render::Material::opaque());
    let asset = rig.add(on_gpu().0);
    rig.spawn((on_gpu(), asset));
    rig.run(3);

    let changed_at = |rig: &mut Rig| rig.world().resource_ref::<RenderDevice>().last_changed();
    let before = changed_at(&mut rig);
    rig.world().resource::<RenderDevice>().wgpu_device().destroy();
    rig.wait_until(|rig| changed_at(rig) != before);
    let camera = rig.camera_2d(());
    rig.run(3);
    rig.picture(camera).assert_row(&[(-2.0, RED * 0.5), (0.3, BLACK), (2.0, RED * 0.5)]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_trails_of_a_hidden_effect_do_not_show_when_it_finishes() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let effect = rig.effect(
        "(version: 2, systems: [(own_space: true, emitters: [(pulses: [(count: 1)])],
            birth: [velocity((4, 0, 0)), lifetime(0.45), color((1, 0, 0))],
            trail: (seconds: 50, material: (blend: opaque)))])",
    );
    rig.spawn((effect.clone(), Transform::from_xyz(-3.0, 0.0, 0.0)));
    rig.spawn((effect, Visibility::Hidden));
    rig.run(8);
    rig.picture(camera).assert_row(&[(-2.0, RED), (1.0, BLACK)]);
}
