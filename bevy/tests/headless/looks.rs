//! Bevy's lights and fog on particles, distortion and sort groups.

use crate::rig::*;
use bevy::camera::Exposure;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use std::f32::consts::PI;

/// With this, a brightness of 1 is white.
fn plain_exposure() -> Exposure {
    Exposure { ev100: -1.2f32.log2() }
}

fn card(material: &str) -> String {
    format!(
        r#"(version: 2, systems: [(emitters: [(pulses: [(count: 1)])], birth: [lifetime(99), size(2)],
            material: (texture: "white.png", {material}))])"#
    )
}

#[test]
#[ignore = "needs a graphics adapter"]
fn lit_particles_take_bevys_lights_and_fog() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d((
        plain_exposure(),
        AmbientLight { color: Color::linear_rgb(0.0, 0.0, 1.0), brightness: 0.25, ..default() },
    ));
    let effect = rig.effect(&card("lighting: (roundness: 0, wrap: 0), fogged: true"));
    rig.spawn(effect);
    let sun = |illuminance| DirectionalLight { color: Color::linear_rgb(1.0, 0.0, 0.0), illuminance, ..default() };
    // It shines at 60° to the card. The others are dimmer, hidden or on another layer.
    rig.spawn((sun(PI), Transform::from_rotation(Quat::from_rotation_y(PI / 3.0))));
    rig.spawn(sun(0.1));
    rig.spawn((sun(99.0), Visibility::Hidden));
    rig.spawn((sun(99.0), RenderLayers::layer(1)));
    // At a distance of 4, it gives 0.75. Nine dim ones must not push it out.
    let lamp = |intensity| PointLight {
        color: Color::linear_rgb(0.0, 1.0, 0.0),
        intensity,
        range: f32::INFINITY,
        ..default()
    };
    (0..9).for_each(|_| _ = rig.spawn((lamp(1e-3), Transform::from_xyz(0.0, 0.0, 5.0))));
    rig.spawn((lamp(0.75 * 16.0 * 4.0 * PI * PI), Transform::from_xyz(0.0, 0.0, 4.0)));
    rig.run(1);
    rig.picture(camera).assert_row(&[(0.0, vec3(0.5, 0.75, 0.25))]);

    let falloff = FogFalloff::Linear { start: 0.0, end: 20.0 };
    rig.insert(camera, DistanceFog { color: Color::WHITE, falloff, ..default() });
    rig.picture(camera).assert_row(&[(0.0, vec3(0.75, 0.875, 0.625))]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lit_particle_is_about_as_bright_as_a_rough_mesh() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let effect = rig.effect(&card("lighting: (roundness: 0, wrap: 0)"));
    rig.spawn((effect, Transform::from_xyz(-2.0, 0.0, 0.0)));
    let rough = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
    let (material, mesh) =
        (rig.world().add_asset::<StandardMaterial>(rough), rig.world().add_asset(Rectangle::from_length(2.0)));
    rig.spawn((Mesh3d(mesh), MeshMaterial3d(material), Transform::from_xyz(2.0, 0.0, 0.0)));
    rig.spawn(DirectionalLight { illuminance: 700.0, ..default() });
    rig.spawn((PointLight { intensity: 3e5, ..default() }, Transform::from_xyz(0.0, 0.0, 5.0)));
    rig.run(1);
    let picture = rig.picture(camera);
    let (particle, mesh) = (picture.at(-2.0, 0.0).x, picture.at(2.0, 0.0).x);
    assert!((0.4..0.7).contains(&mesh) && (particle / mesh - 1.0).abs() < 0.15, "{particle} against {mesh}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_distortion_bends_meshes_and_other_particles_in_2d_and_3d() {
    for (is_3d, msaa) in [(true, Msaa::Off), (true, Msaa::Sample4), (false, Msaa::Sample4)] {
        let mut rig = Rig::new();
        let camera = if is_3d { rig.camera_3d(msaa) } else { rig.camera_2d(msaa) };
        // A white map takes each pixel from 2 further right and up.
        let lens = rig.effect(&card(r#"distortion: (map: "white.png", strength: 1)"#));
        let lens = rig.spawn((lens, Transform::from_xyz(0.0, 0.0, 1.0)));
        let green = rig.effect(&card("tint: (0, 1, 0), size: 0.5"));
        rig.spawn((green, Transform::from_xyz(1.5, 2.0, 0.0)));
        if is_3d {
            rig.mesh(vec3(2.5, 2.0, 0.0), 1.0, RED, 1.0);
        }
        rig.run(1);
        rig.picture(camera).assert_row(&[(-0.5, Vec3::Y), (0.5, if is_3d { RED } else { BLACK }), (1.5, BLACK)]);
        rig.world().despawn(lens);
        rig.run(1);
        rig.picture(camera).assert_row(&[(-0.5, BLACK)]);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sort_group_interleaves_the_particles_of_two_effects() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let [red, green] =
        ["1, 0", "0, 1"].map(|color| rig.effect(&card(&format!("tint: ({color}, 0, 0.5), sort_group: 1"))));
    for (effect, z) in [(&red, -2.0), (&green, -1.0), (&red, 1.0)] {
        rig.spawn((effect.clone(), Transform::from_xyz(0.0, 0.0, z)));
    }
    rig.run(1);
    rig.picture(camera).assert_row(&[(0.0, vec3(0.625, 0.25, 0.0))]);
}
